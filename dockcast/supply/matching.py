"""Finding a feed's stations among those of the trips: by id, or else by name and place."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher

import numpy as np
from numpy.typing import NDArray

from dockcast.geo import points_m
from dockcast.supply.gbfs import Station
from dockcast.supply.names import plain_name

# `name`, `lat` and `lon` by station id, as far as they are known.
Stations = Mapping[str, Station]

# Stations with the same name are one if they are this close, as docks get moved along a street.
_NEAR_M = 250
# Whatever their names, they are one if they are this close and no other station is near.
_SAME_SPOT_M = 25
_ALONE_WITHIN_M = 100
# Enough to confirm an equal id, but never to match by: neighbours' names are often this alike.
_LIKE_NAMES = 0.8
_NEIGHBOURS = 8


def match_stations(
    feed: Stations, declared: Mapping[str, str | None], trips: Stations
) -> dict[str, str | None]:
    """Each feed station's id in the trips, where that differs from the one that it declares.

    None means that its declared id is another station's. Earlier `trips` stations win ties.
    """
    same_id = {key: known for key in feed if (known := declared[key]) and known in trips}
    agreed = {key for key, known in same_id.items() if _may_be_one(feed[key], trips[known])}
    taken = {same_id[key] for key in agreed}
    unsettled = {key: station for key, station in feed.items() if key not in agreed}
    found: dict[str, str | None] = {}
    for *_, key, known in sorted(_candidates(unsettled, trips)):
        if key not in found and known not in taken:
            found[key] = known
            taken.add(known)
    # Where the feed has a numbering of its own, an equal id is a coincidence.
    has_own_numbers = len(found) > len(agreed)
    for key in same_id.keys() - agreed - found.keys():
        if has_own_numbers or same_id[key] in taken:
            found[key] = None
    return found


def _may_be_one(station: Station, known: Station) -> bool:
    if _has_place(station) and _has_place(known):
        here, there = _points({"here": station, "there": known})
        apart_m = np.linalg.norm(here - there)
        return bool(apart_m <= _ALONE_WITHIN_M or _are_named_alike(station, known))
    return not (_name(station) and _name(known)) or _are_named_alike(station, known)


def _candidates(feed: Stations, trips: Stations) -> Iterator[tuple[bool, int, int, str, str]]:
    """Pairs that may be one station. They sort best first."""
    rank = {known: position for position, known in enumerate(trips)}
    for key, near in _neighbours(feed, trips):
        is_alone = sum(apart_m <= _ALONE_WITHIN_M for _, apart_m in near) == 1
        for known, apart_m in near:
            is_namesake = _name(feed[key]) == _name(trips[known]) != ""
            if is_namesake or (is_alone and apart_m <= _SAME_SPOT_M):
                spots = int(apart_m // _SAME_SPOT_M)
                yield not is_namesake, spots, rank[known], key, known
    # Without a place to compare, only a name that no other station has will do.
    by_name = defaultdict(list)
    for known, station in trips.items():
        by_name[_name(station)].append(known)
    for key, station in feed.items():
        if (name := _name(station)) and len(namesakes := by_name.get(name, [])) == 1:
            (known,) = namesakes
            if not (_has_place(station) and _has_place(trips[known])):
                yield False, _NEAR_M, rank[known], key, known


def _neighbours(feed: Stations, trips: Stations) -> Iterator[tuple[str, list[tuple[str, float]]]]:
    ours, theirs = ({k: s for k, s in each.items() if _has_place(s)} for each in (feed, trips))
    if not (ours and theirs):
        return
    from scipy.spatial import KDTree

    ids = list(theirs)
    nearest = KDTree(_points(theirs)).query(
        _points(ours), _NEIGHBOURS, distance_upper_bound=_NEAR_M
    )
    for key, metres, places in zip(ours, *(each.tolist() for each in nearest), strict=True):
        yield key, [(ids[at], m) for at, m in zip(places, metres, strict=True) if m <= _NEAR_M]


def _points(stations: Stations) -> NDArray[np.float64]:
    return points_m(*([each[axis] for each in stations.values()] for axis in ("lat", "lon")))


def _has_place(station: Station) -> bool:
    return station.get("lat") is not None and station.get("lon") is not None


def _are_named_alike(one: Station, other: Station) -> bool:
    name, other_name = _name(one), _name(other)
    # "W 52 St" and "W 53 St" are spelled alike, and are different streets.
    if not (name and other_name) or re.findall(r"\d+", name) != re.findall(r"\d+", other_name):
        return False
    return name == other_name or SequenceMatcher(None, name, other_name).ratio() >= _LIKE_NAMES


def _name(station: Station) -> str:
    return plain_name(station.get("name") or "")
