"""`dockcast ingest` on a large month and on one day, each beside its yardstick."""

import argparse
import json
import shutil
import sys
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import DOCKCAST, Measured, measure, median_of
from dockcast.mappings.catalog import read_mapping
from dockcast.settings.mapping_files import PACKAGED
from dockcast.simulate.files import write_simulated
from dockcast.simulate.trips import Simulation

SHARED = Path(__file__).parents[2] / "shared"
PYTHON = sys.executable


def show(label: str, result: Measured, yardstick: Measured | None = None) -> None:
    ratio = f"  {yardstick.wall_s / result.wall_s:.2f} times as fast" if yardstick else ""
    print(f"{label:48}{result}{ratio}", flush=True)


def make_month(folder: Path, rows: int, seed: int) -> Path:
    file = folder / "202406-citibike-tripdata.csv"
    measure(PYTHON, SHARED / "bench" / "make_trips.py", rows, file, seed)
    return file


def large_month(folder: Path, rows: int, seed: int, repeats: int) -> Measured:
    file, out = make_month(folder, rows, seed), folder / "out"
    commands = {
        "pandas and pandera": (PYTHON, SHARED / "bench" / "pandas_baseline.py", file, out),
        "dockcast ingest, in a new home": (DOCKCAST, "ingest", "citibike_nyc", file, "--json"),
        "Dockcast's read, gate and count alone": (PYTHON, "-m", "benchmarks.gate_and_count", file),
        "Polars and pandera": (PYTHON, "-m", "benchmarks.polars_yardstick", file, out),
    }
    runs: dict[str, list[Measured]] = {label: [] for label in commands}
    for _ in range(repeats):
        for label, command in commands.items():
            runs[label].append(measure(*command, home=out))
            shutil.rmtree(out)
    accepted = {json.loads(run.output)["accepted"] for same in runs.values() for run in same}
    if len(accepted) != 1:
        raise SystemExit(f"The programs accept different numbers of trips: {accepted}")
    pandas, ingest, *_ = medians = [median_of(same) for same in runs.values()]
    print(f"{rows:,} rows, of which all accept {accepted.pop():,}; median of {repeats}")
    for label, result in zip(runs, medians, strict=True):
        show(label, result, pandas)
    return ingest


def ten_times(folder: Path, rows: int, seed: int, usual: Measured) -> None:
    file = make_month(folder, 10 * rows, seed)
    result = measure(DOCKCAST, "ingest", "citibike_nyc", file, home=folder / "ten")
    show(f"dockcast ingest, {10 * rows:,} rows", result)
    print(f"  {result.wall_s / usual.wall_s:.1f} times the time, ", end="")
    print(f"{result.peak_gb / usual.peak_gb:.1f} times the memory")


def one_day(folder: Path) -> None:
    real = SHARED / "data" / "history" / "wroclaw_wrm"
    files = sorted(real.glob("*_2024-6-2?_*"))[:6]
    if not files:
        city = Simulation(read_mapping(PACKAGED / "wroclaw_wrm.yaml"), 8000, 230)
        days = [date(2024, 6, 20 + n) for n in range(6)]
        files = [write_simulated(city, folder, day, day) for day in days]
    home, imports, ingests = folder / "daily", [], []
    first = measure(DOCKCAST, "ingest", "wroclaw_wrm", files[0], home=home)
    for file in files[1:]:
        imports.append(measure(PYTHON, "-c", "import dagster, feast, pandera.pandas"))
        ingests.append(measure(DOCKCAST, "ingest", "wroclaw_wrm", file, home=home))
    print(f"\nOne {'real' if real.exists() else 'simulated'} daily file; median of 5")
    show("importing Dagster, Feast and pandera", yardstick := median_of(imports))
    show("dockcast ingest", median_of(ingests), yardstick)
    show("dockcast ingest, in a new home (once)", first, yardstick)
    for command in ("--help", "operators", "status", "export wroclaw_wrm hourly", "verify"):
        runs = [measure(DOCKCAST, *command.split(), home=home) for _ in range(5)]
        show(f"dockcast {command}", median_of(runs))
    for command in ("features", "forecast", "plan"):
        runs = [measure(DOCKCAST, command, "wroclaw_wrm", home=home) for _ in range(3)]
        show(f"dockcast {command}", median_of(runs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=6_000_000, help="0 leaves the month out")
    parser.add_argument("--seed", type=int, default=7)
    parser.add_argument("--repeats", type=int, default=1)
    parser.add_argument("--ten-times", action="store_true", help="needs 35 GB of disk")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        one_day(folder)
        if options.rows and not (SHARED / "bench").is_dir():
            print(f"The large month needs make_trips.py and pandas_baseline.py in {SHARED}/bench.")
        elif options.rows:
            print()
            usual = large_month(folder, options.rows, options.seed, options.repeats)
            if options.ten_times:
                ten_times(folder, options.rows, options.seed, usual)


if __name__ == "__main__":
    main()
