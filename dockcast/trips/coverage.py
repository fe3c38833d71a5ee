"""Which days a set of trips covers. A few stray trips cover nothing."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from statistics import median
from typing import NamedTuple

MIDDAY_HOURS = range(10, 16)
_COMPARED_DAYS = 14
_LONGEST_MEMORY = timedelta(days=28)


class DayTotal(NamedTuple):
    trips: int
    # Spill-over from a neighbouring day's file hugs midnight, so it has hardly any of these.
    midday_trips: int


def days_covered_by_file(totals: Mapping[date, DayTotal]) -> list[date]:
    usual = _day_of_median_trip(list(totals.values()))
    return sorted(day for day, total in totals.items() if not _is_stray(total, usual))


def days_covered_by_history(totals: Mapping[date, DayTotal]) -> list[date]:
    """Judge each day by the covered days before it, so that later trips cannot change the past.

    Only the first day of a history or a season has none, and is judged by the days after it.
    """
    days = sorted(totals)
    covered: list[date] = []
    for position, day in enumerate(days):
        if covered and day - covered[-1] <= _LONGEST_MEMORY:
            usual = median(totals[earlier].trips for earlier in covered[-_COMPARED_DAYS:])
        else:
            following = days[position : position + _COMPARED_DAYS]
            usual = _day_of_median_trip([totals[later] for later in following])
        if not _is_stray(totals[day], usual):
            covered.append(day)
    return covered


def _is_stray(total: DayTotal, usual: float) -> bool:
    share = total.trips / usual
    is_handful = total.trips < 10 and share < 0.2 and total.midday_trips < 3
    is_night_sliver = usual >= 50 and share < 0.5 and total.midday_trips < 0.1 * total.trips
    return share < 0.02 or is_handful or is_night_sliver


def _day_of_median_trip(totals: Sequence[DayTotal]) -> float:
    """A usual day's trips. Weighting by trips keeps many stray days from counting as usual."""
    remaining = sum(total.trips for total in totals) / 2
    for total in sorted(totals):
        remaining -= total.trips
        if remaining <= 0:
            return total.trips
    return 0
