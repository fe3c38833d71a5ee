import io
import re
import zoneinfo
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import polars as pl
import pytest

import dockcast
from dockcast.csv_output import write_csv
from dockcast.features.calendar import Calendar
from dockcast.times import from_wall_time, local_text
from tests.support.demand import utc


def test_the_machines_own_database_is_not_read():
    assert zoneinfo.TZPATH == ()


def test_vancouver_stays_on_summer_time_in_every_part():
    zone, eight = "America/Vancouver", utc("2026-12-15T15:00Z")
    hours = Calendar(zone, "CA").hours_of(date(2026, 12, 15))
    assert hours.filter(clock_hour=8)["hour"].to_list() == [eight]
    wall = pl.Series([datetime(2026, 12, 15, 8)]).dt.epoch("us")
    assert from_wall_time(wall, zone, "null").to_list() == [eight.timestamp() * 10**6]
    printed = io.BytesIO()
    write_csv(pl.DataFrame({"hour": [eight, None]}), printed, zone)
    assert printed.getvalue().split() == [b"hour", b"2026-12-15T08:00:00-07:00"]


@pytest.mark.parametrize(
    "name", ["Europe/Dublin", "America/St_Johns", "Australia/Lord_Howe", "Africa/Casablanca", "UTC"]
)
def test_a_year_of_times_agrees_with_zoneinfo(name):
    zone = zoneinfo.ZoneInfo(name)
    walls = [datetime(2024, 1, 1) + timedelta(minutes=30 * step) for step in range(366 * 48)]
    moments = [wall.replace(tzinfo=UTC) for wall in walls]
    spelled = pl.DataFrame({"at": moments}).select(local_text(pl.col("at"), name))["at"]
    assert spelled.to_list() == [moment.astimezone(zone).isoformat() for moment in moments]

    def readings(wall):
        folds = {wall.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1)}
        real = [at for at in folds if at.astimezone(zone).replace(tzinfo=None) == wall]
        return sorted(int(at.timestamp()) * 10**6 for at in real) or [None]

    expected = list(map(readings, walls))
    for ambiguous, pick in [
        ("earliest", lambda each: each[0]),
        ("latest", lambda each: each[-1]),
        ("null", lambda each: each[0] if len(each) == 1 else None),
    ]:
        found = from_wall_time(pl.Series(walls).dt.epoch("us"), name, ambiguous)
        assert found.to_list() == list(map(pick, expected))


def test_polars_is_never_asked_for_a_zones_rules():
    root = Path(dockcast.__file__).parents[1]
    asks_polars = re.compile(r'(convert|replace)_time_zone\((?!"UTC"|None)')
    packages = ["assets", "dockcast*", "feature_repo", "sensors", "streaming"]
    sources = [file for package in packages for file in root.glob(f"{package}/**/*.py")]
    offenders = [str(file) for file in sources if asks_polars.search(file.read_text())]
    assert sources
    assert not offenders, "Use wall_time, local_text or from_wall_time of dockcast.times."
