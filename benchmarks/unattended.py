"""Dagster's daemon at work: a morning's files, a long history, and a live run beside a backfill."""

import argparse
import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from itertools import groupby
from pathlib import Path
from string import ascii_letters
from tempfile import TemporaryDirectory

import dagster as dg
import psutil

from benchmarks.measure import DOCKCAST, measure, median_of
from dockcast.day_ranges import DayRange
from dockcast.home import Home
from dockcast.lake.audit import latest_record
from dockcast.mappings.catalog import load_mapping, operator_names
from dockcast.services.waiting import wait_until
from dockcast.simulate.files import write_simulated
from dockcast.simulate.trips import Simulation
from dockcast.trips.landing.raw import local_today
from dockcast_app.instance.opening import open_instance
from dockcast_app.stack.state import stack_state
from tests.support.dagster_api import runs
from tests.support.town import City

THREE_YEARS, TEN_YEARS = 1096, 3653


def days_back(simulation: Simulation, days: int) -> date:
    return local_today(simulation.mapping) - timedelta(days=days)


def load_history(home: Home, simulation: Simulation, days: DayRange, daily: bool = False) -> None:
    """Through the library, which is quicker than through Dagster and stores the same."""
    city, folder = City(home, simulation.mapping.operator), home.folder("history")
    for _, grouped in groupby(days.days(), key=lambda day: day.month):
        month = list(grouped)
        spans = [(day, day) for day in month] if daily else [(month[0], month[-1])]
        files = [write_simulated(simulation, folder, *span) for span in spans]
        city.build(city.gate_files(files))
        for file in files:
            file.unlink()


@contextmanager
def unattended(
    home: Home, operators: list[str], settings: str = ""
) -> Iterator[dg.DagsterInstance]:
    tables = "".join(f"{operator} = {{poll = false}}\n" for operator in operators)
    home.settings_file.write_text(f"{settings}\n[operators]\n{tables}")
    try:
        measure(DOCKCAST, "up", "--detach", "--only", "dagster", home=home.root)
        with open_instance(Home.open(home.root)) as instance:
            yield instance
    finally:
        measure(DOCKCAST, "down", home=home.root)


def idle_cost(home: Home, seconds: int = 30) -> str:
    tops = [psutil.Process(process.pid) for process in stack_state(home)]
    stack = [member for top in tops for member in (top, *top.children(recursive=True))]
    before = sum(sum(member.cpu_times()[:2]) for member in stack)
    time.sleep(seconds)
    cores = (sum(sum(member.cpu_times()[:2]) for member in stack) - before) / seconds
    return f"{cores:.2f} cores, {sum(member.memory_info().rss for member in stack) / 1e9:.1f} GB"


