"""Random changes to the order of one or two routes, written into the draft rows."""

from typing import NamedTuple

import numpy as np

from dockcast_models.plan.solver.compiling import compiled
from dockcast_models.plan.solver.problem import NOWHERE, Floats, Ints, Problem, drive_minutes
from dockcast_models.plan.solver.routes import Routes

_LONGEST_STRING = 4


class Guide(NamedTuple):
    """Where to look for changes."""

    # [place, rank]: the stations to try beside it, best first.
    neighbours: Ints
    # Stations, each as often as it deserves to be drawn.
    promising: Ints
    # [station]: the most that a stop there gains.
    potential: Floats
    # The gain of a usual stop, which is the scale of every temperature.
    usual_gain: float
    # [station]: the van that stops there, or NOWHERE, and as which of its stops.
    van_of: Ints
    stop_of: Ints


@compiled
def _below(limit: int) -> int:
    return int(np.random.random() * limit)


@compiled
def _chance(share: float) -> bool:
    return np.random.random() < share


@compiled
def _string_length() -> int:
    """How many consecutive stops to take: mostly one."""
    return 1 + int(np.random.random() ** 3 * _LONGEST_STRING)


@compiled
def _neighbour(guide: Guide, place: int) -> int:
    return int(guide.neighbours[place, int(np.random.random() ** 2 * guide.neighbours.shape[1])])


@compiled
def _begin(routes: Routes, draft: int, van: int) -> None:
    routes.summary[draft] = routes.summary[van]
    routes.summary[draft].length = 0


@compiled
def _add(routes: Routes, draft: int, station: int, bikes: int) -> None:
    route = routes.summary[draft]
    routes.station[draft, route.length] = station
    routes.bikes[draft, route.length] = bikes
    route.length += 1


@compiled
def _copy(routes: Routes, draft: int, van: int, first: int, end: int, backwards: bool) -> None:
    for step in range(end - first):
        stop = end - 1 - step if backwards else first + step
        _add(routes, draft, routes.station[van, stop], routes.bikes[van, stop])


@compiled
def propose(problem: Problem, routes: Routes, guide: Guide) -> int:
    """Returns how many drafts it wrote: 0, 1 or 2."""
    draft = len(problem.vans.size)
    van = _below(draft)
    length = routes.summary[van].length
    _begin(routes, draft, van)
    # Stop -1 is the van's start.
    stop = _below(length + 1) - 1
    if stop >= 0 and _chance(0.05):
        _copy(routes, draft, van, 0, stop, False)
        _copy(routes, draft, van, min(stop + _string_length(), length), length, False)
        return 1
    if _chance(0.15):
        station = guide.promising[_below(len(guide.promising))]
        if _chance(0.7):
            stop = _cheapest_gap(problem, routes, van, station)
    else:
        here = routes.station[van, stop] if stop >= 0 else problem.vans.start[van]
        station = _neighbour(guide, here)
    if guide.van_of[station] == NOWHERE:
        _insert(routes, guide, draft, van, stop, station)
        return 1
    if guide.van_of[station] == van:
        return _reorder(routes, draft, van, stop, guide.stop_of[station])
    _trade(routes, draft, van, stop, guide.van_of[station], guide.stop_of[station])
    return 2


@compiled
def _cheapest_gap(problem: Problem, routes: Routes, van: int, station: int) -> int:
    """The stop after which the station makes the shortest detour."""
    length = routes.summary[van].length
    here, best, least = problem.vans.start[van], -1, np.inf
    for stop in range(length + 1):
        following = routes.station[van, stop] if stop < length else problem.vans.end[van]
        detour = drive_minutes(problem, here, station) + drive_minutes(problem, station, following)
        detour -= drive_minutes(problem, here, following)
        if detour < least:
            best, least = stop - 1, detour
        here = following
    return best


