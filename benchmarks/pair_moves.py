"""The yardstick for tours: ranked moves between pairs of stations, as version 0.1 planned them."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from dockcast.geo import points_m
from dockcast.settings.plan import PlanSettings
from dockcast_models.plan.demand import HourlyDemand
from dockcast_models.plan.fleet import Fleet
from dockcast_models.plan.model import Tour
from dockcast_models.plan.outlook import outlook_at_rush, outlook_now
from dockcast_models.plan.periods import Period, next_rush
from dockcast_models.plan.progress import Progress
from dockcast_models.plan.queue import Floats, Ints, Stocks
from dockcast_models.plan.solver.search import Visit
from dockcast_models.plan.timetable import Timetable
from dockcast_models.plan.tours import Router
from dockcast_models.plan.whatif.scenario import Scenario

MOST_MOVES = 50
LONGEST_MOVE_KM = 5
# How many of its nearest possible partners each station in need is tried with.
PARTNERS = 24


class Pair(NamedTuple):
    source: int
    destination: int
    bikes: int
    distance_km: float
    trips_saved: float


def pair_router(scenario: Scenario, fleet: Fleet) -> Router:
    """Moves are valued as if made now, up to the end of the next rush."""

    def route(
        timetable: Timetable, vans: Sequence[Progress], at: datetime, *_: object
    ) -> list[Tour]:
        stations, rush = timetable.stations, next_rush(fleet.rushes, fleet.zone, at)
        forecast = scenario.forecast_on(scenario.calendar.day_of(at))
        demand = HourlyDemand.of(forecast, stations["station_id"])
        stocks = Stocks(stations["capacity"].to_numpy())
        at_rush = outlook_at_rush(stocks, demand.during(rush))
        lost = outlook_now(stocks, demand.during(Period(at, rush.start)), at_rush).lost
        places = points_m(stations["lat"].to_numpy(), stations["lon"].to_numpy()) / 1000
        pairs = choose_pairs(stocks, lost, stations["bikes"].to_numpy(), places, timetable.settings)
        return drive_in_rank_order(timetable, vans, pairs)

    return route


def drive_in_rank_order(
    timetable: Timetable, vans: Sequence[Progress], pairs: list[Pair]
) -> list[Tour]:
    """Each move goes to the van with the fewest so far that has time for it, or else to none."""
    routes: list[list[Visit]] = [[] for _ in vans]
    for pair in pairs:
        for van, route in sorted(zip(vans, routes, strict=True), key=lambda each: len(each[1])):
            # Bikes left over from an earlier shift are used up first.
            taken = max(pair.bikes - van.load + sum(visit.bikes for visit in route), 0)
            visits = [Visit(pair.source, -taken)] * bool(taken)
            visits.append(Visit(pair.destination, pair.bikes))
            if timetable.fits_shift(van, [*route, *visits]):
                route += visits
                break
    return list(map(timetable.tour, vans, routes))


def choose_pairs(
    stocks: Stocks,
    lost: Floats,
    bikes: Ints,
    places: Floats,
    settings: PlanSettings,
) -> list[Pair]:
    """The moves worth making, most trips saved first.

    A station only gives or only gets, so any of them can be driven, in any order.
    """
    safe_low, safe_high = stocks.near_best(lost, settings.safe_margin_trips)
    spare = bikes - safe_low
    room = safe_high - bikes
    can_give, can_get = spare >= settings.fewest_bikes, room >= settings.fewest_bikes
    # A worthwhile move owes at least half of its saving to one of its ends.
    in_need = stocks.at(lost, bikes) - stocks.least(lost) > settings.trips_per_move / 2
    best = stocks.best(lost)
    pairs = np.concatenate(
        [
            _nearest(places, can_give & in_need & (bikes > best), can_get),
            _nearest(places, can_get & in_need & (bikes < best), can_give)[:, ::-1],
        ]
    )
    source, destination = pairs[pairs[:, 0] != pairs[:, 1]].T
    distance = np.linalg.norm(places[source] - places[destination], axis=1)
    loads = np.arange(settings.fewest_bikes, settings.van_bikes + 1)
    cell = stocks.empty + bikes

    saved = np.zeros(len(source))
    load = np.zeros(len(source), dtype=np.int64)
    changed = np.arange(len(source))
    chosen: list[Pair] = []
    while len(source) and len(chosen) < MOST_MOVES:
        giver, getter = source[changed, None], destination[changed, None]
        after = lost.take(cell[giver] - loads, mode="clip")
        after += lost.take(cell[getter] + loads, mode="clip")
        fits = loads <= np.minimum(spare[giver], room[getter])
        saving = np.where(fits, lost[cell[giver]] + lost[cell[getter]] - after, -np.inf)
        choice = (saving - settings.trips_per_bike * loads).argmax(axis=1)
        load[changed], saved[changed] = loads[choice], saving[np.arange(len(changed)), choice]
        worth = saved - settings.trips_per_bike * load - settings.trips_per_km * distance

        pair = worth.argmax()
        if worth[pair] <= settings.trips_per_move:
            break
        move = Pair(
            *(column[pair].item() for column in (source, destination, load, distance, saved))
        )
        chosen.append(move)
        cell[move.source] -= move.bikes
        cell[move.destination] += move.bikes
        spare[move.source] -= move.bikes
        room[move.destination] -= move.bikes
        room[move.source] = spare[move.destination] = 0
        ends = move.source, move.destination
        changed = np.flatnonzero(np.isin(source, ends) | np.isin(destination, ends))
    return sorted(chosen, key=lambda move: -move.trips_saved)


def _nearest(places: Floats, seekers: NDArray[np.bool_], partners: NDArray[np.bool_]) -> Ints:
    """Rows of (seeker, partner), for each seeker's nearest partners within a van's reach."""
    distance, nearest = KDTree(places[partners]).query(
        places[seekers], k=PARTNERS, distance_upper_bound=LONGEST_MOVE_KM
    )
    seeker, rank = np.nonzero(np.isfinite(distance))
    return np.column_stack(
        [np.flatnonzero(seekers)[seeker], np.flatnonzero(partners)[nearest[seeker, rank]]]
    )
