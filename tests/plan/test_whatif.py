import json
from datetime import UTC, date, datetime, timedelta
from types import SimpleNamespace

import polars as pl
import pytest
from typer.testing import CliRunner

from dockcast.errors import DockcastError
from dockcast.home import Home
from dockcast.services.valkey import running_valkey
from dockcast_app.cli.commands.whatif import app
from dockcast_models.plan.whatif.docks import Docks
from dockcast_models.plan.whatif.plot import draw_outcomes
from tests.support.plans import place
from tests.support.town import Town, day_of_trips, trip

NOON = datetime(2024, 7, 1, 12, tzinfo=UTC)


def test_a_plot_of_three_days_marks_the_days_and_no_hours():
    lost_by_day = {date(2024, 6, day): 1 for day in (17, 18, 19)}
    outcome = SimpleNamespace(vans=1, lost=3, driving_hours=1, lost_by_day=lost_by_day)
    ticks = draw_outcomes([outcome], "Town").axes[1].get_xticklabels()
    assert [tick.get_text() for tick in ticks] == ["2024-06-17", "2024-06-18", "2024-06-19"]


def ridden(*trips):
    """Trips are (from, to, start minute, end minute). Each station has one bike and two docks."""
    kms = {"a": 0, "b": 1, "by_b": 1.2, "c": 5}
    stations = pl.DataFrame({"station_id": s, "capacity": 2} | place(km) for s, km in kms.items())
    rows = [(a, b, *(NOON + timedelta(minutes=m) for m in minutes)) for a, b, *minutes in trips]
    ends = dict.fromkeys(["start_station_id", "end_station_id"], pl.String)
    times = dict.fromkeys(["started_at", "ended_at"], pl.Datetime("us", "UTC"))
    docks = Docks(stations, pl.DataFrame(rows, ends | times, orient="row"))
    docks.run_until(None)
    return docks.bikes, docks.lost_pickups, docks.lost_returns


def test_a_refused_pickup_is_lost_and_its_bike_never_arrives():
    assert ridden(("a", "b", 0, 5), ("a", "c", 1, 6)) == ([0, 2, 1, 1], 1, 0)


def test_a_refused_return_is_lost_and_docks_nearby():
    assert ridden(("a", "b", 0, 5), ("c", "b", 1, 6)) == ([0, 2, 2, 0], 0, 1)


def test_a_bike_returned_in_the_same_minute_can_be_taken():
    assert ridden(("b", "c", 0, 1), ("a", "b", 0, 5), ("b", "a", 5, 9)) == ([1, 0, 1, 2], 0, 0)


def test_a_trip_of_no_length_starts_before_it_ends():
    assert ridden(("a", "b", 0, 1), ("a", "c", 3, 3)) == ([0, 2, 1, 1], 1, 0)


def test_a_trip_starts_away_from_stations_only_on_a_bike_that_was_left_there():
    trips = (None, "b", 0, 5), ("c", None, 0, 5), (None, "a", 6, 9)
    assert ridden(*trips) == ([2, 1, 1, 0], 0, 0)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Each morning 12 riders go from A to B. On the 20th alone, they go from B to A."""
    home = Home.open(tmp_path_factory.mktemp("home"))
    trips = []
    for day in range(1, 21):
        names, lats = ("AB", (40.70, 40.71)) if day < 20 else ("BA", (40.71, 40.70))
        ends = {"origin_lat": lats[0], "destination_lat": lats[1]}
        ends |= {"origin_lon": -74, "destination_lon": -74}
        for n in range(12):
            start = datetime(2024, 6, day, 7, 30) + timedelta(minutes=10 * n)
            trips.append(trip(f"{day}-{n}", start, *names, **ends))
    trips.append(trip("never ended", "2024-06-17 07:00:01", "A", None, ended=""))
    with running_valkey(home), pytest.MonkeyPatch.context() as patch:
        patch.setenv("DOCKCAST_HOME", str(home.root))
        Town(home).ingest("trips.csv", trips)
        yield home


def whatif(*options, exit_code=0):
    result = CliRunner().invoke(app, ["town", *options], catch_exceptions=False)
    assert result.exit_code == exit_code, result.output
    return result


@pytest.mark.slow
def test_stocks_carry_over_and_a_van_saves_the_commuters(home, tmp_path):
    days = "--from", "2024-06-17", "--to", "2024-06-19"
    result = whatif(*days, "--vans", "0,1", "--docks", "20", "--json", "--plot", tmp_path / "a.png")
    none, one = json.loads(result.stdout)
    # The ten bikes at A serve ten riders once.
    assert none["lost_by_day"] == {"2024-06-17": 2, "2024-06-18": 12, "2024-06-19": 12}
    assert (none["trips"], none["lost"], none["driving_hours"]) == (36, 26, 0)
    assert (one["vans"], one["lost"], one["saved"]) == (1, 0, 26)
    # At least once a day between the stations, which are 4.3 minutes apart.
    assert 0.2 < one["driving_hours"] < 1
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    assert "Assumed 20 docks at 2 of 2 stations" in result.stderr


@pytest.mark.slow
def test_vans_do_not_know_the_days_own_trips(home):
    result = whatif("--from", "2024-06-20", "--vans", "0,1", "--docks", "20", "--json")
    none, one = json.loads(result.stdout)
    # The van empties B as on every other morning, which today is the wrong thing to do.
    assert none["lost"] == 2
    assert one["lost"] > 6


@pytest.mark.slow
def test_stations_with_no_positions_are_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("DOCKCAST_HOME", str(tmp_path))
    trips = [*day_of_trips("2024-06-03"), *day_of_trips("2024-06-04")]
    Town(Home.open()).ingest("trips.csv", trips)
    with pytest.raises(DockcastError, match="positions"):
        whatif("--docks", "20")


@pytest.mark.slow
def test_what_cannot_be_replayed_is_explained(home):
    with pytest.raises(DockcastError, match="--docks"):
        whatif()
    with pytest.raises(DockcastError, match="between 2024-06-02 and 2024-06-20"):
        whatif("--from", "2025-01-01")
    for vans in ("", "1,x", "-1", "201"):
        assert "such as 0,1,2" in whatif("--vans", vans, exit_code=2).output
    assert "after" in whatif("--from", "2024-06-09", "--to", "2024-06-08", exit_code=2).output
