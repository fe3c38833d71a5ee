from datetime import UTC, datetime, timedelta

import pandas as pd
import pytest

from dockcast.home import Home
from dockcast.supply.columns import FEATURES
from dockcast.supply.freshness import supply_age_s
from dockcast.supply.history import save_history
from dockcast.supply.tracker import SupplyTracker
from feature_repo.store.connection import open_store
from feature_repo.store.online import OnlineView
from feature_repo.supply import read_supply, station_supply
from streaming.job.online_writer import OnlineWriter
from tests.support.docks import served, status

pytestmark = pytest.mark.slow

THEN = datetime(2024, 7, 1, 5, 14, 50, tzinfo=UTC)
MEASURES = [name for name in FEATURES if name != "observed_at"]


@pytest.fixture(scope="module")
def deployment(tmp_path_factory):
    home = Home.open(tmp_path_factory.mktemp("home"))
    with open_store(home) as store:
        yield home, store


def serve(deployment, operator, *observations):
    home, store = deployment
    tracker, writer = (
        SupplyTracker(),
        OnlineWriter(home, OnlineView(store, station_supply), operator),
    )
    for seconds, station in observations:
        writer.serve(tracker.observe([station], THEN.timestamp() + seconds, 2e9))
    save_history(home.lake, operator, tracker.take_history())
    return tracker, writer


@pytest.mark.parametrize(
    ("age_s", "late", "bikes"), [(60, False, 3), (61, True, 3), (300, True, 3), (301, True, None)]
)
def test_every_reader_hides_old_supply_alike(deployment, age_s, late, bikes):
    home, store = deployment
    last = status(bikes=3, num_ebikes_available=1, last_reported=1)
    serve(deployment, "oslo_bysykkel", (-3600, status()), (-1800, status(bikes=0)), (0, last))
    now = THEN + timedelta(seconds=age_s)
    (ours,) = read_supply(store, "oslo_bysykkel", now).to_dicts()
    assert (ours["supply_age_s"], ours["supply_is_late"]) == (age_s, late)
    assert ours["bikes_available"] == bikes
    assert supply_age_s(home.lake, "oslo_bysykkel", now) == age_s

    expected = {f"current_{name}": ours[name] for name in MEASURES}
    expected |= {"supply_age_s": age_s, "supply_is_late": late}
    asked = {"operator": "oslo_bysykkel", "station_id": "1", "request_time": now}
    online = store.get_online_features(store.get_feature_service("hourly_forecast"), [asked])
    assert {name: online.to_dict()[name][0] for name in expected} == expected
    offline = store.get_historical_features(
        pd.DataFrame([asked | {"event_timestamp": now}]),
        [f"current_supply:{name}" for name in expected],
    )
    assert offline.to_arrow().select(list(expected)).to_pylist() == [expected]


def test_a_station_moves_to_its_trip_id_once_it_is_described(deployment):
    _, store = deployment
    tracker, writer = serve(deployment, "baywheels", (0, status("uuid")))
    assert read_supply(store, "baywheels", THEN)["station_id"].to_list() == ["gbfs:uuid"]
    quay = {"station_id": "uuid", "short_name": "SF-A1", "name": "Quay", "lat": 1.5, "lon": 2.5}
    writer.describe(tracker.tracks, [(THEN.timestamp(), quay | {"capacity": 9})])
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
    inputs = {name: [3, 3] for name in MEASURES}
    inputs |= {"observed_at": [THEN, THEN - timedelta(minutes=6)], "request_time": [THEN] * 2}
    assert names["_supply_at_request_time"](inputs)["current_bikes_available"] == [3, None]
