"""From what trips and station lists say, the periods in which a station stayed the same."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

import polars as pl

from dockcast.trips.history import STATIONS

# Nearer than this is GPS noise.
_MOVED_M = 75
# Farther than this, the id now names another station.
_REUSED_M = 1000
_TRIPS_TO_BELIEVE_A_JUMP = 3

Place = tuple[float, float]


@dataclass(frozen=True)
class Report:
    day: date
    name: str | None = None
    place: Place | None = None
    capacity: int | None = None
    id_space: str | None = None
    # None for a station list, which is believed as it stands.
    trips: int | None = None


def station_periods(spells: pl.DataFrame, listed: pl.DataFrame) -> pl.DataFrame:
    sighted, in_lists = _reports(spells), _reports(listed)
    rows = [
        row
        for station in sorted(sighted.keys() | in_lists.keys())
        for row in _periods(station, _combined(sighted[station], in_lists[station]))
    ]
    return pl.DataFrame(rows, schema=STATIONS, orient="row")


def _reports(table: pl.DataFrame) -> dict[str, list[Report]]:
    reports = defaultdict(list)
    for row in table.drop_nulls("station_id").iter_rows(named=True):
        station, lat, lon = row.pop("station_id"), row.pop("lat"), row.pop("lon")
        reports[station].append(Report(place=None if None in (lat, lon) else (lat, lon), **row))
    return reports


def _combined(sighted: Sequence[Report], listed: Sequence[Report]) -> list[Report]:
    """Lists fill in only what trips never say, or their spellings would pass for renames."""
    if any(report.name for report in sighted):
        listed = [replace(report, name=None) for report in listed]
    if any(report.place for report in sighted):
        listed = [replace(report, place=None) for report in listed]
    return sorted([*listed, *sighted], key=lambda report: report.day)


def _periods(station: str, reports: Sequence[Report]) -> Iterator[tuple[object, ...]]:
    # What is first heard of a station is taken to have held from its beginning.
    name = next((r.name for r in reports if r.name), None)
    place = next((r.place for r in reports if r.place), None)
    capacity = next((r.capacity for r in reports if r.capacity is not None), None)
    id_space = next((r.id_space for r in reports if r.id_space), None)
    demand_since = reports[0].day
    states = {}
    for position, report in enumerate(reports):
        if place and report.place and _has_moved(place, name, reports, position):
            if _distance_m(place, report.place) > _REUSED_M:
                demand_since = report.day
            place = report.place
        if report.id_space and report.id_space != id_space:
            id_space, demand_since = report.id_space, report.day
        name = report.name or name
        capacity = capacity if report.capacity is None else report.capacity
        states[report.day] = (name, *(place or (None, None)), capacity, demand_since)
    changes: list[date] = []
    for day, state in states.items():
        if not changes or state != states[changes[-1]]:
            changes.append(day)
    for valid_from, valid_to in zip(changes, [*changes[1:], None], strict=True):
        *described, demand_since_then = states[valid_from]
        yield station, *described, valid_from, valid_to, demand_since_then


def _has_moved(place: Place, name: str | None, reports: Sequence[Report], position: int) -> bool:
    report = reports[position]
    if report.place is None or (distance_m := _distance_m(place, report.place)) < _MOVED_M:
        return False
    if report.trips is None or report.trips >= _TRIPS_TO_BELIEVE_A_JUMP or report.name != name:
        return True
    # One or two trips may just have had a bad fix: the next report decides.
    following = next((r.place for r in reports[position + 1 :] if r.place), None)
    if following is None:
        return distance_m <= _REUSED_M
    return _distance_m(report.place, following) < _MOVED_M


def _distance_m(one: Place, other: Place) -> float:
    east = (other[1] - one[1]) * math.cos(math.radians(one[0]))
    return 111_195 * math.hypot(other[0] - one[0], east)
