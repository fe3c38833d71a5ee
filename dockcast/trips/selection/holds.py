"""Whether a delivery looks too wrong to serve without a person's word.

A hold is for a break with what is usual, not for an operator's habits.
"""

from bisect import bisect, insort
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from statistics import median
from typing import NamedTuple

from dockcast.geo import distance_m
from dockcast.mappings.model import Mapping
from dockcast.trips.landing.gated import Gated
from dockcast.trips.landing.verdict import Hold

_LEAST_ROWS = 100
_FILES_COMPARED = 15
_NEAR = timedelta(days=60)
_ANOTHER_CITY_M = 100_000
_DAYS_TO_KNOW_THE_STATIONS = 7


class _Earlier(NamedTuple):
    first_day: date
    number: int
    gated: Gated


class Habits:
    """What is usual: the sizeable files so far, held ones too, but for those of another city."""

    def __init__(self) -> None:
        self._files: list[_Earlier] = []

    def add(self, number: int, gated: Gated, holds: Sequence[Hold]) -> None:
        is_ours = all(hold.cause != "another city" for hold in holds)
        if is_ours and gated.rows_read >= _LEAST_ROWS and gated.covered_days:
            insort(self._files, _Earlier(gated.covered_days[0], number, gated))

    def near(self, gated: Gated) -> list[Gated]:
        """The files nearest in date. One with no readable date is taken to be the newest."""
        if not gated.covered_days:
            return [file.gated for file in self._files[-_FILES_COMPARED:]]
        first, last = gated.covered_days[0], gated.covered_days[-1]

        def gap(file: _Earlier) -> timedelta:
            return max(file.first_day - last, first - file.gated.covered_days[-1], timedelta(0))

        at = bisect(self._files, first, key=lambda file: file.first_day)
        around = sorted(self._files[max(at - _FILES_COMPARED, 0) : at + _FILES_COMPARED], key=gap)
        return [file.gated for file in around[:_FILES_COMPARED] if gap(file) <= _NEAR]


def holds(mapping: Mapping, gated: Gated, near: Sequence[Gated]) -> Iterator[Hold]:
    """The holds that a file earns by itself. `corrections` has those for a clash with another."""
    # A closed winter's few test rides say nothing about the season.
    alike = [other for other in near if other.rows_per_day >= gated.rows_per_day / 10]
    if finding := _far_away(mapping, gated, near) or _unknown_stations(gated, near):
        yield Hold(cause="another city", finding=f"it seems to be another city's: {finding}")
    if gated.is_cut_unsorted:
        finding = "it stops in the middle of a row, and any of its days may lack trips"
        yield Hold(cause="cut short", finding=finding)
    if finding := _too_corrupt(gated, alike):
        yield Hold(cause="corrupt", finding=finding)
    if finding := _lacks_ends(gated, alike):
        yield Hold(cause="no ends", finding=finding)
    if finding := _mostly_repeats(gated, alike):
        yield Hold(cause="repeats", finding=finding)
    # One day can be shared by the layout that ends on it and the one that begins.
    if gated.days_in_two_layouts >= min(2, len(gated.covered_days) or 1):
        finding = (
            f"it holds {gated.days_in_two_layouts:,} day(s) in two layouts, which would count "
            "twice. The mapping's `ignored_members` can leave one out"
        )
        yield Hold(cause="two layouts", finding=finding)


def size_warning(gated: Gated, near: Sequence[Gated]) -> str | None:
    """Compares rows per covered day, so that daily and monthly files can be mixed."""
    if not near or not gated.parts:
        return None
    usual = median(other.rows_per_day for other in near)
    if gated.rows_per_day >= usual / 5:
        return None
    return f"{gated.rows_per_day:,.0f} rows a day, where {usual:,.0f} are usual"


def _far_away(mapping: Mapping, gated: Gated, near: Sequence[Gated]) -> str | None:
    known = [place for place in (mapping.centre, *(g.median_place for g in near)) if place]
    if not gated.median_place or not known:
        return None
    nearest_m = distance_m(*gated.median_place, *zip(*known, strict=True)).min()
    if nearest_m <= _ANOTHER_CITY_M:
        return None
    return f"its trips start {nearest_m / 1000:,.0f} km from {mapping.city}"


def _unknown_stations(gated: Gated, near: Sequence[Gated]) -> str | None:
    """For files without coordinates, and for the system across the river."""
    if gated.rows_read < _LEAST_ROWS or not (busiest := set(gated.busiest_stations)):
        return None
    known = [other for other in near if other.busiest_stations and other.layouts == gated.layouts]
    if any(busiest.intersection(other.busiest_stations) for other in known):
        return None
    if len({day for other in known for day in other.covered_days}) < _DAYS_TO_KNOW_THE_STATIONS:
        return None
    return "none of its busiest stations is a busy one in the files around it"


def _too_corrupt(gated: Gated, alike: Sequence[Gated]) -> str | None:
    share = gated.corrupt_share
    if gated.rows_read < _LEAST_ROWS or share <= 0.05:
        return None
    finding = f"{share:.0%} of its {gated.rows_read:,} rows are corrupt"
    if share > 0.5:
        return finding
    if alike:
        usual = median(other.corrupt_share for other in alike)
        if share > min(5 * usual, usual + 0.15):
            return f"{finding}, where {usual:.1%} is usual"
    return None


def _lacks_ends(gated: Gated, alike: Sequence[Gated]) -> str | None:
    if gated.rows_read < _LEAST_ROWS:
        return None
    share = gated.rides_without_end / gated.rows_read
    shares = [other.rides_without_end / other.rows_read for other in alike]
    limit = median(shares) + 0.2 if shares else 0.5
    return f"{share:.0%} of its rides have no end" if share > limit else None


def _mostly_repeats(gated: Gated, alike: Sequence[Gated]) -> str | None:
    if gated.rows_read < _LEAST_ROWS or gated.repeated_share <= 0.5:
        return None
    if alike and median(other.repeated_share for other in alike) > 0.25:
        return None
    return f"{gated.repeated_share:.0%} of its trips repeat one of its own"
