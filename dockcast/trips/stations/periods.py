"""From what trips and station lists say, the periods in which a station stayed the same."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

import polars as pl

from dockcast.geo import distance_m
from dockcast.trips.history import STATIONS

# Nearer than this is GPS noise.
MOVED_M = 75
# Farther than this, the id now names another station.
_REUSED_M = 1000
_TRIPS_TO_BELIEVE_A_JUMP = 3

Place = tuple[float, float]


@dataclass(frozen=True)
class Observation:
    day: date
    name: str | None = None
    place: Place | None = None
    capacity: int | None = None
    id_space: str | None = None
    # None for a station list, which is believed as it stands.
    trips: int | None = None


def station_periods(from_trips: pl.DataFrame, listed: pl.DataFrame) -> pl.DataFrame:
    in_trips, in_lists = _observations(from_trips), _observations(listed)
    rows = [
        row
        for station in sorted(in_trips.keys() | in_lists.keys())
        for row in _periods(station, _combined(in_trips[station], in_lists[station]))
    ]
    return pl.DataFrame(rows, schema=STATIONS, orient="row")


def _observations(table: pl.DataFrame) -> dict[str, list[Observation]]:
    observations = defaultdict(list)
    for row in table.drop_nulls("station_id").iter_rows(named=True):
        station, lat, lon = row.pop("station_id"), row.pop("lat"), row.pop("lon")
        observations[station].append(
            Observation(place=None if None in (lat, lon) else (lat, lon), **row)
        )
    return observations


def _combined(in_trips: Sequence[Observation], listed: Sequence[Observation]) -> list[Observation]:
    """Lists fill in only what trips never say, or their spellings would pass for renames."""
    if any(seen.name for seen in in_trips):
        listed = [replace(seen, name=None) for seen in listed]
    if any(seen.place for seen in in_trips):
        listed = [replace(seen, place=None) for seen in listed]
    return sorted([*listed, *in_trips], key=lambda seen: seen.day)


def _periods(station: str, observations: Sequence[Observation]) -> Iterator[tuple[object, ...]]:
    # What is first heard of a station is taken to have held from its beginning.
    name = next((r.name for r in observations if r.name), None)
    place = next((r.place for r in observations if r.place), None)
    capacity = next((r.capacity for r in observations if r.capacity is not None), None)
    id_space = next((r.id_space for r in observations if r.id_space), None)
    demand_since = observations[0].day
    states = {}
    for position, seen in enumerate(observations):
        if place and seen.place and _has_moved(place, name, observations, position):
            if distance_m(*place, *seen.place) > _REUSED_M:
                demand_since = seen.day
            place = seen.place
        if seen.id_space and seen.id_space != id_space:
            id_space, demand_since = seen.id_space, seen.day
        name = seen.name or name
        capacity = capacity if seen.capacity is None else seen.capacity
        states[seen.day] = (name, *(place or (None, None)), capacity, demand_since)
    changes: list[date] = []
    for day, state in states.items():
        if not changes or state != states[changes[-1]]:
            changes.append(day)
    for valid_from, valid_to in zip(changes, [*changes[1:], None], strict=True):
        *described, demand_since_then = states[valid_from]
        yield station, *described, valid_from, valid_to, demand_since_then


def _has_moved(
    place: Place, name: str | None, observations: Sequence[Observation], position: int
) -> bool:
    seen = observations[position]
    if seen.place is None or seen.place == place:
        return False
    if (shift_m := distance_m(*place, *seen.place)) < MOVED_M:
        return False
    if seen.trips is None or seen.trips >= _TRIPS_TO_BELIEVE_A_JUMP or seen.name != name:
        return True
    # One or two trips may just have had a bad fix: the next observation decides.
    following = next((r.place for r in observations[position + 1 :] if r.place), None)
    if following is None:
        return bool(shift_m <= _REUSED_M)
    return bool(distance_m(*seen.place, *following) < MOVED_M)
