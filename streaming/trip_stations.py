"""The stations of an operator's trips, which its feed's stations are matched with."""

from contextlib import suppress

import polars as pl

from dockcast.errors import DockcastError
from dockcast.lake.store import Lake
from dockcast.supply.matching import Stations
from dockcast.trips.history import TripHistory


def trip_stations(lake: Lake, operator: str) -> Stations:
    """Each as last described, the newest first."""
    # Damaged trips are reported by `dockcast status`, and must not stop the dock stream.
    with suppress(DockcastError, OSError, pl.exceptions.PolarsError):
        latest = (
            TripHistory.load(lake, operator)
            .stations()
            .sort("valid_from", "station_id", descending=True)
            .unique("station_id", keep="first", maintain_order=True)
        )
        return {row["station_id"]: row for row in latest.iter_rows(named=True)}
    return {}