@compiled
def _insert(routes: Routes, guide: Guide, draft: int, van: int, stop: int, station: int) -> None:
    """Add an unvisited station, or two, beside a stop, perhaps in place of other stops."""
    length = routes.summary[van].length
    gap = stop + 1 if stop < 0 or _chance(0.5) else stop
    cut = cut_end = gap
    if length and _chance(0.65):
        cut = _below(length) if _chance(0.3) else max(gap - _below(2), 0)
        cut_end = min(cut + _string_length(), length)
    # Taking over the bikes of the stop that it replaces leaves few loads to mend.
    bikes = routes.bikes[van, cut] if cut < cut_end and cut <= gap <= cut_end else 0
    partner = NOWHERE
    if length == 0 or _chance(0.25):
        if _chance(0.7):
            partner = _neighbour(guide, station)
        else:
            partner = guide.promising[_below(len(guide.promising))]
        if partner == station or guide.van_of[partner] != NOWHERE:
            partner = NOWHERE
        elif _chance(0.5):
            station, partner = partner, station
    for index in range(length + 1):
        if index == gap:
            _add(routes, draft, station, bikes)
            if partner != NOWHERE:
                _add(routes, draft, partner, 0)
        if index < length and not cut <= index < cut_end:
            _add(routes, draft, routes.station[van, index], routes.bikes[van, index])


@compiled
def _reorder(routes: Routes, draft: int, van: int, stop: int, other: int) -> int:
    """Bring two stops of a route together, or swap them."""
    length = routes.summary[van].length
    low, high = min(stop, other), max(stop, other)
    if low == high:
        return 0
    if _chance(0.25):
        first = low + 1 if low < 0 or _chance(0.5) else low
        end = high + 1 if first > low or _chance(0.3) else high
        if end - first < 2:
            return 0
        _copy(routes, draft, van, 0, first, False)
        _copy(routes, draft, van, first, end, True)
        _copy(routes, draft, van, end, length, False)
        return 1
    if low >= 0 and _chance(0.15):
        _copy(routes, draft, van, 0, low, False)
        _copy(routes, draft, van, high, high + 1, False)
        _copy(routes, draft, van, low + 1, high, False)
        _copy(routes, draft, van, low, low + 1, False)
        _copy(routes, draft, van, high + 1, length, False)
        return 1
    gap, first, end, backwards = _string_beside(stop, other, length)
    if first <= gap <= end:
        return 0
    _copy(routes, draft, van, 0, min(gap, first), False)
    _copy(routes, draft, van, end, gap, False)
    _copy(routes, draft, van, first, end, backwards)
    _copy(routes, draft, van, gap, first, False)
    _copy(routes, draft, van, max(gap, end), length, False)
    return 1


@compiled
def _string_beside(stop: int, other: int, length: int) -> tuple[int, int, int, bool]:
    """A string of stops with `other` at one end, and a gap in which that end touches `stop`.

    Returns the gap, the string's bounds, and whether it goes in backwards.
    """
    size = _string_length() if _chance(0.8) else 1 + _below(length)
    goes_after, leads = stop < 0 or _chance(0.5), _chance(0.5)
    first = other if leads else max(other + 1 - size, 0)
    end = min(other + size, length) if leads else other + 1
    return stop + goes_after, first, end, goes_after != leads


@compiled
def _trade(routes: Routes, draft: int, van: int, stop: int, rival: int, other: int) -> None:
    """Take a string of stops from another van, which may get one in return."""
    length, rival_length = routes.summary[van].length, routes.summary[rival].length
    if _chance(0.25):
        cut, cut_end, first, end, backwards = stop + 1, length, other, rival_length, False
    else:
        gap, first, end, backwards = _string_beside(stop, other, rival_length)
        size = 0 if _chance(0.4) else max(end - first + _below(3) - 1, 1)
        cut = gap if gap > stop else max(gap - size, 0)
        cut_end = min(gap + size, length) if gap > stop else gap
    _copy(routes, draft, van, 0, cut, False)
    _copy(routes, draft, rival, first, end, backwards)
    _copy(routes, draft, van, cut_end, length, False)
    _begin(routes, draft + 1, rival)
    _copy(routes, draft + 1, rival, 0, first, False)
    _copy(routes, draft + 1, van, cut, cut_end, backwards)
    _copy(routes, draft + 1, rival, end, rival_length, False)
