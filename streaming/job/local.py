"""The job on a Flink of its own, resumed from its last checkpoint."""

import logging
import os
import shutil
import sys
from pathlib import Path

from dockcast.home import Home
from dockcast.services.ports import LOOPBACK, remembered_port
from streaming.job.function import SupplyFunction
from streaming.job.graph import build_job
from streaming.job.loopback import confine_to_loopback
from streaming.job.rest import job_name
from streaming.job.runtime import newest_checkpoint, prepare_for_flink


def run_locally(home: Home, function: SupplyFunction, scratch: Path) -> None:
    """`scratch` is emptied first. Flink cannot use one whose path has a space or a comma."""
    prepare_for_flink(home, home.settings.stream.flink.heap_mb)
    # By default the Python functions run in this process, behind a port open on every interface.
    os.environ["_python_worker_execution_mode"] = "process"  # noqa: SIM112
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir()
    # When the JVM dies, py4j logs a page of tracebacks for each object that it held.
    logging.getLogger("py4j").setLevel(logging.CRITICAL)
    checkpoints = home.folder("flink", "checkpoints")
    options = {
        "python.executable": Path(sys.executable).name,
        "execution.checkpointing.dir": f"file://{checkpoints}",
        "io.tmp.dirs": str(scratch),
        "web.tmpdir": str(scratch),
        "rest.port": str(remembered_port(home, "flink")),
        "rest.bind-port": str(remembered_port(home, "flink")),
        "rest.address": LOOPBACK,
        "rest.bind-address": LOOPBACK,
        "jobmanager.bind-host": LOOPBACK,
        "taskmanager.bind-host": LOOPBACK,
        "taskmanager.numberOfTaskSlots": str(home.settings.stream.flink.parallelism),
        "taskmanager.memory.network.min": "16 mb",
        "taskmanager.memory.network.max": "16 mb",
        "web.submit.enable": "false",
        # Everything is in one process, so a missed heartbeat only means a busy machine.
        "heartbeat.timeout": "10 min",
        "pekko.ask.timeout": "2 min",
    }
    if resumed := newest_checkpoint(checkpoints):
        options["execution.state-recovery.path"] = f"file://{resumed}"
        for earlier_run in checkpoints.iterdir():
            if earlier_run != resumed.parent:
                shutil.rmtree(earlier_run)
    confine_to_loopback()
    build_job(home, options, function).execute(job_name(home))
