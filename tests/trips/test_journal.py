"""Issued forecasts and plans are write-once, and a journal lists them all."""

from datetime import UTC, datetime, timedelta
from itertools import count

from dockcast.lake import audit
from dockcast.trips.verify import faults

TICKS = count()


def found(town):
    return "\n".join(faults(town.home.lake, town.mapping))


def issue(town, text):
    with town.home.lake.scratch() as scratch:
        (scratch / "forecast.csv").write_text(text)
        return audit.issue_record(town.home.lake, "town", "forecast", scratch / "forecast.csv")


def issue_on(town, day, monkeypatch):
    class Then(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime(2024, 6, day, tzinfo=UTC) + timedelta(seconds=next(TICKS))

    monkeypatch.setattr(audit, "datetime", Then)
    return issue(town, f"forecast of the {day}th")


def test_a_reissue_is_a_new_version(town):
    first, second = issue(town, "one"), issue(town, "two")
    assert (first.version, second.version) == (1, 2)
    assert town.home.lake.path(first.key).read_text() == "one"
    assert audit.latest_record(town.home.lake, "town", "forecast") == second
    assert found(town) == ""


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
