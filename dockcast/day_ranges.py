"""Ranges of partitions, and how work is cut into runs."""

from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from typing import NamedTuple, TypeVar

MOST_DAYS_PER_RUN = 31
_LONGEST_STEP = timedelta(days=MOST_DAYS_PER_RUN - 1)

Item = TypeVar("Item")


class DayRange(NamedTuple):
    """Both ends are included."""

    first: date
    last: date

    def overlaps(self, other: "DayRange") -> bool:
        return self.first <= other.last and other.first <= self.last

    def days(self) -> list[date]:
        return [self.first + timedelta(days=n) for n in range((self.last - self.first).days + 1)]

    def in_runs(self) -> Iterator["DayRange"]:
        """Newest first."""
        last = self.last
        while last >= self.first:
            first = max(self.first, last - _LONGEST_STEP)
            yield DayRange(first, last)
            last = first - timedelta(days=1)


def group_into_runs(filed: Mapping[Item, DayRange]) -> list[tuple[DayRange, list[Item]]]:
    """Few runs, newest first, such that each item's last day is in its run."""
    run_of_last_day: dict[date, date] = {}
    newest = date.max
    for last in sorted({days.last for days in filed.values()}, reverse=True):
        newest = newest if newest - last <= _LONGEST_STEP else last
        run_of_last_day[last] = newest
    runs: dict[date, list[Item]] = {last: [] for last in run_of_last_day.values()}
    for item, days in sorted(filed.items(), key=lambda entry: entry[1].last):
        runs[run_of_last_day[days.last]].append(item)
    return [
        (DayRange(max(min(filed[item].first for item in items), last - _LONGEST_STEP), last), items)
        for last, items in runs.items()
    ]
