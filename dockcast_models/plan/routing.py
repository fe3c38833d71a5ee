"""Choosing each van's stops: the city's question put to the solver."""

import sys
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime

import numpy as np
import polars as pl
from numpy.typing import NDArray

from dockcast.settings.fleet import Position
from dockcast.settings.plan import PlanSettings
from dockcast_models.plan.model import Tour
from dockcast_models.plan.progress import Progress, position_of
from dockcast_models.plan.queue import Floats, Ints
from dockcast_models.plan.solver.problem import NOWHERE, Problem, Rules, Stations, Vans
from dockcast_models.plan.solver.search import Visit, solve
from dockcast_models.plan.timetable import Timetable

# All in trips. A bike that is not there to take, or finds no dock, spoils the rest of the tour.
_SHORT_BIKE_COST = 0.3
_LEFTOVER_BIKE_COST = 0.25
# For each hop of an earlier tour that is given up.
_CHANGE_COST = 0.25
# More than the stops that a pinned one pushes out are likely to save.
_PIN_REWARD = 50.0


def route_vans(
    timetable: Timetable,
    vans: Sequence[Progress],
    at: datetime,
    pinned: Collection[str],
    excluded: Collection[str],
    most_steps: int = sys.maxsize,
) -> list[Tour]:
    """A tour for each van. The timetable's stations have `most_taken` and `most_left`."""
    free = {
        station_id: index
        for index, station_id in enumerate(timetable.stations["station_id"])
        if station_id not in excluded
    }
    kept = [_stop_driven_to(timetable, van, free) for van in vans]
    while True:
        starts = [
            van if visits else _setting_out(timetable, van, at)
            for van, visits in zip(vans, kept, strict=True)
        ]
        routes = _routes(timetable, starts, kept, free, pinned, most_steps)
        # The solver cannot change a kept stop, so bikes that it finds no place for are cut here.
        cut = [_without_surplus(timetable, *pair) for pair in zip(kept, routes, strict=True)]
        if cut == kept:
            break
        kept = cut
    return [
        # A van with nothing to do may already have set off for its depot.
        timetable.tour(start if route or van.is_driving else van, route)
        for van, start, route in zip(vans, starts, routes, strict=True)
    ]


def _stop_driven_to(timetable: Timetable, van: Progress, free: dict[str, int]) -> list[Visit]:
    """With as many of its bikes as still fit. Empty if the stop can no longer be made."""
    if not van.is_driving or (station := free.get(van.remaining[0].station_id)) is None:
        return []
    limits = timetable.stations.row(station, named=True)
    most_taken = min(limits["most_taken"], van.duty.van.size - van.load)
    bikes = max(-most_taken, min(van.remaining[0].bikes, limits["most_left"], van.load))
    visits = [Visit(station, bikes)]
    is_a_stop = abs(bikes) >= timetable.settings.fewest_bikes
    return visits if is_a_stop and timetable.fits_shift(van, visits) else []


def _without_surplus(timetable: Timetable, kept: list[Visit], route: list[Visit]) -> list[Visit]:
    """The kept stop, less the bikes that the route takes and never leaves."""
    surplus = -sum(visit.bikes for visit in route)
    if not kept or surplus <= 0:
        return kept
    taken = -kept[0].bikes - surplus
    return [Visit(kept[0].station, -taken)] if taken >= timetable.settings.fewest_bikes else []


def _setting_out(timetable: Timetable, van: Progress, at: datetime) -> Progress:
    """Free to go anywhere, from now. A van that was driving is part of the way to its stop."""
    if van.is_driving and van.leave_at < at:
        stop = van.remaining[0]
        share = (at - van.leave_at) / (stop.arrive_at - van.leave_at)
        place = Position(
            lat=van.place.lat + share * (stop.lat - van.place.lat),
            lon=van.place.lon + share * (stop.lon - van.place.lon),
        )
        if not timetable.travel.is_by_a_street(place):
            place = van.place if share < 0.5 else position_of(stop)
        van = replace(van, place=place, station_id=None)
    return replace(van, leave_at=max(van.leave_at, at))


