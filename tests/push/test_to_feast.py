import time
from datetime import UTC, datetime

import pytest

from dockcast.services.waiting import wait_until
from dockcast_app.stack.control import borrowed_stack
from dockcast_app.stack.state import stack_state
from feature_repo.store.connection import open_store
from feature_repo.supply import read_supply
from tests.support.pushing import information, ndjson, push, sender, status

pytestmark = pytest.mark.slow


def test_a_pushed_event_reaches_feast_and_a_repeat_changes_nothing(home):
    now = int(time.time())
    with borrowed_stack(home, ["kafka", "flink", "push"]), open_store(home) as store:
        url = next(process.address for process in stack_state(home) if process.name == "push")
        oslo, bergen = (sender(home, url, f"{city}_bysykkel") for city in ("oslo", "bergen"))

        def bikes(operator, station_id):
            entity = {"operator": operator, "station_id": station_id}
            found = store.get_online_features(["station_supply:bikes_available"], [entity])
            return found.to_dict()["bikes_available"][0]

        def oslo_station_after(marker):
            """An operator's events stay in order, so once the marker is in, all before it are."""
            assert push(oslo, ndjson(status(marker, 1))).status_code == 202
            wait_until(lambda: bikes("oslo_bysykkel", marker), "nothing reached Feast", 300)
            supply = read_supply(store, "oslo_bysykkel", datetime.fromtimestamp(now, UTC))
            return supply.filter(station_id="377").row(0, named=True)

        batch = ndjson(
            information("377"),
            status("377", 2, last_updated=now - 20),
            status("377", 7, last_updated=now - 10),
        )
        assert push(oslo, batch).status_code == 202
        first = oslo_station_after("1")
        assert (first["bikes_available"], first["docks_available"]) == (7, 9)

        assert push(oslo, batch).status_code == 202
        assert push(bergen, ndjson(status("377", 5, operator="oslo_bysykkel"))).status_code == 202
        wait_until(lambda: bikes("bergen_bysykkel", "377") == 5, "nothing reached Feast")
        described = {"name": None, "lat": None, "lon": None}
        # The first batch's information may have been shed while Kafka warmed up.
        assert oslo_station_after("2") | described == first | described
