"""A home that the release filled opens whole. The values expected are those in `fill_home.py`."""

import io
import json
import shutil
import sys
import time
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace

import dagster as dg
import httpx
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from assets.forecast import forecast_assets
from assets.plan import plan_asset
from assets.resources import resources
from dockcast.home import Home
from dockcast.lake.audit import all_records
from dockcast.mappings.catalog import load_mapping
from dockcast.supply.history import hourly_supply
from dockcast_app.instance.opening import open_instance
from feature_repo.store.connection import open_store
from tests.support.cli import dockcast, run_on_home
from tests.support.dagster_api import address_of
from tests.support.docks import send, served, status, wait_for_bikes

pytestmark = pytest.mark.slow

# As the released docs show it. No Dockcast command has run since the upgrade.
A_USERS_PROGRAM = """
import os
import pandas as pd
from feast import FeatureStore

store = FeatureStore(os.environ["DOCKCAST_HOME"])
times = pd.to_datetime(["2024-06-11T09:30Z", "2024-06-28T07:30Z"])
asked = pd.DataFrame({"operator": "town", "station_id": "A", "event_timestamp": times})
asked["request_time"] = times
features = ["station_demand:departures_1d", "station_supply:bikes_available"]
features += ["current_supply:supply_age_s"]
print(store.get_historical_features(asked, features).to_df().to_json(orient="records"))
"""


@pytest.fixture(scope="module")
def filled(released, tmp_path_factory):
    folder, first_poll = tmp_path_factory.mktemp("upgrade"), int(time.time()) - 1000
    script = Path(__file__).with_name("fill_home.py").read_text()
    printed = released.python(folder / "home", script, first_poll).stdout
    (folder / "home").rename(folder / "as released")
    forecast = printed.partition("--- forecast\n")[2]
    return SimpleNamespace(folder=folder, first_poll=first_poll, forecast=forecast)


@pytest.fixture
def root(filled, monkeypatch):
    """An untouched copy, at the path that the home's files and checkpoint name."""
    root = shutil.copytree(filled.folder / "as released", filled.folder / "home")
    monkeypatch.setenv("DOCKCAST_HOME", str(root))
    yield root
    shutil.rmtree(root)


def table(csv):
    return pl.read_csv(io.StringIO(csv))


def test_a_users_program_reads_feast_before_any_command_has_run(root):
    printed = run_on_home(root, [sys.executable, "-P", "-c", A_USERS_PROGRAM]).stdout
    rows = json.loads(printed.splitlines()[-1])
    assert [row["departures_1d"] for row in rows] == [20 * 10, 20 * 27]
    assert [row["bikes_available"] for row in rows] == [None, 3]
    assert [row["supply_age_s"] for row in rows] == [None, 600]


def test_trips_dock_history_and_the_model_are_all_there(root, filled):
    home = Home.open(root)
    assert table(dockcast(home, "export", "town", "trips").stdout).height == 20 * sum(range(1, 29))
    minutes = hourly_supply(home.lake, "town", "UTC").select("hour", "^minutes_(known|empty)$")
    assert minutes.row(0) == (datetime(2024, 6, 28, 7, tzinfo=UTC), 45, 20)

    then = table(filled.forecast)
    now = table(dockcast(home, "forecast", "town", "--at", "2024-06-29T05:00-04:00").stdout)
    assert set(then["model"]) == {"v1"}
    assert_frame_equal(now.select(then.columns), then)


def test_dagsters_history_and_the_issued_records_go_on(root):
    home = Home.open(root)
    mapping = load_mapping(home, "town")
    with open_instance(home) as instance:
        assert [run.is_success for run in instance.get_runs()] == [True, True]
        built = instance.get_materialized_partitions(dg.AssetKey(["town", "trip_feature_build"]))
        assert "2024-06-28" in built
        assets = [forecast_assets(mapping)[0], plan_asset(mapping)]
        dg.materialize(assets, instance=instance, resources=resources())
    issued = [(each.key.split("/")[2], each.version) for each in all_records(home.lake, "town")]
    assert issued == [("forecast", 2), ("forecast", 1), ("plan", 2), ("plan", 1)]
    assert dockcast(home, "verify").stdout == "town: verified\n"


def test_the_stack_starts_and_flink_resumes_from_the_releases_checkpoint(root, filled):
    home = Home.open(root)
    try:
        dockcast(home, "up", "--detach", "--only", "flink,feature-server")
        send(home, "town", [(filled.first_poll + 1000, [status("A", 4), status("B", 3)])])
        with open_store(home) as store:
            wait_for_bikes(store, "town", "B", 3)
            # Kafka will not send the earlier counts again, so only the checkpoint has them.
            assert served(store, "town", ["A", "B"])["net_flow_15m"] == [4 - 9, 3 - 1]
        asked = {
            "features": ["station_demand:departures_1d"],
            "entities": {"operator": ["town"], "station_id": ["A"]},
        }
        url = f"{address_of(home, 'feature-server')}/get-online-features"
        answer = httpx.post(url, json=asked, timeout=120, trust_env=False).json()
        assert answer["results"][-1]["values"] == [20 * 28]
    finally:
        dockcast(home, "down")
