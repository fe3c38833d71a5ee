"""The whole job on written files that have the real ones' faults, so that any clone can run it."""

import csv
import gzip
import io
import json
from collections import Counter
from datetime import date, datetime, time, timedelta
from random import Random
from zoneinfo import ZoneInfo

import polars as pl
import pytest

from tests.support.cli import dockcast
from tests.support.layouts import MAPPINGS, expected_rows, write_file, written
from tests.support.town import City

pytestmark = pytest.mark.slow
WARSAW = ZoneInfo("Europe/Warsaw")
HEADER = (
    "UID wynajmu,Numer roweru,Data wynajmu,Data zwrotu,Stacja wynajmu,Stacja zwrotu,Czas trwania"
)
AWAY = "Poza stacją"
PLACES = ["Rynek", "Młyn", "Dworzec, północ", AWAY]
# Clocks go forward on 31 March.
DAYS = [date(2024, 3, 25) + timedelta(days=n) for n in range(10)]
RIDES_A_DAY = 200
# Origin, destination and seconds of the corrupt rides in every file.
CORRUPT = {
    "negative_duration": ("Rynek", "Młyn", -300),
    "zero_distance": ("Rynek", "Rynek", 40),
    "too_long": ("Rynek", "Młyn", 25 * 3600),
    "non_public": ("Rynek", "#Magazyn 2024", 600),
}


def sound_rides(day, random):
    """Origin, destination, seconds and POSIX end of rides that end on `day`."""
    first, last = (
        int(datetime.combine(day, at, WARSAW).timestamp()) for at in (time.min, time.max)
    )
    return [
        (*random.sample(PLACES, 2), random.randrange(180, 3000), random.randrange(first, last))
        for _ in range(RIDES_A_DAY)
    ]


def as_row(trip_id, origin, destination, seconds, end):
    times = (
        f"{datetime.fromtimestamp(at, WARSAW):%Y-%m-%d %H:%M:%S}" for at in (end - seconds, end)
    )
    padding = ["", " ", "\N{NO-BREAK SPACE}"][trip_id % 3]
    return [trip_id, trip_id % 977, *times, origin + padding, destination, round(seconds / 60)]


def write_day(folder, published, rows):
    name = f"Historia_przejazdow_{published.year}-{published.month}-{published.day}_4_5_6.csv.gz"
    with gzip.open(folder / name, "wt", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([HEADER.split(","), *rows])


def write_wroclaw(folder):
    """Returns the counts of the sound rides, by station, hour since 1970 and direction."""
    folder.mkdir()
    random, counts = Random(1), Counter()
    for number, day in enumerate(DAYS, start=1):
        rides = sound_rides(day, random)
        for origin, destination, seconds, end in rides:
            counts[origin, (end - seconds) // 3600, "departures"] += origin != AWAY
            counts[destination, end // 3600, "arrivals"] += destination != AWAY
        noon = datetime.combine(day, time(12), WARSAW).timestamp()
        rides += [(*ride, noon) for ride in CORRUPT.values()]
        rows = [as_row(1000 * number + n, *ride) for n, ride in enumerate(rides)]
        write_day(folder, day + timedelta(days=2), [*rows, rows[0]])
    # When a day is late, the operator publishes the one before it again.
    write_day(folder, DAYS[-1] + timedelta(days=3), rows[:RIDES_A_DAY])
    return +counts


def test_daily_files_give_the_counts_that_they_were_written_from(home, tmp_path):
    counts = write_wroclaw(tmp_path / "files")

    report = json.loads(
        dockcast(home, "ingest", "wroclaw_wrm", tmp_path / "files", "--json").stdout
    )

    assert report["accepted"] == len(DAYS) * RIDES_A_DAY
    assert report["duplicates"] == len(DAYS) + RIDES_A_DAY
    assert +Counter(report["quarantined"]) == dict.fromkeys(CORRUPT, len(DAYS))
    exported = Counter()
    for row in printed_rows(home, "export", "wroclaw_wrm", "hourly"):
        hour = datetime.fromisoformat(row["hour"]).timestamp() // 3600
        for kind in ("departures", "arrivals"):
            exported[row["station_id"], hour, kind] += int(row[kind])
    assert +exported == counts

    at = datetime.fromisoformat("2024-04-08T05:00+02:00")
    rows = printed_rows(home, "forecast", "wroclaw_wrm", "--at", at.isoformat())
    rows = [row for row in rows if row["station_id"] == "Rynek"]
    hours = [datetime.fromisoformat(row["hour"]) for row in rows]
    assert hours == [at + timedelta(hours=n) for n in range(24)]
    total = sum(float(row["departures"]) for row in rows)
    assert total == pytest.approx(RIDES_A_DAY / len(PLACES), rel=0.25)


def printed_rows(home, *arguments):
    return list(csv.DictReader(io.StringIO(dockcast(home, *arguments).stdout)))


@pytest.mark.parametrize("mapping", MAPPINGS, ids=lambda mapping: mapping.operator)
def test_each_operators_current_layout_and_station_lists_load(home, mapping, tmp_path):
    cases = written(mapping.operator)
    names = [shape.name for shape in (mapping.layouts[0], *mapping.station_lists)]
    files = [write_file(cases[name], tmp_path / f"file_{n}") for n, name in enumerate(names)]
    city = City(home, mapping.operator)

    report = city.build(city.gate_files(files))

    assert [file.problem for file in report.files if file.problem] == []
    public = expected_rows(cases[names[0]]).filter(pl.col("non_public").is_null())
    assert sorted(city.trips()["started_at"]) == sorted(public["started_at"])
    assert city.history.hourly()["departures"].sum() == public.height
