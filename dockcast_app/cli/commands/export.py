"""`export`: an operator's current data as CSV."""

import sys
from enum import StrEnum
from typing import Annotated

import typer

from dockcast.errors import DockcastError
from dockcast_app.cli.arguments import Operator, open_operator

app = typer.Typer()


class Exported(StrEnum):
    TRIPS = "trips"
    QUARANTINE = "quarantine"
    HOURLY = "hourly"
    STATIONS = "stations"


@app.command()
def export(
    operator: Operator,
    table: Exported,
    superseded: Annotated[
        bool, typer.Option("--superseded", help="Add stations and quarantine since corrected.")
    ] = False,
) -> None:
    """Print trips, quarantined rows, hourly counts or station history as CSV."""
    home, mapping = open_operator(operator)

    from dockcast.csv_output import write_csv
    from dockcast.trips import export as tables
    from dockcast.trips.history import TripHistory

    history = TripHistory.load(home.lake, operator)
    if not (files := list(history.manifest.files.values())):
        raise DockcastError(f"{operator} has no files yet. Run `dockcast ingest {operator} FILE`.")
    deliveries = [file for file in files if superseded or file.state in ("served", "held")]
    batches = {
        Exported.TRIPS: tables.trips(history, mapping),
        Exported.QUARANTINE: tables.quarantine(home.lake, deliveries),
        Exported.HOURLY: tables.hourly(history),
        Exported.STATIONS: tables.stations(history, with_superseded=superseded),
    }
    for position, batch in enumerate(batches[table]):
        write_csv(batch, sys.stdout.buffer, mapping.timezone, header=position == 0)
