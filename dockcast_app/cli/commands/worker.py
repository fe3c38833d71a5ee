"""`worker`: execute one queue's runs on this machine."""

import os
from enum import StrEnum
from typing import Annotated

import typer

from dockcast.errors import DockcastError

app = typer.Typer()


class QueueChoice(StrEnum):
    LIVE = "live"
    BACKFILL = "backfill"


@app.command()
def worker(
    queue: QueueChoice, slots: Annotated[int, typer.Option(min=1, help="Runs at once.")] = 1
) -> None:
    """Run a Celery worker for the live or the backfill queue of a cluster."""
    from dockcast.home import Home
    from dockcast_app.instance.config import prepare_dagster_home

    home = Home.open()
    storage = home.settings.storage
    broker = os.environ.get("DOCKCAST_BROKER_URL")
    if not (broker and storage.lake and storage.valkey and os.environ.get("DOCKCAST_POSTGRES_URL")):
        raise DockcastError(
            "Workers share no disk. Set storage.lake and storage.valkey in dockcast.toml, and "
            "DOCKCAST_POSTGRES_URL and DOCKCAST_BROKER_URL in the environment."
        )
    try:
        from dagster_celery.make_app import make_app
        from dagster_celery.tasks import create_execute_job_task
    except ModuleNotFoundError as error:
        raise DockcastError("Install Dockcast with its `cluster` extra.") from error

    os.environ["DAGSTER_HOME"] = str(prepare_dagster_home(home))
    celery = make_app({"broker": broker, "backend": broker})
    create_execute_job_task(celery)
    celery.worker_main(
        [
            "worker",
            f"--queues={queue}",
            f"--hostname={queue}-{os.getpid()}@%h",
            f"--concurrency={slots}",
            "--prefetch-multiplier=1",
            # A fresh process per run reads the mappings anew and gives its memory back.
            "--max-tasks-per-child=1",
            "--without-gossip",
            "--without-mingle",
        ]
    )
