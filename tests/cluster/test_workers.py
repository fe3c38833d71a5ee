"""A control machine and two Celery workers that share no disk. The tests build on each other."""

import os
from contextlib import ExitStack
from datetime import date, datetime, timedelta
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import httpx
import pytest
from polars.testing import assert_frame_equal

from dockcast.day_ranges import DayRange
from dockcast.home import Home
from dockcast.services.waiting import wait_until
from dockcast.trips.verify import faults
from dockcast_app.instance.opening import open_instance
from feature_repo.demand import STATION_VIEWS
from feature_repo.store.connection import open_store
from feature_repo.store.online import OnlineView
from tests.support.cli import DOCKCAST, dockcast
from tests.support.dagster_api import address_of, launch_backfill, runs
from tests.support.served import served_level
from tests.support.servers import kill_group, process
from tests.support.town import City, day_of_trips, write_mapping, write_trips

YESTERDAY = datetime.now(ZoneInfo("America/New_York")).date() - timedelta(days=1)
SETTINGS = """
[operations]
sensor_interval_s = 2
settle_s = 0

[operators]
town = { source = "s3://dockcast/sent/town" }
stuck = { source = "s3://dockcast/sent/stuck" }
village = { source = "s3://dockcast/sent/village" }
oslo_bysykkel = { source = "s3://dockcast/sent/oslo_bysykkel", poll = false }
"""


class Deployment(SimpleNamespace):
    def machine(self, name):
        home = self.servers.machine(self.folder / name, "workers", SETTINGS)
        for operator in ("town", "stuck", "village"):
            write_mapping(home, operator)
        return home

    def start_worker(self, queue, name):
        environment = os.environ | {"DOCKCAST_HOME": str(self.machine(name).root)}
        worker = process([DOCKCAST, "worker", queue], self.folder / f"{name}.log", env=environment)
        return self.running.enter_context(worker)

    def send(self, folder, file):
        self.servers.s3.upload_file(str(file), "dockcast", f"sent/{folder}/{file.name}")

    def send_day(self, operator, day, count):
        """10 to 40 trips. A larger count has the trips of a smaller one, and so corrects it."""
        rows = [row for n, row in enumerate(day_of_trips(day, 40)) if n % 4 < count // 10]
        self.send(operator, write_trips(self.folder / f"{day}.csv", rows))

    def until(self, condition):
        wait_until(condition, f"see {self.folder}", timeout_s=400)


@pytest.fixture(scope="module")
def deployment(_servers, tmp_path_factory):
    with ExitStack() as running:
        environment = running.enter_context(pytest.MonkeyPatch.context())
        for name, value in _servers.environment.items():
            environment.setenv(name, value)
        it = Deployment(
            servers=_servers, folder=tmp_path_factory.mktemp("workers"), running=running
        )
        it.home = it.machine("control")
        environment.setenv("DOCKCAST_HOME", str(it.home.root))
        it.instance = running.enter_context(open_instance(it.home))
        it.start_worker("live", "live")
        it.backfill_worker = it.start_worker("backfill", "backfill")
        running.callback(dockcast, it.home, "down")
        dockcast(it.home, "up", "--detach", "--only", "dagster,feature-server")
        yield it


def online_features(home, operator, stations):
    with open_store(home) as store:
        return OnlineView(store, *STATION_VIEWS).read(operator, stations)


def features_on_cluster_and_alone(deployment, operator, folder, monkeypatch):
    """The online features from the folder's two files, once the histories are seen to agree."""
    for file in folder.iterdir():
        deployment.send(operator, file)
    spread = City(deployment.home, operator)
    deployment.until(lambda: len(spread.history.manifest.files) == 2)
    deployment.until(lambda: len(runs(deployment.instance, operator, status="SUCCESS")) >= 2)
    stations = spread.history.stations()["station_id"].unique().sort().to_list()
    on_cluster = online_features(deployment.home, operator, stations)

    for name in deployment.servers.environment:
        monkeypatch.delenv(name)
    alone = City(Home.open(deployment.folder / f"{operator}-alone"), operator)
    write_mapping(alone.home, "village")
    dockcast(alone.home, "ingest", operator, folder)
    assert spread.features() == alone.features()
    return on_cluster, online_features(alone.home, operator, stations)


def test_written_files_give_the_same_features_as_on_one_machine(deployment, tmp_path, monkeypatch):
    for day, count in (("2024-01-09", 30), ("2024-03-12", 50)):
        write_trips(tmp_path / f"{day}.csv", day_of_trips(day, count))
    on_cluster, alone = features_on_cluster_and_alone(deployment, "village", tmp_path, monkeypatch)
    assert on_cluster["departures_1d"].to_list() == [50, 0]
    assert_frame_equal(on_cluster, alone)


def test_real_files_give_the_same_features_as_on_one_machine(deployment, shared_data, monkeypatch):
    operator = "oslo_bysykkel"
    folder = shared_data / "history" / operator
    on_cluster, alone = features_on_cluster_and_alone(deployment, operator, folder, monkeypatch)
    assert on_cluster["departures_7d"].sum() > 100
    assert_frame_equal(on_cluster, alone)


def test_live_runs_finish_while_the_backfill_worker_is_busy_and_while_it_is_dead(deployment):
    home, instance, stuck = deployment.home, deployment.instance, City(deployment.home, "stuck")
    stuck.ingest("2024-08-03.csv", day_of_trips("2024-08-03", 30))
    # Holding the operator's lock keeps its backfill busy at the last step, the swap.
    with home.lake.lock("stuck"):
        deployment.send_day("stuck", "2024-06-03", 20)
        deployment.until(lambda: any(d.gated and d.days.last.month == 6 for d in stuck.deliveries))
        deployment.send_day("town", YESTERDAY, 30)
        deployment.until(lambda: served_level(home, "town")[0] == 30)
        assert runs(instance, "stuck", "backfill", "STARTED")
        kill_group(deployment.backfill_worker)
    deployment.send_day("town", YESTERDAY, 40)
    deployment.until(lambda: served_level(home, "town")[0] == 40)

    deployment.start_worker("backfill", "replacement")
    deployment.until(lambda: len(stuck.history.manifest.files) == 2)
    assert runs(instance, "stuck", "backfill", "FAILURE")
    assert stuck.history.hourly()["departures"].sum() == 50
    assert list(faults(home.lake, stuck.mapping)) == []


def test_a_backfill_from_the_ui_goes_to_the_backfill_worker(deployment):
    launch_backfill(deployment.home, "town", DayRange(date(2024, 1, 1), date(2024, 1, 3)))
    deployment.until(lambda: runs(deployment.instance, "town", "backfill", "SUCCESS"))
    (record,) = runs(deployment.instance, "town", "backfill")
    assert record.dagster_run.tags["dagster-celery/queue"] == "backfill"
    assert any(
        record.dagster_run.run_id in str(path)
        for path in (deployment.folder / "replacement").rglob("*")
    )


def test_a_model_elsewhere_reads_features_over_http(deployment):
    answer = httpx.post(
        f"{address_of(deployment.home, 'feature-server')}/get-online-features",
        json={
            "features": ["station_demand:departures_7d"],
            "entities": {"operator": ["town"], "station_id": ["A"]},
        },
        timeout=60,
    ).json()
    position = answer["metadata"]["feature_names"].index("departures_7d")
    assert answer["results"][position]["values"] == [40]
