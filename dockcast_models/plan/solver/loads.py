"""How many bikes to take or leave at each stop of a route whose order is given.

This is a flow along a line with diminishing gains, so shifting bikes between the best pair of
stops, again and again, finds the best loads. It starts from the loads that the stops had before
the route changed, and so takes few steps.
"""

import numpy as np

from dockcast_models.plan.solver.compiling import compiled
from dockcast_models.plan.solver.problem import Problem, drive_minutes, gain_at
from dockcast_models.plan.solver.routes import Routes, Scratch

IMPOSSIBLE = -np.inf
TINY = 1e-9


@compiled
def time_route(problem: Problem, routes: Routes, row: int, scratch: Scratch) -> float:
    """Note the route's minutes and arrivals. Returns its value before any bike's gain."""
    vans, rules, route = problem.vans, problem.rules, routes.summary[row]
    here, clock = vans.start[route.van], vans.start_minute[route.van]
    driving, hops_kept = 0.0, 0
    for stop in range(route.length):
        station = routes.station[row, stop]
        hop = drive_minutes(problem, here, station)
        driving += hop
        hops_kept += problem.earlier_next[here] == station
        scratch.time[stop] = (clock + hop) / problem.stations.step_minutes
        clock += hop + rules.stop_minutes + rules.bike_minutes * abs(routes.bikes[row, stop])
        here = station
    if route.length:
        driving += drive_minutes(problem, here, vans.end[route.van])
    route.minutes = driving + rules.stop_minutes * route.length
    costs: float = rules.driving_minute_cost * driving + rules.stop_cost * route.length
    return rules.change_cost * hops_kept - costs


@compiled
def load_route(
    problem: Problem, routes: Routes, row: int, scratch: Scratch, floor: float, improve: bool
) -> float:
    """Make the route drivable, without the stops that move too few bikes, and return its value.

    It is IMPOSSIBLE if the drive alone is too long, or once the value cannot reach `floor`.
    Without `improve`, loads change only as far as they must.
    """
    vans, route = problem.vans, routes.summary[row]
    shift = max(vans.end_minute[route.van] - vans.start_minute[route.van], 0.0)
    while True:
        overhead = time_route(problem, routes, row, scratch)
        if route.minutes > shift:
            return IMPOSSIBLE
        time_for = int((shift - route.minutes) / max(problem.rules.bike_minutes, TINY) + TINY)
        _fit_van(problem, routes, row, scratch)
        if improve:
            while _shift(problem, routes, row, scratch, -route.time_price, route.time_price, 0.0):
                pass
            # No use of the remaining time gains more than its price.
            spare = route.time_price * (time_for - _handled(routes, row))
            if overhead + _gains(problem, routes, row, scratch) + spare < floor:
                return IMPOSSIBLE
        _fit_time(problem, routes, row, scratch, time_for, improve)
        if not _drop_idle_stops(problem, routes, row):
            break
    value = time_route(problem, routes, row, scratch) + _gains(problem, routes, row, scratch)
    route.value = value
    return value


@compiled
def _gains(problem: Problem, routes: Routes, row: int, scratch: Scratch) -> float:
    route = routes.summary[row]
    total, load = 0.0, problem.vans.load[route.van]
    for stop in range(route.length):
        bikes = routes.bikes[row, stop]
        total += gain_at(problem.stations, routes.station[row, stop], bikes, scratch.time[stop])
        load -= bikes
    return float(total - problem.rules.leftover_cost * load)


@compiled
def _handled(routes: Routes, row: int) -> int:
    total = 0
    for stop in range(routes.summary[row].length):
        total += abs(routes.bikes[row, stop])
    return total


@compiled
def _set_bikes(
    problem: Problem, routes: Routes, row: int, scratch: Scratch, stop: int, bikes: int
) -> None:
    stations, station, time = problem.stations, routes.station[row, stop], scratch.time[stop]
    routes.bikes[row, stop] = bikes
    gain = gain_at(stations, station, bikes, time)
    scratch.one_more[stop] = scratch.one_fewer[stop] = IMPOSSIBLE
    if bikes < stations.most_left[station]:
        scratch.one_more[stop] = gain_at(stations, station, bikes + 1, time) - gain
    if -bikes < stations.most_taken[station]:
        scratch.one_fewer[stop] = gain_at(stations, station, bikes - 1, time) - gain


