"""The arrays that the search works in. Python allocates them, and compiled code fills them."""

from typing import Any, NamedTuple

import numpy as np

from dockcast_models.plan.solver.compiling import compiled
from dockcast_models.plan.solver.problem import Floats, Ints

ROUTE = np.dtype(
    [
        ("van", np.int64),
        ("length", np.int64),
        # Trips gained, less costs.
        ("value", np.float64),
        # Of driving and stopping, without the time that bikes take.
        ("minutes", np.float64),
        # What the time to load or unload one more bike would gain. Zero with time to spare.
        ("time_price", np.float64),
    ],
    align=True,
)


class Routes(NamedTuple):
    """A row for each van, and then `DRAFTS` rows in which changes are tried."""

    station: Ints
    # Left at each stop; negative if taken.
    bikes: Ints
    summary: np.recarray[Any, np.dtype[np.void]]


class Scratch(NamedTuple):
    """For each stop of the route whose loads are being chosen."""

    # Arrival, in the steps of the table of gains.
    time: Floats
    # On board after the stop.
    load: Ints
    # What leaving one bike more, or one fewer, would gain.
    one_more: Floats
    one_fewer: Floats


DRAFTS = 2


def empty_routes(vans: int, most_stops: int) -> Routes:
    summary = np.zeros(vans + DRAFTS, ROUTE).view(np.recarray)
    summary["van"][:vans] = np.arange(vans)
    station, bikes = np.zeros((2, vans + DRAFTS, most_stops), np.int64)
    return Routes(station, bikes, summary)


def new_scratch(most_stops: int) -> Scratch:
    time, one_more, one_fewer = np.zeros((3, most_stops))
    return Scratch(time, np.zeros(most_stops, np.int64), one_more, one_fewer)


@compiled
def copy_route(source: Routes, row: int, target: Routes, target_row: int) -> None:
    target.summary[target_row] = source.summary[row]
    for stop in range(source.summary[row].length):
        target.station[target_row, stop] = source.station[row, stop]
        target.bikes[target_row, stop] = source.bikes[row, stop]
