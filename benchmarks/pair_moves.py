"""Van moves: greedily, the one that saves most trips for its effort, then the next."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from dockcast.settings.plan import PlanSettings
from dockcast_models.plan.queue import Floats, Ints, Stocks

EARTH_RADIUS_KM = 6371.0
# How many of its nearest possible partners each station in need is tried with.
PARTNERS = 24


class Haul(NamedTuple):
    source: int
    destination: int
    bikes: int
    distance_km: float
    trips_saved: float


def places_km(lat: Floats, lon: Floats) -> Floats:
    """Points in space. Across a city, the straight line between two is their distance."""
    lat, lon = np.radians(lat), np.radians(lon)
    unit: Floats = np.column_stack(
        [np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)]
    )
    return EARTH_RADIUS_KM * unit


def choose_hauls(
    stocks: Stocks,
    lost: Floats,
    bikes: Ints,
    places: Floats,
    usable: NDArray[np.bool_],
    settings: PlanSettings,
) -> list[Haul]:
    """The hauls worth making, most trips saved first.

    A station only gives or only gets, so any of them can be driven, in any order.
    """
    safe_low, safe_high = stocks.near_best(lost, settings.safe_margin_trips)
    spare = np.where(usable, bikes - safe_low, 0)
    room = np.where(usable, safe_high - bikes, 0)
    can_give, can_get = spare >= settings.fewest_bikes, room >= settings.fewest_bikes
    # A worthwhile haul owes at least half of its saving to one of its ends.
    in_need = stocks.at(lost, bikes) - stocks.least(lost) > settings.trips_per_move / 2
    best = stocks.best(lost)
    pairs = np.concatenate(
        [
            _nearest(places, can_give & in_need & (bikes > best), can_get, settings),
            _nearest(places, can_get & in_need & (bikes < best), can_give, settings)[:, ::-1],
        ]
    )
    source, destination = pairs[pairs[:, 0] != pairs[:, 1]].T
    distance = np.linalg.norm(places[source] - places[destination], axis=1)
    loads = np.arange(settings.fewest_bikes, settings.van_bikes + 1)
    cell = stocks.empty + bikes

    saved = np.zeros(len(source))
    load = np.zeros(len(source), dtype=np.int64)
    changed = np.arange(len(source))
    hauls: list[Haul] = []
    while len(source) and len(hauls) < settings.most_moves:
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
        haul = Haul(
            *(column[pair].item() for column in (source, destination, load, distance, saved))
        )
        hauls.append(haul)
        cell[haul.source] -= haul.bikes
        cell[haul.destination] += haul.bikes
        spare[haul.source] -= haul.bikes
        room[haul.destination] -= haul.bikes
        room[haul.source] = spare[haul.destination] = 0
        ends = haul.source, haul.destination
        changed = np.flatnonzero(np.isin(source, ends) | np.isin(destination, ends))
    return sorted(hauls, key=lambda haul: -haul.trips_saved)


def _nearest(
    places: Floats, seekers: NDArray[np.bool_], partners: NDArray[np.bool_], settings: PlanSettings
) -> Ints:
    """Rows of (seeker, partner), for each seeker's nearest partners within a van's reach."""
    distance, nearest = KDTree(places[partners]).query(
        places[seekers], k=PARTNERS, distance_upper_bound=settings.longest_move_km
    )
    seeker, rank = np.nonzero(np.isfinite(distance))
    return np.column_stack(
        [np.flatnonzero(seekers)[seeker], np.flatnonzero(partners)[nearest[seeker, rank]]]
    )
