from datetime import UTC, datetime, timedelta

import pandas as pd
import pytest

from dockcast.home import Home
from dockcast.supply.columns import COUNTS, FEATURES, FLAGS
from dockcast.supply.freshness import supply_age_s, unknown_after_s
from dockcast.supply.history import save_history
from dockcast.supply.tracker import SupplyTracker
from feature_repo.store.connection import open_store
from feature_repo.store.online import OnlineView
from feature_repo.supply import read_supply, station_supply
from streaming.job.online_writer import OnlineWriter
from tests.support.docks import served, status

pytestmark = pytest.mark.slow

THEN = datetime(2024, 7, 1, 5, 14, 50, tzinfo=UTC)
MEASURES = COUNTS + FLAGS


@pytest.fixture(scope="module")
def deployment(tmp_path_factory):
    home = Home.open(tmp_path_factory.mktemp("home"))
    with open_store(home) as store:
        yield home, store


def serve(deployment, operator, *observations):
    home, store = deployment
    tracker = SupplyTracker()
    writer = OnlineWriter(home, OnlineView(store, station_supply), operator, tracker.tracks)
    for seconds, station in observations:
        writer.serve(tracker.observe(writer.admit([station]), THEN.timestamp() + seconds, 2e9))
    save_history(home.lake, operator, tracker.take_history())
    return tracker, writer


@pytest.mark.parametrize(
    ("operator", "every_s", "age_s", "late", "bikes"),
    [
        ("oslo_bysykkel", 1800, 60, False, 3),
        ("oslo_bysykkel", 1800, 61, True, 3),
        ("oslo_bysykkel", 1800, 300, True, 3),
        ("oslo_bysykkel", 1800, 301, True, None),
        ("indego", 60, 85, False, 3),
        ("indego", 60, 125, True, 3),
        ("metro_la", 300, 325, False, 3),
        ("metro_la", 300, 365, True, None),
    ],
)
def test_every_reader_hides_old_supply_alike(deployment, operator, every_s, age_s, late, bikes):
    home, store = deployment
    last = status(bikes=3, num_ebikes_available=1, last_reported=1)
    serve(deployment, operator, (-2 * every_s, status()), (-every_s, status(bikes=0)), (0, last))
    now = THEN + timedelta(seconds=age_s)
    ours = read_by_every_reader(store, operator, now)
    assert (ours["supply_age_s"], ours["supply_is_late"]) == (age_s, late)
    assert ours["bikes_available"] == bikes
    assert supply_age_s(home.lake, operator, now) == age_s
    assert (age_s > unknown_after_s(home.lake, operator)) == (bikes is None)


def test_a_silent_station_is_as_old_as_its_last_report(deployment):
    _, store = deployment
    last_heard = THEN - timedelta(days=40)
    serve(deployment, "toronto", (0, status(bikes=28, last_reported=last_heard.timestamp())))
    ours = read_by_every_reader(store, "toronto", THEN + timedelta(seconds=4))
    assert (ours["supply_age_s"], ours["supply_is_late"]) == (40 * 86_400 + 4, True)
    assert (ours["bikes_available"], ours["is_silent"], ours["is_renting"]) == (None, True, True)


def test_an_expired_id_leaves_feast(deployment):
    _, store = deployment
    week_s = 7 * 86_400
    tracker, writer = serve(deployment, "pogoh", (-week_s - 1, status("gone")), (0, status("here")))
    writer.refresh(tracker.take_expired())
    assert served(store, "pogoh", ["gone", "here"])["bikes_available"] == [None, 5]


def test_a_real_station_is_served_amid_more_ids_than_fit(deployment):
    _, store = deployment
    tracker, writer = serve(deployment, "mibici", (-20, status("real")), (-10, status("real")))
    for batch in range(3):
        bikes = 20 + batch
        stations = [*(status(f"{batch}-{n}") for n in range(19_000)), status("real", bikes)]
        writer.serve(tracker.observe(stations, THEN.timestamp() + batch, 2e9))
    found = read_supply(store, "mibici", THEN)
    assert found.height <= 50_000
    assert found.filter(station_id="real")["bikes_available"].to_list() == [22]
    assert found.filter(found["station_id"].str.starts_with("2-")).height == 19_000


def read_by_every_reader(store, operator, now):
    """The one station as `read_supply` gives it, checked against Feast online and offline."""
    (ours,) = read_supply(store, operator, now).to_dicts()
    expected = {f"current_{name}": ours[name] for name in MEASURES}
    expected |= {name: ours[name] for name in ("supply_age_s", "supply_is_late")}
    asked = {"operator": operator, "station_id": "1", "request_time": now}
    online = store.get_online_features(store.get_feature_service("hourly_forecast"), [asked])
    assert {name: online.to_dict()[name][0] for name in expected} == expected
    offline = store.get_historical_features(
        pd.DataFrame([asked | {"event_timestamp": now}]),
        [f"current_supply:{name}" for name in expected],
    )
    assert offline.to_arrow().select(list(expected)).to_pylist() == [expected]
    return ours


def test_a_station_moves_to_its_trip_id_once_it_is_described(deployment):
    _, store = deployment
    _, writer = serve(deployment, "baywheels", (0, status("uuid")))
    assert read_supply(store, "baywheels", THEN)["station_id"].to_list() == ["gbfs:uuid"]
    quay = {"station_id": "uuid", "short_name": "SF-A1", "name": "Quay", "lat": 1.5, "lon": 2.5}
    writer.describe([(THEN.timestamp(), quay | {"capacity": 9})])
    found = read_supply(store, "baywheels", THEN)
    assert found[:, :6].rows() == [("SF-A1", "Quay", 1.5, 2.5, 9, 5)]


def test_going_over_messages_again_never_serves_an_older_one(deployment):
    _, store = deployment
    serve(deployment, "bergen_bysykkel", (0, status(bikes=1)), (20, status(bikes=2)))
    serve(deployment, "bergen_bysykkel", (0, status(bikes=1)))
    assert served(store, "bergen_bysykkel")["bikes_available"] == [2]


def test_an_operator_without_a_feed_has_no_stations(deployment):
    home, store = deployment
    assert read_supply(store, "wroclaw_wrm", THEN).is_empty()
    assert supply_age_s(home.lake, "wroclaw_wrm", THEN) is None


def test_a_reader_without_dockcast_can_run_the_stored_transformation(deployment):
    _, store = deployment
    stored = store.get_on_demand_feature_view("current_supply").feature_transformation
    names = {}
    exec(stored.udf_string, names)
    inputs = {name: [3, 3] for name in COUNTS} | {
        name: [None] * 2 for name in FEATURES if name not in COUNTS
    }
    inputs |= {"observed_at": [THEN, THEN - timedelta(minutes=6)], "request_time": [THEN] * 2}
    assert names["_supply_at_request_time"](inputs)["current_bikes_available"] == [3, None]
