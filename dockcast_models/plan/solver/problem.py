"""What the solver is asked. Times are in minutes from any one moment, and values in trips.

Places are numbered: first the stations, then wherever vans start and end.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dockcast_models.plan.solver.compiling import compiled

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

NOWHERE = -1


class Stations(NamedTuple):
    # [station, time, reach + bikes]: what leaving so many bikes gains, if the van arrives at
    # time * step_minutes. Negative bikes are taken. There are at least two times.
    gain: Floats
    step_minutes: float
    most_taken: Ints
    most_left: Ints


class Roads(NamedTuple):
    # [from, to], infinite where there is no way. If it is empty, `points` holds.
    minutes: NDArray[np.float32]
    # [place, 3], scaled so that the straight line between two is the drive in minutes.
    points: Floats
    # Between two stations, along that straight line.
    longest_hop: float = np.inf


class Vans(NamedTuple):
    size: Ints
    # On board at the start.
    load: Ints
    start: Ints
    # NOWHERE for a van that may end at its last stop.
    end: Ints
    start_minute: Floats
    end_minute: Floats


class Rules(NamedTuple):
    stop_minutes: float
    bike_minutes: float
    fewest_bikes: int = 1
    stop_cost: float = 0.0
    driving_minute_cost: float = 0.0
    # For each bike still on board at the end, which only a van that starts loaded can have.
    leftover_cost: float = 1.0
    # For each hop of an earlier plan that is given up.
    change_cost: float = 0.0
    # What new tours must gain beyond that, to replace earlier ones.
    least_replan_gain: float = 0.0


class Problem(NamedTuple):
    stations: Stations
    roads: Roads
    vans: Vans
    rules: Rules
    # [place]: the station that followed it in an earlier plan, or NOWHERE. `solve` fills it in.
    earlier_next: Ints = np.empty(0, np.int64)


@compiled
def drive_minutes(problem: Problem, origin: int, destination: int) -> float:
    roads = problem.roads
    if destination == NOWHERE:
        return 0.0
    if len(roads.minutes):
        return float(roads.minutes[origin, destination])
    squares = 0.0
    for axis in range(3):
        squares += (roads.points[origin, axis] - roads.points[destination, axis]) ** 2
    minutes: float = np.sqrt(squares)
    if minutes > roads.longest_hop and max(origin, destination) < len(problem.stations.gain):
        return np.inf
    return minutes


@compiled
def gain_at(stations: Stations, station: int, bikes: int, time: float) -> float:
    """`time` is in steps, and falls between two of the table's."""
    before = min(int(time), stations.gain.shape[1] - 2)
    column = stations.gain.shape[2] // 2 + bikes
    early: float = stations.gain[station, before, column]
    late: float = stations.gain[station, before + 1, column]
    return early + (late - early) * (time - before)
