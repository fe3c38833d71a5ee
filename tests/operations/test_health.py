import json
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from dockcast.home import Home
from dockcast.monitoring.deadlines import late_file, missed_forecast
from dockcast.monitoring.health import operator_health
from dockcast.settings.operator import OperatorSettings
from dockcast.supply.freshness import note_observation
from dockcast.trips.selection.decisions import withdraw
from tests.support.cli import dockcast
from tests.support.town import Town, day_of_trips

DEFAULTS = OperatorSettings()
ALL_YEAR_CLOSED = '[forecast.closed]\ntown = { first = "01-01", last = "12-31" }\n'


def at(clock):
    return datetime.fromisoformat(f"2024-06-10 {clock}").replace(tzinfo=ZoneInfo("Europe/Warsaw"))


@pytest.mark.parametrize(
    ("clock", "lag_days", "last_good", "is_late"),
    [
        ("03:59", 0, 8, False),
        ("04:00", 0, 8, True),
        ("04:00", 0, 9, False),
        ("03:59", 0, 7, True),
        ("04:00", 2, 7, False),
        ("04:00", 2, 6, True),
    ],
)
def test_a_file_is_late_after_its_local_due_time(clock, lag_days, last_good, is_late):
    assert bool(late_file(at(clock), DEFAULTS, lag_days, date(2024, 6, last_good), [])) == is_late


@pytest.mark.parametrize(
    ("clock", "issued", "message"),
    [
        ("05:29", "04:00", None),
        ("05:30", "04:00", "the forecast for the 07:00 rush was due at 05:30"),
        ("05:30", "05:00", None),
        ("14:30", None, "the forecast for the 16:00 rush was due at 14:30"),
        ("12:01", "10:00", "no forecast since 2024-06-10 10:00"),
    ],
)
def test_a_forecast_is_due_ninety_minutes_before_each_rush(clock, issued, message):
    assert missed_forecast(at(clock), DEFAULTS, issued and at(issued)) == message


def test_no_forecast_is_due_for_another_days_rush():
    weekend = OperatorSettings(rushes=[{"start": "07:00", "end": "10:00", "days": ["sat", "sun"]}])
    assert missed_forecast(at("05:30"), weekend, at("04:00")) is None


@pytest.fixture
def town(home):
    home.settings_file.write_text('[operators.town]\nfile_due = "00:00"\n')
    return Town(Home.open())


def causes(town):
    (health,) = operator_health(town.home)
    return {trouble.cause for trouble in health.troubles} - {"missed forecast"}


def test_a_closed_day_with_an_empty_file_is_not_late(town):
    assert causes(town) == {"late file"}
    town.ingest("trips.csv", [])
    assert causes(town) == set()


@pytest.mark.parametrize(
    ("quiet_days", "closed", "is_late"), [(3, False, False), (4, False, True), (400, True, False)]
)
def test_header_only_files_are_late_after_three_days_unless_the_season_is_closed(
    home, quiet_days, closed, is_late
):
    today = datetime.now(ZoneInfo("America/New_York")).date()
    last_good = today - timedelta(days=1 + quiet_days)
    settings = '[operators.town]\nfile_due = "00:00"\n'
    home.settings_file.write_text(settings + ALL_YEAR_CLOSED * closed)
    town = Town(Home.open())
    town.ingest(f"{last_good}.csv", day_of_trips(last_good))
    town.ingest(f"{today - timedelta(days=1)}.csv", [])
    assert causes(town) == ({"late file"} if is_late else set())


def test_the_same_header_only_file_every_day_is_late(town):
    town.ingest("trips.csv", [])
    town.ingest("trips.csv", [])
    (health,) = operator_health(town.home, datetime.now(UTC) + timedelta(days=5))
    assert health.file_state == "late"


def test_a_withdrawal_that_died_before_its_build_is_not_ok(home):
    town = Town(home)
    town.ingest("a.csv", day_of_trips("2024-06-03"))
    withdraw(home.lake, town.mapping, "a.csv")
    (health,) = operator_health(home, datetime.now(UTC) + timedelta(minutes=11))
    assert health.file_state == "pending"
    assert [trouble.cause for trouble in health.troubles] == ["unfinished withdrawal"]


def test_a_stale_dock_feed_and_a_broken_mapping_are_trouble(town):
    long_ago = datetime.now(UTC) - timedelta(minutes=6)
    note_observation(town.home.lake, "town", long_ago.timestamp())
    assert causes(town) == {"late file", "stale dock feed"}
    (town.home.folder("mappings") / "town.yaml").write_text("city: [")
    assert causes(town) == {"broken mapping"}


def test_status_exits_1_only_when_a_person_is_needed(home):
    town = Town(home)
    town.ingest("a.csv", day_of_trips("2024-06-03", 19) + day_of_trips("2024-06-03", 1, lasting=-1))
    (row,) = json.loads(dockcast(home, "status", "--json").stdout)["operators"]
    assert (row["last_good_day"], row["file_state"]) == ("2024-06-03", "ok")
    assert row["quarantine_share"] == pytest.approx(0.05)
    town.ingest("[b].csv", b"who,knows\n1,2\n")
    assert "[b].csv: " in dockcast(home, "status", expect=1).stdout