@compiled
def _fit_van(problem: Problem, routes: Routes, row: int, scratch: Scratch) -> None:
    """Cut each stop to what the station and the van allow, then unload what would be left over."""
    stations, route = problem.stations, routes.summary[row]
    size, load = problem.vans.size[route.van], problem.vans.load[route.van]
    for stop in range(route.length):
        station = routes.station[row, stop]
        bikes = min(routes.bikes[row, stop], stations.most_left[station], load)
        bikes = max(bikes, -stations.most_taken[station], load - size)
        _set_bikes(problem, routes, row, scratch, stop, bikes)
        load -= bikes
        scratch.load[stop] = load
    for _ in range(load):
        best, best_gain = -1, IMPOSSIBLE
        for stop in range(route.length - 1, -1, -1):
            if scratch.load[stop] == 0:
                break
            if scratch.one_more[stop] > best_gain:
                best, best_gain = stop, scratch.one_more[stop]
        if best < 0:
            return
        _set_bikes(problem, routes, row, scratch, best, routes.bikes[row, best] + 1)
        for stop in range(best, route.length):
            scratch.load[stop] -= 1


@compiled
def _fit_time(
    problem: Problem, routes: Routes, row: int, scratch: Scratch, time_for: int, improve: bool
) -> None:
    """Handle no more than `time_for` bikes and, if improving, as many of them as gain anything."""
    route, handled = routes.summary[row], _handled(routes, row)
    while handled > time_for:
        if _shift(problem, routes, row, scratch, IMPOSSIBLE, 0.0, IMPOSSIBLE):
            handled -= 2
        else:
            _keep_on_board(problem, routes, row, scratch)
            handled -= 1
    while improve and handled + 2 <= time_for:
        if not _shift(problem, routes, row, scratch, 0.0, IMPOSSIBLE, 0.0):
            route.time_price = 0.0
            return
        handled += 2


@compiled
def _keep_on_board(problem: Problem, routes: Routes, row: int, scratch: Scratch) -> None:
    """Leave one bike fewer. This is for a route that only unloads what the van started with."""
    worst, length = -1, routes.summary[row].length
    for stop in range(length):
        if routes.bikes[row, stop] > 0 and (
            worst < 0 or scratch.one_fewer[stop] > scratch.one_fewer[worst]
        ):
            worst = stop
    _set_bikes(problem, routes, row, scratch, worst, routes.bikes[row, worst] - 1)
    for stop in range(worst, length):
        scratch.load[stop] += 1


@compiled
def _shift(
    problem: Problem,
    routes: Routes,
    row: int,
    scratch: Scratch,
    if_busier: float,
    if_quicker: float,
    least_gain: float,
) -> bool:
    """Leave one bike more at one stop and one fewer at another, if that beats `least_gain`.

    Each end also earns `if_busier` if it then handles more bikes, and else `if_quicker`.
    """
    route = routes.summary[row]
    size = problem.vans.size[route.van]
    best, getter, giver = least_gain + TINY, -1, -1
    # The best earlier stop of each kind from which the van could carry one bike fewer, or more.
    early_more, early_getter, early_fewer, early_giver = IMPOSSIBLE, -1, IMPOSSIBLE, -1
    for stop in range(route.length):
        bikes = routes.bikes[row, stop]
        more = scratch.one_more[stop] + (if_busier if bikes >= 0 else if_quicker)
        fewer = scratch.one_fewer[stop] + (if_busier if bikes <= 0 else if_quicker)
        if more + early_fewer > best:
            best, getter, giver = more + early_fewer, stop, early_giver
        if fewer + early_more > best:
            best, getter, giver = fewer + early_more, early_getter, stop
        if more > early_more:
            early_more, early_getter = more, stop
        if fewer > early_fewer:
            early_fewer, early_giver = fewer, stop
        if scratch.load[stop] == 0:
            early_more = IMPOSSIBLE
        if scratch.load[stop] == size:
            early_fewer = IMPOSSIBLE
    if getter < 0:
        return False
    _set_bikes(problem, routes, row, scratch, getter, routes.bikes[row, getter] + 1)
    _set_bikes(problem, routes, row, scratch, giver, routes.bikes[row, giver] - 1)
    for stop in range(min(getter, giver), max(getter, giver)):
        scratch.load[stop] += 1 if giver < getter else -1
    if if_quicker == IMPOSSIBLE:
        route.time_price = best / 2
    elif if_busier == IMPOSSIBLE:
        route.time_price = max(-best / 2, 0.0)
    return True


@compiled
def _drop_idle_stops(problem: Problem, routes: Routes, row: int) -> bool:
    route, kept = routes.summary[row], 0
    for stop in range(route.length):
        if abs(routes.bikes[row, stop]) >= problem.rules.fewest_bikes:
            routes.station[row, kept] = routes.station[row, stop]
            routes.bikes[row, kept] = routes.bikes[row, stop]
            kept += 1
    dropped: bool = kept < route.length
    route.length = kept
    return dropped