def _routes(
    timetable: Timetable,
    vans: Sequence[Progress],
    kept: Sequence[Sequence[Visit]],
    free: dict[str, int],
    pinned: Collection[str],
    most_steps: int,
) -> list[list[Visit]]:
    """Each begins with the van's kept visit, if any."""
    spoken_for = {visit.station for visits in kept for visit in visits}
    free = {station_id: index for station_id, index in free.items() if index not in spoken_for}
    choices = list(free.values())
    choice = {station_id: index for index, station_id in enumerate(free)}
    # A late van's stops may since have been planned again, and the solver takes each only once.
    earlier = [
        [Visit(choice.pop(s.station_id), s.bikes) for s in van.remaining if s.station_id in choice]
        for van in vans
    ]
    found = solve(_problem(timetable, choices, vans, kept, pinned), earlier, most_steps)
    return [
        [*first, *(Visit(choices[each], bikes) for each, bikes in rest)]
        for first, rest in zip(kept, found, strict=True)
    ]


def _problem(
    timetable: Timetable,
    choices: list[int],
    vans: Sequence[Progress],
    kept: Sequence[Sequence[Visit]],
    pinned: Collection[str],
) -> Problem:
    """Each van starts after the visit that it keeps, if any."""
    settings, count = timetable.settings, len(vans)
    places, minutes, loads = [], [], []
    for van, visits in zip(vans, kept, strict=True):
        place, minute, load = van.place, timetable.minute_of(van.leave_at), van.load
        for station, bikes in visits:
            minute += timetable.travel.minutes(place, timetable.places[station])
            minute += timetable.stop_minutes(bikes)
            place, load = timetable.places[station], load - bikes
        places.append(place)
        minutes.append(minute)
        loads.append(load)
    start = len(choices) + np.arange(count)
    returns = [van.duty.van.returns_to_depot for van in vans]
    return Problem(
        _stations(timetable, choices, pinned),
        timetable.travel.roads(
            [timetable.places[each] for each in choices], [*places, *(van.depot for van in vans)]
        ),
        Vans(
            size=np.array([van.duty.van.size for van in vans]),
            load=np.array(loads),
            start=start,
            end=np.where(returns, start + count, NOWHERE),
            start_minute=np.array(minutes),
            end_minute=np.array([timetable.minute_of(van.duty.shift.end) for van in vans]),
        ),
        Rules(
            stop_minutes=settings.stop_minutes,
            bike_minutes=settings.bike_minutes,
            fewest_bikes=settings.fewest_bikes,
            stop_cost=settings.trips_per_move / 2,
            driving_minute_cost=settings.trips_per_km / settings.minutes_per_km,
            leftover_cost=_LEFTOVER_BIKE_COST,
            change_cost=_CHANGE_COST,
            least_replan_gain=settings.replan_gain_trips,
        ),
    )


def _stations(timetable: Timetable, choices: list[int], pinned: Collection[str]) -> Stations:
    settings, gains, stations = timetable.settings, timetable.gains, timetable.stations[choices]
    bikes = np.arange(-gains.reach, gains.reach + 1)
    weight = np.array([settings.priority.get(each, 1.0) for each in stations["station_id"]])
    gain = weight[:, None, None] * gains.saved[choices] - _SHORT_BIKE_COST * gains.short[choices]
    gain -= settings.trips_per_bike / 2 * np.abs(bikes)
    most_taken, most_left = (
        np.minimum(stations[limit].to_numpy(), gains.reach) for limit in ("most_taken", "most_left")
    )
    is_allowed = (bikes >= -most_taken[:, None]) & (bikes <= most_left[:, None])
    for index in stations.select(pl.col("station_id").is_in(list(pinned)).arg_true()).to_series():
        gain[index] += _pin_reward(gain[index].mean(axis=0), bikes, is_allowed[index], settings)
    # The search takes a station's largest gain for its promise, so none may be out of bounds.
    gain = np.ascontiguousarray(gain * is_allowed[:, None, :])
    return Stations(gain, gains.step_minutes, most_taken, most_left)


def _pin_reward(
    gain: Floats, bikes: Ints, is_allowed: NDArray[np.bool_], settings: PlanSettings
) -> Floats:
    """Earned bike by bike up to the smallest stop, in the direction that helps the station."""
    is_a_stop = is_allowed & (np.abs(bikes) >= settings.fewest_bikes)
    if not is_a_stop.any():
        return np.zeros(len(bikes))
    direction = np.sign(bikes[is_a_stop][gain[is_a_stop].argmax()])
    reward: Floats = _PIN_REWARD * np.minimum(direction * bikes / settings.fewest_bikes, 1)
    return reward
