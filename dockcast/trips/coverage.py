"""Which days a set of trips covers. A few stray trips cover nothing, nor does part of a day."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from itertools import groupby
from statistics import median

# A day's trips in each of its 24 local clock hours.
TripsByHour = tuple[int, ...]

_COMPARED_DAYS = 14
_LEAST_WHOLE_DAYS = 3
_WEEK = timedelta(days=7)
_LONGEST_MEMORY = timedelta(days=28)
# Spill-over from a neighbouring day's file hugs midnight, so it has hardly any trips in these.
_MIDDAY = slice(10, 16)
# An hour with no more than this share of its day's trips holds only strays.
_EMPTY_HOUR_SHARE = 0.001
# A day is partial if a run of its empty hours usually holds this share of a day, and this many
# trips are missing from it: too many for chance.
_LEAST_MISSING_SHARE = 0.05
_LEAST_MISSING_TRIPS = 15


def days_covered_by_file(days: Mapping[date, TripsByHour]) -> list[date]:
    """The days of which a file holds more than strays. Another file may hold the rest of one."""
    usual = _day_of_median_trip([sum(hours) for hours in days.values()])
    return sorted(day for day, hours in days.items() if not _is_stray(hours, usual))


def days_covered_by_history(days: Mapping[date, TripsByHour]) -> list[date]:
    """Judge each day by the days before it, so that later trips cannot change the past.

    Only the first day of a history or a season has none, and is judged by the days after it.
    """
    ordered = sorted(days)
    totals = {day: sum(hours) for day, hours in days.items()}
    with_trips: list[date] = []
    covered: set[date] = set()
    for position, day in enumerate(ordered):
        if with_trips and day - with_trips[-1] <= _LONGEST_MEMORY:
            others = with_trips[-_COMPARED_DAYS:]
            usual = median(totals[other] for other in others)
            # Once hardly any day is whole, the system has new opening hours.
            whole = [other for other in others if other in covered]
            others = whole if len(whole) >= min(_LEAST_WHOLE_DAYS, len(others)) else others
        else:
            following = ordered[position : position + _COMPARED_DAYS]
            usual = _day_of_median_trip([totals[other] for other in following])
            others = [other for other in following[1:] if not _is_stray(days[other], usual)]
        if not _is_stray(days[day], usual):
            with_trips.append(day)
            is_whole = not _is_partial(
                days[day], [(days[other], totals[other]) for other in others]
            )
            if is_whole or _is_weekly_habit(day, days, covered):
                covered.add(day)
    return sorted(covered)


def days_by_clock_hour(counts: Sequence[tuple[date, int, int]]) -> dict[date, TripsByHour]:
    """From rows of day, clock hour and trips."""
    days: dict[date, list[int]] = {}
    for day, hour, trips in sorted(counts):
        days.setdefault(day, [0] * 24)[hour] += trips
    return {day: tuple(hours) for day, hours in days.items()}


def _is_stray(hours: TripsByHour, usual: float) -> bool:
    trips = sum(hours)
    share = trips / usual
    is_handful = trips < 10 and share < 0.2
    is_night_sliver = usual >= 50 and share < 0.5 and sum(hours[_MIDDAY]) < 0.1 * trips
    return share < 0.02 or is_handful or is_night_sliver


def _is_partial(hours: TripsByHour, others: Sequence[tuple[TripsByHour, int]]) -> bool:
    """Bad weather thins a day out, while a missing or cut file empties a stretch of its hours."""
    trips = sum(hours)
    for is_empty, run in groupby(range(24), lambda hour: hours[hour] <= _EMPTY_HOUR_SHARE * trips):
        if not (is_empty and others):
            continue
        empty = list(run)
        gap = slice(empty[0], empty[-1] + 1)
        shares = sorted(sum(other[gap]) / total for other, total in others)
        # Near the lowest, so that a Sunday's late start is judged by other Sundays.
        usual_share = shares[len(shares) // 5]
        # From this day's own level, as a quiet day is expected to have more empty hours.
        missing = trips * usual_share / max(1 - usual_share, 0.01) - sum(hours[gap])
        if usual_share >= _LEAST_MISSING_SHARE and missing >= _LEAST_MISSING_TRIPS:
            return True
    return False


def _is_weekly_habit(day: date, days: Mapping[date, TripsByHour], covered: set[date]) -> bool:
    """Such as a late start on Sundays: a week ago had the same gap, and a day since has not."""
    last_week = days.get(day - _WEEK)
    if last_week is None or _is_stray(last_week, sum(days[day])):
        return False
    has_whole_day_since = any(day - timedelta(days=n) in covered for n in range(1, 7))
    has_same_gap = not _is_partial(days[day], [(last_week, sum(last_week))])
    return has_same_gap and has_whole_day_since


def _day_of_median_trip(totals: Sequence[int]) -> float:
    """A usual day's trips. Weighting by trips keeps many stray days from counting as usual."""
    remaining = sum(totals) / 2
    for total in sorted(totals):
        remaining -= total
        if remaining <= 0:
            return total
    return 0
