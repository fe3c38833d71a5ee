"""The whole job on operators' real files, through the command line."""

import csv
import gzip
import io
import json
from collections import Counter
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.support.cli import dockcast
from tests.support.town import City

pytestmark = pytest.mark.slow
WARSAW = ZoneInfo("Europe/Warsaw")


def plain_wroclaw_counts(folder):
    """The data rules, written out with nothing but the standard library."""
    counts, seen = Counter(), set()
    for file in folder.iterdir():
        with gzip.open(file, "rt", encoding="utf-8") as stream:
            for row in csv.DictReader(stream):
                start = datetime.fromisoformat(row["Data wynajmu"]).replace(tzinfo=WARSAW)
                end = datetime.fromisoformat(row["Data zwrotu"]).replace(tzinfo=WARSAW)
                seconds = end.timestamp() - start.timestamp()
                origin = row["Stacja wynajmu"].strip()
                destination = row["Stacja zwrotu"].strip()
                if not 0 <= seconds <= 24 * 3600 or int(row["Czas trwania"]) < 0:
                    continue
                if origin == destination and origin not in ("Poza stacją", "") and seconds < 120:
                    continue
                if any(s.startswith(("#", ".")) or s == "NIOL test" for s in (origin, destination)):
                    continue
                if row["UID wynajmu"] in seen:
                    continue
                seen.add(row["UID wynajmu"])
                for station, time, kind in (
                    (origin, start, "departures"),
                    (destination, end, "arrivals"),
                ):
                    if station not in ("Poza stacją", ""):
                        counts[station, time.timestamp() // 3600, kind] += 1
    return counts


def test_wroclaw_from_raw_files_to_a_forecast(home, shared_data):
    folder = shared_data / "history" / "wroclaw_wrm"
    report = json.loads(dockcast(home, "ingest", "wroclaw_wrm", folder, "--json").stdout)
    quarantined = sum(report["quarantined"].values())
    assert report["rows_read"] == report["accepted"] + report["duplicates"] + quarantined

    exported = Counter()
    for row in csv.DictReader(
        io.StringIO(dockcast(home, "export", "wroclaw_wrm", "hourly").stdout)
    ):
        hour = datetime.fromisoformat(row["hour"]).timestamp() // 3600
        for kind in ("departures", "arrivals"):
            exported[row["station_id"], hour, kind] += int(row[kind])
    assert +exported == plain_wroclaw_counts(folder)

    at = datetime.fromisoformat("2024-07-01T05:00+02:00")
    printed = dockcast(home, "forecast", "wroclaw_wrm", "--at", at.isoformat()).stdout
    rows = [r for r in csv.DictReader(io.StringIO(printed)) if r["station_id"] == "Rynek"]
    assert [datetime.fromisoformat(r["hour"]) for r in rows] == [
        at + timedelta(hours=n) for n in range(24)
    ]
    assert 20 < sum(float(row["departures"]) for row in rows) < 500


@pytest.mark.parametrize(
    ("operator", "last_day"),
    [
        ("bergen_bysykkel", "2024-04-30"),
        ("biketown", "2018-12-31"),
        ("healthyride", "2018-12-30"),
        ("houston_bcycle", "2017-10-31"),
        ("niceride", "2012-11-04"),
        ("oslo_bysykkel", "2023-01-31"),
        ("pogoh", "2023-09-30"),
    ],
)
def test_the_other_histories_load(home, shared_data, operator, last_day):
    city = City(home, operator)
    files = sorted(
        path for path in (shared_data / "history" / operator).rglob("*") if path.is_file()
    )
    report = city.build(city.gate_files(files))
    assert [file.problem for file in report.files if file.problem] == []
    assert city.history.hourly()["departures"].sum() == report.accepted > 10_000
    assert city.covered_days()[-1] == last_day
