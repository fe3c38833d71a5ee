"""Keeps this version of the job running on an existing cluster.

An older version is stopped with a savepoint, from which this one resumes.
"""

import subprocess
import sys
import time
from importlib.resources import files
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import httpx

from dockcast.errors import DockcastError
from dockcast.home import Home
from dockcast.services.waiting import wait_until
from streaming.job.rest import ENDED, FlinkRest, job_name
from streaming.job.runtime import newest_checkpoint, prepare_for_flink

_WATCH_EVERY_S = 5


def keep_deployed(home: Home) -> None:
    flink = FlinkRest(home)
    try:
        while True:
            _deploy(home, flink)
            # Any version will do from here on: another one is a later upgrade, made elsewhere.
            while any(job["state"] not in ENDED for job in flink.jobs()):
                time.sleep(_WATCH_EVERY_S)
    except httpx.HTTPError as error:
        raise DockcastError(
            f"Flink at {flink.address} does not answer ({error}). Check stream.flink.cluster."
        ) from error


def _deploy(home: Home, flink: FlinkRest) -> None:
    state_uri = (home.settings.stream.flink.state_uri or "").rstrip("/")
    if not state_uri:
        raise DockcastError("With stream.flink.cluster, also set stream.flink.state_uri.")
    # Two machines with these settings must not both submit it.
    with home.lake.lock("flink-deploy"):
        jobs = flink.jobs()
        live = next((job for job in jobs if job["state"] not in ENDED), None)
        if live and live["name"] == job_name(home):
            return
        if live:
            _stop(flink, live, f"{state_uri}/savepoints")
        resume_from = _last_state(flink, jobs) or _last_on_disk(f"{state_uri}/checkpoints")
        _submit(home, f"{state_uri}/checkpoints", resume_from)


def _stop(flink: FlinkRest, job: dict[str, Any], savepoints: str) -> None:
    path = f"/jobs/{job['jid']}"
    if job["state"] == "RUNNING":
        request = flink.call(f"{path}/stop", "POST", {"targetDirectory": savepoints})["request-id"]
        progress = f"{path}/savepoints/{request}"
        late = f"Flink at {flink.address} did not finish the savepoint. The old job goes on."
        wait_until(lambda: flink.call(progress)["status"]["id"] == "COMPLETED", late, 600)
        if cause := flink.call(progress)["operation"].get("failure-cause"):
            first_line = cause["stack-trace"].partition("\n")[0]
            raise DockcastError(f"The savepoint failed, so the old job goes on: {first_line}")
    else:
        # A job that keeps failing cannot take a savepoint. Its last checkpoint is retained.
        flink.call(f"{path}?mode=cancel", "PATCH")
    wait_until(lambda: flink.call(path)["state"] in ENDED, "The old job does not stop.")


def _last_state(flink: FlinkRest, jobs: list[dict[str, Any]]) -> str | None:
    for job in jobs:
        latest = flink.call(f"/jobs/{job['jid']}/checkpoints")["latest"]
        if taken := [
            latest[kind] for kind in ("completed", "savepoint", "restored") if latest[kind]
        ]:
            return str(max(taken, key=lambda state: state["id"])["external_path"])
    return None


def _last_on_disk(checkpoints: str) -> str | None:
    """For a cluster that has forgotten its jobs, where its state is on a disk that we share."""
    location = urlsplit(checkpoints)
    found = newest_checkpoint(Path(location.path)) if location.scheme == "file" else None
    return f"file://{found}" if found else None


def _submit(home: Home, checkpoints: str, resume_from: str | None) -> None:
    flink = home.settings.stream.flink
    print(f"Submitting {job_name(home)}, from {resume_from or 'the committed offsets'}", flush=True)
    prepare_for_flink(home, heap_mb=512)
    submitted = subprocess.run(
        [
            *("bash", str(files("pyflink") / "bin" / "flink"), "run", "--detached"),
            *("--jobmanager", str(flink.cluster), f"-Dexecution.checkpointing.dir={checkpoints}"),
            *(["--fromSavepoint", resume_from] if resume_from else []),
            *("--pyClientExecutable", sys.executable),
            *("--pyExecutable", flink.python or sys.executable),
            *("--pyModule", "streaming.job.submit"),
        ],
    )
    if submitted.returncode:
        raise DockcastError(f"Flink at {flink.cluster} refused the job, for the reason above.")
