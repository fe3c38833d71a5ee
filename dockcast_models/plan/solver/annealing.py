"""Simulated annealing over the routes' orders, each with its best loads."""

from typing import NamedTuple

import numpy as np

from dockcast_models.plan.solver.changes import Guide, propose
from dockcast_models.plan.solver.compiling import compiled, entry_point
from dockcast_models.plan.solver.loads import IMPOSSIBLE, TINY, load_route, time_route
from dockcast_models.plan.solver.problem import NOWHERE, Problem
from dockcast_models.plan.solver.routes import Routes, Scratch, copy_route

# How far a draft may beat its quick estimate, in usual gains of a stop.
_SURPRISE = 0.3


class Cooling(NamedTuple):
    """The first and last temperature, in usual gains of a stop."""

    hot: float
    cold: float


@entry_point
def anneal(
    problem: Problem,
    routes: Routes,
    best: Routes,
    guide: Guide,
    scratch: Scratch,
    cooling: Cooling,
    steps: int,
    seed: int,
) -> float:
    """Make `routes` drivable and search on from them. Fills `best`, and returns its value."""
    np.random.seed(seed)
    vans = len(problem.vans.size)
    for station in range(len(guide.van_of)):
        guide.van_of[station] = NOWHERE
    value = 0.0
    for van in range(vans):
        while load_route(problem, routes, van, scratch, IMPOSSIBLE, False) == IMPOSSIBLE:
            routes.summary[van].length -= 1
        _note_stops(routes, guide, van, van)
        value += routes.summary[van].value
    best_value, temperature = IMPOSSIBLE, cooling.hot * guide.usual_gain
    factor = (cooling.cold / cooling.hot) ** (1 / max(steps, 1))
    for step in range(steps + 1):
        # Copying the whole fleet after every gain would take time by the square of its size.
        if step % vans == 0 and value > best_value + TINY:
            best_value = value
            for van in range(vans):
                copy_route(routes, van, best, van)
        temperature *= factor
        drafts = propose(problem, routes, guide)
        least_gain = temperature * np.log(1 - np.random.random())
        if drafts and _hoped_gain(problem, routes, guide, scratch, drafts) >= least_gain:
            gain = _gain(problem, routes, scratch, drafts, least_gain)
            if gain >= least_gain:
                _adopt(routes, guide, vans, drafts)
                value += gain
    return best_value


@compiled
def _hoped_gain(
    problem: Problem, routes: Routes, guide: Guide, scratch: Scratch, drafts: int
) -> float:
    """A quick, generous estimate, which spares hopeless drafts the choosing of their loads."""
    vans, gain = len(problem.vans.size), _SURPRISE * guide.usual_gain
    for draft in range(vans, vans + drafts):
        time_route(problem, routes, draft, scratch)
        new = routes.summary[draft]
        old = routes.summary[new.van]
        gain -= (new.minutes - old.minutes) * old.time_price / max(problem.rules.bike_minutes, TINY)
        for stop in range(new.length):
            station = routes.station[draft, stop]
            if guide.van_of[station] == NOWHERE:
                gain += guide.potential[station]
    return gain


@compiled
def _gain(
    problem: Problem, routes: Routes, scratch: Scratch, drafts: int, least_gain: float
) -> float:
    vans, gain = len(problem.vans.size), 0.0
    for draft in range(vans, vans + drafts):
        before = routes.summary[draft].value
        is_last = draft == vans + drafts - 1
        floor = before + least_gain - gain if is_last else IMPOSSIBLE
        gain += load_route(problem, routes, draft, scratch, floor, True) - before
        if gain == IMPOSSIBLE:
            break
    return gain


@compiled
def _adopt(routes: Routes, guide: Guide, vans: int, drafts: int) -> None:
    for draft in range(vans, vans + drafts):
        _note_stops(routes, guide, routes.summary[draft].van, NOWHERE)
    for draft in range(vans, vans + drafts):
        van = routes.summary[draft].van
        copy_route(routes, draft, routes, van)
        _note_stops(routes, guide, van, van)


@compiled
def _note_stops(routes: Routes, guide: Guide, van: int, visitor: int) -> None:
    for stop in range(routes.summary[van].length):
        guide.van_of[routes.station[van, stop]] = visitor
        guide.stop_of[routes.station[van, stop]] = stop
