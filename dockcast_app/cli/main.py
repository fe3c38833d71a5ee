"""The entry point: gathers the commands and turns problems into exit codes."""

import errno
import gc
import importlib
import os
import pkgutil
import sys

import typer

from dockcast.errors import DockcastError
from dockcast_app.cli import commands
from dockcast_app.cli.output import complain


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Bike-share trips and dock feeds to features, forecasts and rebalancing plans.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    for module in pkgutil.iter_modules(commands.__path__, f"{commands.__name__}."):
        app.add_typer(importlib.import_module(module.name).app)
    return app


def main() -> None:
    try:
        build_app()()
    except Exception as error:
        # Polars and DuckDB each have their own class for a full disk.
        if os.strerror(errno.ENOSPC) in str(error):
            complain("The disk is full. Free some space and run the command again.")
        elif isinstance(error, DockcastError | OSError):
            complain(str(error))
        elif str(error).startswith("parquet: "):
            cause = str(error).partition("\n")[0]
            complain(f"A stored table is damaged ({cause}). Run `dockcast rebuild OPERATOR`.")
        else:
            raise
        sys.exit(1)
    finally:
        # Python would otherwise walk every imported object several times on its way out.
        gc.freeze()
