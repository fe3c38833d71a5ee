"""The supply job on a standalone Flink cluster, whose home shares no disk with the reader."""

import os
import subprocess
from contextlib import contextmanager, suppress
from importlib.resources import files
from pathlib import Path

import httpx
import psutil
import pytest
import yaml

from dockcast.home import Home
from dockcast.services.java import LEAN_JVM, java_home
from dockcast.services.kafka import bootstrap_servers
from dockcast.services.ports import LOOPBACK, free_port
from dockcast.services.waiting import wait_until
from dockcast.supply.history import hourly_supply, supply_observations
from dockcast_app.stack.control import borrowed_stack
from feature_repo.store.connection import open_store
from streaming.job.progress import wait_until_processed
from streaming.job.rest import FlinkRest
from tests.support.docks import changing_polls, send, served_whenever_sent

pytestmark = pytest.mark.slow

FLINK = Path(str(files("pyflink")))
SETTINGS = """
[stream]
history_interval_s = 2
[stream.kafka]
servers = "{kafka}"
[stream.flink]
cluster = "{flink}"
state_uri = "file://{state}"
checkpoint_interval_s = 1
parallelism = {parallelism}
"""


@contextmanager
def standalone_cluster(folder, rest_port, worker_home):
    """Started by the package's own scripts. Yields a function that replaces the task manager."""
    conf = folder / "conf"
    conf.mkdir(parents=True)
    config = yaml.safe_load((FLINK / "conf" / "config.yaml").read_text())
    config["env"]["java"]["opts"]["all"] += " " + " ".join(LEAN_JVM[:-1])
    config["jobmanager"]["rpc"]["port"] = free_port()
    config["taskmanager"]["numberOfTaskSlots"] = 3
    config["rest"] = {"address": LOOPBACK, "bind-address": LOOPBACK, "port": rest_port}
    config |= {"env.pid.dir": str(folder), "io.tmp.dirs": str(folder), "heartbeat.interval": "1 s"}
    (conf / "config.yaml").write_text(yaml.safe_dump(config, width=10_000))
    (conf / "workers").write_text("localhost\n")
    (conf / "log4j.properties").write_text((FLINK / "conf" / "log4j.properties").read_text())
    environment = os.environ | {
        "FLINK_CONF_DIR": str(conf),
        "FLINK_LOG_DIR": str(folder),
        "JAVA_HOME": str(java_home()),
        "DOCKCAST_HOME": str(worker_home.root),
    }

    def script(name, *arguments):
        command = ["bash", FLINK / "bin" / name, *arguments]
        subprocess.run(command, env=environment, cwd=folder, check=True)

    def kill(role):
        for pid_file in folder.glob(f"*{role}.pid"):
            for pid in pid_file.read_text().split():
                with suppress(psutil.NoSuchProcess):
                    daemon = psutil.Process(int(pid))
                    for member in (daemon, *daemon.children(recursive=True)):
                        with suppress(psutil.NoSuchProcess):
                            member.kill()
            pid_file.unlink()

    def replace_task_manager():
        kill("taskexecutor")
        script("taskmanager.sh", "start")

    def answers():
        with suppress(httpx.HTTPError):
            return httpx.get(f"http://{LOOPBACK}:{rest_port}/overview", trust_env=False).is_success

    try:
        script("start-cluster.sh")
        wait_until(answers, f"Flink did not start. See {folder}.")
        yield replace_task_manager
    finally:
        kill("")


def test_a_killed_task_manager_and_an_upgrade_lose_nothing(cluster, tmp_path):
    polls, rest_port = changing_polls(40), free_port()
    undisturbed, disturbed = "edinburgh_just_eat", ["pronto", "bergen_bysykkel", "oslo_bysykkel"]
    kafka = Home.open(tmp_path / "kafka")

    def machine(name, parallelism=2):
        places = {"kafka": bootstrap_servers(kafka), "flink": f"{LOOPBACK}:{rest_port}"}
        settings = SETTINGS.format(**places, state=tmp_path / "state", parallelism=parallelism)
        return cluster.machine(tmp_path / name, "supply", settings)

    def send_to_disturbed(part):
        for operator in disturbed:
            send(home, operator, part)

    with (
        borrowed_stack(kafka, ["kafka"]),
        standalone_cluster(
            tmp_path / "flink", rest_port, machine("worker")
        ) as replace_task_manager,
    ):
        home = machine("submitter")
        with borrowed_stack(home, ["flink"]):
            send(home, undisturbed, polls)
            send_to_disturbed(polls[:28])
            wait_until_processed(home)

        send_to_disturbed(polls[28:31])
        replace_task_manager()
        send_to_disturbed(polls[31:34])
        wait_until_processed(home)

        home = machine("submitter", parallelism=3)
        with borrowed_stack(home, ["flink"]):
            send_to_disturbed(polls[34:])
            wait_until_processed(home)

        flink = FlinkRest(home)
        new, old = flink.jobs()
        assert (new["state"], old["state"]) == ("RUNNING", "FINISHED")
        assert flink.call(f"/jobs/{new['jid']}/checkpoints")["latest"]["restored"]["is_savepoint"]
        assert {step["parallelism"] for step in flink.call(f"/jobs/{new['jid']}")["vertices"]} == {
            3
        }

        ids = [station["station_id"] for station in polls[0][1]]
        with open_store(home) as store:
            expected = served_whenever_sent(store, undisturbed, ids)
            assert None not in expected["net_flow_60m"]
            assert [served_whenever_sent(store, operator, ids) for operator in disturbed] == [
                expected
            ] * 3
        last = expected["observed_at"][0]
        wait_until(
            lambda: all(
                supply_observations(home.lake, operator)["observed_at"].max() == last
                for operator in disturbed
            ),
            "the history never caught up",
        )
        hours = [hourly_supply(home.lake, name, "UTC").rows() for name in (undisturbed, *disturbed)]
        assert hours[1:] == [hours[0]] * 3
