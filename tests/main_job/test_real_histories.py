"""The whole job on operators' real files, through the command line."""

import csv
import gzip
import io
import json
from collections import Counter, defaultdict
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
                origin = row["Stacja wynajmu"].replace("\xa0", " ").strip()
                destination = row["Stacja zwrotu"].replace("\xa0", " ").strip()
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
    assert {file["status"] for file in report["files"]} == {"published"}

    exported = Counter()
    for row in csv.DictReader(
        io.StringIO(dockcast(home, "export", "wroclaw_wrm", "hourly").stdout)
    ):
        hour = datetime.fromisoformat(row["hour"]).timestamp() // 3600
        for kind in ("departures", "arrivals"):
            exported[row["station_id"], hour, kind] += int(row[kind])
    # Only a few differences, as pytest would take minutes to show them all.
    expected = plain_wroclaw_counts(folder)
    assert ((exported - expected) + (expected - exported)).most_common(5) == []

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


def test_wroclaws_season_start_goes_straight_to_a_forecast(home, shared_data):
    folder = shared_data.parent / "cases" / "wroclaw_season_start"
    report = json.loads(dockcast(home, "ingest", "wroclaw_wrm", folder, "--json").stdout)
    assert Counter(file["status"] for file in report["files"]) == {"published": 59}
    printed = dockcast(home, "forecast", "wroclaw_wrm", "--at", "2023-03-31T05:00+02:00").stdout
    departures = sum(float(row["departures"]) for row in csv.DictReader(io.StringIO(printed)))
    assert 1000 < departures < 6000


def test_a_biketown_week_as_one_name_cut_daily_at_17(home, shared_data):
    with gzip.open(shared_data / "history" / "biketown" / "2018_07.csv.gz", "rt") as stream:
        header, *rows = csv.reader(stream)
    day, time = header.index("StartDate"), header.index("StartTime")
    exports = defaultdict(list)
    for row in rows:
        if row[day]:
            start = datetime.strptime(f"{row[day]} {row[time]}", "%m/%d/%Y %H:%M")
            exports[(start + timedelta(hours=7)).day].append(row)
    city, sound = City(home, "biketown"), 0
    for exported_on in range(10, 17):
        text = io.StringIO()
        csv.writer(text).writerows([header, *exports[exported_on]])
        report = city.ingest("trips.csv", text.getvalue().encode())
        sound += len(exports[exported_on]) - sum(report.quarantined.values())
    assert city.served() == sound > 11_000
