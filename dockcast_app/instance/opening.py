"""Opens the instance in this process."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import dagster as dg
from sqlalchemy.exc import OperationalError

from dockcast.errors import DockcastError
from dockcast.home import Home
from dockcast_app.instance.config import prepare_dagster_home


@contextmanager
def open_instance(home: Home) -> Iterator[dg.DagsterInstance]:
    # Assets and the run coordinator find their home here.
    os.environ["DOCKCAST_HOME"] = str(home.root)
    folder = prepare_dagster_home(home)
    try:
        # Dagster creates its tables on first opening, and not safely beside another process.
        with home.lake.lock("dagster"):
            instance = dg.DagsterInstance.from_config(str(folder))
            instance.get_runs_count()
        with instance:
            yield instance
    except OperationalError as error:
        raise DockcastError(
            f"Dagster's database failed: {error.orig}. Check that {home.root} has free space, or "
            "that Postgres is up, and run the command again. Nothing is lost."
        ) from error