def morning(folder: Path, count: int, trips: int) -> None:
    home = Home.open(folder / "morning")
    mappings = [load_mapping(home, name) for name in operator_names(home)]
    docked = [mapping for mapping in mappings if not mapping.is_dockless]
    cities = [Simulation(mapping, trips // count, 750, seed=3) for mapping in docked[:count]]
    files = {}
    for city in cities:
        operator, yesterday = city.mapping.operator, days_back(city, 1)
        quiet = Simulation(city.mapping, 3000, 750, seed=3)
        load_history(home, quiet, DayRange(days_back(city, 8), days_back(city, 2)))
        # A weekend's volume would fall short of the stated size.
        scale = city.trips_per_day / city.trips(yesterday, yesterday).height
        full = Simulation(city.mapping, round(city.trips_per_day * scale), 750, seed=3)
        files[operator] = write_simulated(full, folder / operator, yesterday, yesterday)
    with unattended(home, list(files)) as instance:
        time.sleep(20)
        print(f"Dagster idle, with {count} sensors: {idle_cost(home)}", flush=True)
        began = time.time()
        for operator, file in files.items():
            file.rename(home.folder("inbox", operator) / file.name)
        for operator in files:
            finished_trip_run(instance, operator, after=began)
        took_s = time.time() - began
    rows = sum(City(home, operator).deliveries[-1].gated.passed for operator in files)
    assert all(latest_record(home.lake, operator, "forecast") for operator in files)
    print(f"{count} files of {rows:,} trips to features, forecasts and plans: {took_s:.0f} s")


def finished_trip_run(instance: dg.DagsterInstance, operator: str, after: float) -> dg.RunRecord:
    deadline = time.time() + 1200
    while time.time() < deadline:
        for record in runs(instance, operator, "live", "SUCCESS"):
            if record.dagster_run.job_name.endswith("_trips") and (record.start_time or 0) > after:
                return record
        time.sleep(1)
    raise SystemExit(f"No live run of {operator} finished.")


def one_more_day(folder: Path, trips: int) -> None:
    homes = {days: Home.open(folder / f"history{days}") for days in (30, TEN_YEARS)}
    city = Simulation(load_mapping(homes[30], "citibike_jc"), trips, 300, seed=5)
    for days, home in homes.items():
        load_history(
            home, city, DayRange(days_back(city, days + 6), days_back(city, 7)), daily=True
        )
    timings: dict[int, list] = {days: [] for days in homes}
    for day in DayRange(days_back(city, 6), days_back(city, 1)).days():
        file = write_simulated(city, folder, day, day)
        for days, home in homes.items():
            timings[days].append(measure(DOCKCAST, "ingest", "citibike_jc", file, home=home.root))
    short, long = (median_of(same[1:]) for same in timings.values())
    print(f"One more day on a month of daily files:  {short}")
    print(
        f"One more day on ten years of them:       {long}  {long.wall_s / short.wall_s:.2f} times"
    )


def beside_a_backfill(folder: Path, trips: int) -> None:
    home = Home.open(folder / "beside")
    live, other = (
        Simulation(load_mapping(home, name), trips, 300) for name in ("divvy", "bluebikes")
    )
    load_history(home, live, DayRange(days_back(live, 37), days_back(live, 8)))
    old = DayRange(days_back(live, THREE_YEARS + 40), days_back(live, 41))
    bulk = {
        name: [write_simulated(city, folder / name, *days) for days in old.in_runs()]
        for name, city in (("divvy", live), ("bluebikes", other))
    }
    settings = "[operations]\nsensor_interval_s = 5\nsettle_s = 0\n"
    with unattended(home, ["divvy", "bluebikes"], settings) as instance:
        seeds = iter(range(1, 100))

        def live_run_s() -> float:
            """From the run's creation to its end: queueing, starting and work."""
            began, day = time.time(), days_back(live, 1)
            seed = next(seeds)
            file = write_simulated(Simulation(live.mapping, trips, 300, seed), folder, day, day)
            # Other trips under an earlier file's name would be held.
            file.rename(home.folder("inbox", "divvy") / f"{ascii_letters[seed]}_{file.name}")
            record = finished_trip_run(instance, "divvy", after=began)
            return (record.end_time or 0) - record.create_timestamp.timestamp()

        live_run_s()
        alone_s = statistics.median(live_run_s() for _ in range(7))
        print(f"A live run alone: {alone_s:.1f} s")
        for operator, files in bulk.items():
            dropped = [file.rename(home.folder("inbox", operator) / file.name) for file in files]
            wait_until(lambda op=operator: runs(instance, op, "backfill", "STARTED"), "no backfill")
            beside_s = statistics.median(live_run_s() for _ in range(7))
            assert len(runs(instance, operator, "backfill", "SUCCESS")) < len(files)
            whose = "its own" if operator == "divvy" else "another operator's"
            print(f"Beside {whose} backfill: {beside_s:.1f} s, {beside_s / alone_s:.2f} times")
            for file in dropped:
                file.unlink()


def main() -> None:
    parts = ["morning", "history", "backfill"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument("--operators", type=int, default=40)
    parser.add_argument("--trips", type=int, default=1_000_000, help="in the morning's files")
    parser.add_argument("--daily-trips", type=int, default=5000, help="in the long histories")
    options = parser.parse_args()
    chosen = options.only or parts
    with TemporaryDirectory() as scratch:
        if "morning" in chosen:
            morning(Path(scratch), options.operators, options.trips)
        if "history" in chosen:
            one_more_day(Path(scratch), options.daily_trips)
        if "backfill" in chosen:
            beside_a_backfill(Path(scratch), options.daily_trips)


if __name__ == "__main__":
    main()
