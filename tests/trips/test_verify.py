from datetime import UTC, datetime, timedelta
from itertools import count

import polars as pl
import pytest

from dockcast.lake import audit
from dockcast.trips.verify import faults
from tests.support.cli import dockcast
from tests.support.town import day_of_trips

TICKS = count()


def issue(town, text):
    with town.home.lake.scratch() as scratch:
        (scratch / "forecast.csv").write_text(text)
        return audit.issue_record(town.home.lake, "town", "forecast", scratch / "forecast.csv")


def found(town):
    return "\n".join(faults(town.home.lake, town.mapping))


def writable(town, key):
    path = town.home.lake.path(key)
    path.chmod(0o644)
    return path


@pytest.fixture(autouse=True)
def _with_trips(town):
    town.ingest("trips.csv", day_of_trips("2024-06-03"))


def test_a_reissue_is_a_new_version(town):
    first, second = issue(town, "one"), issue(town, "two")
    assert (first.version, second.version) == (1, 2)
    assert town.home.lake.path(first.key).read_text() == "one"
    assert audit.latest_record(town.home.lake, "town", "forecast") == second
    assert found(town) == ""


@pytest.mark.slow
def test_missing_features_and_a_changed_raw_file_fail_the_command(town):
    assert "(0 stations, of 2)" in dockcast(town.home, "verify", expect=1).stdout
    dockcast(town.home, "rebuild", "town")
    assert dockcast(town.home, "verify").stdout == "town: verified\n"
    writable(town, town.deliveries[0].key).write_text("forged")
    assert "raw file trips.csv has been changed" in dockcast(town.home, "verify", expect=1).stdout


def issue_on(town, day, monkeypatch):
    class Then(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime(2024, 6, day, tzinfo=UTC) + timedelta(seconds=next(TICKS))

    monkeypatch.setattr(audit, "datetime", Then)
    return issue(town, f"forecast of the {day}th")


def test_a_missing_forecast_or_journal_page_is_found(town, monkeypatch):
    old = issue_on(town, 4, monkeypatch)
    issue_on(town, 5, monkeypatch)
    town.home.lake.delete([old.key])
    assert found(town) == f"issued record {old.key} is missing"
    town.home.lake.delete(["journal/town/forecast/v000000001.json"])
    assert "v000000001.json is missing" in found(town)


def test_a_clock_that_was_a_day_ahead_loses_no_record(town, monkeypatch):
    for day in (4, 4, 5, 4, 4, 5, 6):
        issue_on(town, day, monkeypatch)
    records = audit.all_records(town.home.lake, "town")
    assert [record.version for record in records] == [7, 6, 5, 4, 3, 2, 1]
    assert found(town) == ""


def test_counts_that_do_not_add_up_are_found(town):
    (key,) = town.deliveries[0].gated.trip_keys
    pl.read_parquet(writable(town, key)).head(20).write_parquet(writable(town, key))
    assert found(town).splitlines() == [
        "trips.csv: 24 rows were read, but 20 trips and 0 quarantined rows are stored",
        "the hourly counts of 2024-06 differ from its gated trips",
    ]


def test_a_file_that_never_reached_the_features_is_found(town):
    town.gate("more.csv", day_of_trips("2024-06-04"))
    assert "more.csv is landed but not in the features" in found(town)
