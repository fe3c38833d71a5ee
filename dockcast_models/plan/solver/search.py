"""Solving a problem: where to look, and for how long.

Effort is counted in steps, never in seconds, so the same problem always gives the same tours.
"""

import itertools
import sys
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from dockcast_models.plan.solver.annealing import Cooling, anneal
from dockcast_models.plan.solver.changes import Guide
from dockcast_models.plan.solver.problem import NOWHERE, Floats, Ints, Problem
from dockcast_models.plan.solver.routes import Routes, empty_routes, new_scratch

_NEIGHBOURS = 64
# A usual stop with its drive, for guessing how many stops the tours will have.
_USUAL_DRIVE_MINUTES = 3.5
_USUAL_BIKES = 5

_FEWEST_STEPS = 60_000
_FEWEST_STEPS_PER_STOP = 1500
# Steps times what a step costs. This is about three seconds.
_MOST_WORK = 45_000_000

# Where steps are ample, several searches cool side by side, each with this many for a stop.
_STEPS_PER_STOP_AND_SEARCH = 4000
_MOST_SEARCHES = 6
# Between two of these, in usual gains of a stop, the worse half of the searches copies the better.
_TEMPERATURES = (0.25, 0.14, 0.1, 0.075, 0.055, 0.04, 0.03, 0.015, 0.005)

# A cool search mends tours where they stand, and a warm one can find that others are far better.
_REPLANNING = (Cooling(hot=0.02, cold=0.002), Cooling(hot=0.1, cold=0.005))
_REPLANNING_SHARE = 0.1


class Visit(NamedTuple):
    station: int
    # Left there; negative if taken.
    bikes: int


class _Found(NamedTuple):
    value: float
    routes: Routes


def solve(
    problem: Problem, earlier: Sequence[Sequence[Visit]] = (), most_steps: int = sys.maxsize
) -> list[list[Visit]]:
    """Each van's stops. No station gets two.

    The `earlier` stops of each van are kept, as far as they can be driven, unless others gain more
    than the rules ask of a change.
    """
    vans = len(problem.vans.size)
    if not vans or not len(problem.stations.gain):
        return [[] for _ in range(vans)]
    search = _Search(problem, earlier, most_steps)
    routes = (search.replan() if any(earlier) else search.afresh()).routes
    return [
        list(map(Visit, routes.station[van, :length].tolist(), routes.bikes[van, :length].tolist()))
        for van, length in enumerate(routes.summary["length"][:vans])
    ]


class _Search:
    def __init__(
        self, problem: Problem, earlier: Sequence[Sequence[Visit]], most_steps: int
    ) -> None:
        vans, rules, stations = problem.vans, problem.rules, len(problem.stations.gain)
        shifts = np.maximum(vans.end_minute - vans.start_minute, 0)
        usual_stop = _USUAL_DRIVE_MINUTES + rules.stop_minutes + _USUAL_BIKES * rules.bike_minutes
        self._stops = int(np.clip(shifts.sum() / usual_stop, 1, stations))
        self._steps = _steps(self._stops, len(shifts), stations, most_steps)
        self._guide = _guide(problem, self._stops)
        # A draft can hold two whole routes, or one and two new stops.
        longest = max([shifts.max() / rules.stop_minutes, *map(len, earlier)])
        self._size = len(shifts), int(min(2 * longest, stations)) + 2
        self._start = empty_routes(*self._size)
        following = np.full(len(problem.roads.points), NOWHERE)
        for van, visits in enumerate(earlier):
            route = [visit.station for visit in visits]
            following[[vans.start[van], *route][:-1]] = route
            self._start.station[van, : len(route)] = route
            self._start.bikes[van, : len(route)] = [visit.bikes for visit in visits]
            self._start.summary["length"][van] = len(route)
        self._problem = problem._replace(earlier_next=following)

    def afresh(self) -> _Found:
        count = self._steps // (_STEPS_PER_STOP_AND_SEARCH * self._stops)
        count = min(max(count, 1), _MOST_SEARCHES)
        stages = list(map(Cooling._make, itertools.pairwise(_TEMPERATURES)))
        steps, seeds = self._steps // (count * len(stages)), itertools.count()
        leaders = [_Found(0.0, self._start)]
        for cooling in stages:
            found = [
                self._anneal(leaders[search % len(leaders)].routes, cooling, steps, next(seeds))
                for search in range(count)
            ]
            leaders = sorted(found, key=lambda each: -each.value)[: (count + 1) // 2]
        return leaders[0]

    def replan(self) -> _Found:
        kept = self._anneal(self._start, _REPLANNING[0], steps=0)
        steps = max(int(_REPLANNING_SHARE * self._steps), _FEWEST_STEPS // len(_REPLANNING))
        found = (self._anneal(kept.routes, cooling, steps) for cooling in _REPLANNING)
        best = max(found, key=lambda each: each.value)
        return best if best.value - kept.value > self._problem.rules.least_replan_gain else kept

    def _anneal(self, start: Routes, cooling: Cooling, steps: int, seed: int = 0) -> _Found:
        routes = Routes(start.station.copy(), start.bikes.copy(), start.summary.copy())
        best, scratch = empty_routes(*self._size), new_scratch(self._size[1])
        value = anneal(self._problem, routes, best, self._guide, scratch, cooling, steps, seed)
        return _Found(value, best)


def _steps(stops: int, vans: int, stations: int, most_steps: int) -> int:
    """More where there are more ways to share out the stops, and more stations to choose from."""
    wanted = min(550 * (vans * stops) ** 2, 1100 * stations * stops, most_steps)
    # A step takes longer on a long route, and in a city whose tables outgrow the CPU's cache.
    affordable = _MOST_WORK // max(stops // vans + stations // 150, 22)
    return max(min(wanted, affordable), _FEWEST_STEPS, _FEWEST_STEPS_PER_STOP * stops)


def _guide(problem: Problem, stops: int) -> Guide:
    potential = problem.stations.gain.max(axis=(1, 2)).clip(0)
    usual_gain = max(float(np.sort(potential)[-stops:].mean()), 0.01)
    worth = potential / usual_gain
    van_of, stop_of = np.zeros((2, len(potential)), np.int64)
    return Guide(
        neighbours=_neighbours(problem, worth),
        promising=np.repeat(np.arange(len(worth)), 1 + (10 * worth).astype(np.int64)),
        potential=potential,
        usual_gain=usual_gain,
        van_of=van_of,
        stop_of=stop_of,
    )


def _neighbours(problem: Problem, worth: Floats) -> Ints:
    """A station with more to gain counts as nearer. Any may still be worth its spare bikes."""
    roads, stations = problem.roads, len(worth)
    if len(roads.minutes):
        minutes = roads.minutes[:, :stations]
        near = np.broadcast_to(np.arange(stations), minutes.shape)
    else:
        ranks = np.arange(min(4 * _NEIGHBOURS, stations)) + 1
        minutes, near = KDTree(roads.points[:stations]).query(roads.points, k=ranks)
    remoteness = (minutes + problem.rules.stop_minutes) / np.sqrt(worth + 0.1)[near]
    remoteness[near == np.arange(len(near))[:, None]] = np.inf
    order = remoteness.argsort(axis=1, kind="stable")[:, :_NEIGHBOURS]
    return np.ascontiguousarray(np.take_along_axis(near, order, axis=1), np.int64)
