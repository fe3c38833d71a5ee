"""Dates in any spelling of one stated order, and the refusal of files in the other order."""

import re
from collections import Counter
from datetime import date, timedelta
from functools import lru_cache

from dockcast.errors import UnreadableFileError
from dockcast.mappings.file_days import Days
from dockcast.mappings.months import MONTH_NAMES

SPREADSHEET_DAY_ZERO = date(1899, 12, 30)
# 1954 to 2119. Other five-digit numbers are ids.
SPREADSHEET_DAYS = range(20_000, 80_000)
_WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,]* ", re.IGNORECASE)
_TOKEN = re.compile(r"\d+|[a-z]+")
_FILLER = {"st", "nd", "rd", "th", "de", "of", "at"}
# Files are named for a download day, or hold trips that began before their period.
_NAME_SLACK = timedelta(days=3)
_ENOUGH_TO_JUDGE_BY_SPAN = 200


@lru_cache(maxsize=1 << 14)
def both_orders(text: str) -> tuple[date | None, date | None]:
    """The date if the day comes first, and if the month does."""
    plain = _WEEKDAY.sub("", text.strip()).lower()
    if len(plain) > 40 or plain.startswith("-"):
        return None, None
    tokens = [token for token in _TOKEN.findall(plain) if token not in _FILLER]
    numbers = [token for token in tokens if token.isdecimal()]
    months = [MONTH_NAMES.get(token, 0) for token in tokens if not token.isdecimal()]
    match numbers, months:
        case [serial], [] if len(serial) == 5 and int(serial) in SPREADSHEET_DAYS:
            only = SPREADSHEET_DAY_ZERO + timedelta(days=int(serial))
            return only, only
        case [packed], [] if len(packed) == 8:
            return _either_way(packed[:4], packed[4:6], packed[6:])
        case [year, day], [month] if len(year) == 4:
            return _either_way(year, str(month), day)
        case [day, year], [month]:
            return _either_way(year, str(month), day)
        case [year, second, third], [] if len(year) == 4:
            return _either_way(year, second, third)
        case [first, second, year], []:
            return _date(year, second, first), _date(year, first, second)
    return None, None


def _either_way(year: str, month: str, day: str) -> tuple[date | None, date | None]:
    only = _date(year, month, day)
    return only, only


def _date(year: str, month: str, day: str) -> date | None:
    if len(year) not in (2, 4) or len(month) > 2 or len(day) > 2:
        return None
    try:
        found = date(int(year) + (2000 if len(year) == 2 else 0), int(month), int(day))
    except ValueError:
        return None
    # Zone rules and arithmetic fail at the ends of the calendar.
    return found if 1000 < found.year < 9000 else None


class DateOrder:
    """Reads one table's dates, and weighs the evidence that they are in the other order."""

    def __init__(self, day_first: bool, named_days: Days | None) -> None:
        self._day_first = day_first
        self._named_days = named_days
        # Rows by date, for the dates whose meaning depends on the order.
        self._rows: Counter[str] = Counter()
        self._unambiguous: set[date] = set()

    def _both(self, text: str) -> tuple[date | None, date | None]:
        day_first, month_first = both_orders(text)
        return (day_first, month_first) if self._day_first else (month_first, day_first)

    def read(self, text: str) -> date | None:
        stated, other = self._both(text)
        if stated and stated == other:
            self._unambiguous.add(stated)
        return stated

    def count(self, text: str, rows: int) -> None:
        stated, other = self._both(text)
        if stated != other:
            self._rows[text] += rows

    def require_stated_order(self) -> None:
        """Refuse the table if its dates show that they are in the other order."""
        # Rows by date: valid only in the stated order, only in the other, or in both.
        only_stated, only_other = Counter[str](), Counter[str]()
        ambiguous: list[tuple[date, date, int]] = []
        for text, rows in self._rows.items():
            stated, other = self._both(text)
            if stated and other:
                ambiguous.append((stated, other, rows))
            else:
                (only_stated if stated else only_other)[text] = rows
        # A few such dates among many sound ones are bad rows, not another order.
        if only_other.total() > min(only_stated.total(), max(10, self._rows.total() // 100)):
            raise self._refusal(f"{min(only_other).strip()!r} is not a date in that order")
        if (
            only_stated
            and not ambiguous
            and self._is_half_converted([*filter(None, map(self.read, only_stated))])
        ):
            raise UnreadableFileError(
                "a spreadsheet has swapped day and month in the dates up to the 12th, and left "
                "the others as text. Deliver the file as it was before the spreadsheet opened it, "
                "or set `half_swapped_dates: true` in its layout."
            )
        if ambiguous and not only_stated and (reason := self._looks_swapped(ambiguous)):
            raise self._refusal(f"dates such as {min(self._rows).strip()!r} {reason}")

    def _is_half_converted(self, certain: list[date]) -> bool:
        """A spreadsheet in the other order swaps what it can, and leaves later days as text."""
        first, last = min(certain).replace(day=1), max(certain)
        outliers = [day for day in self._unambiguous if not first <= day <= last]
        return len(outliers) > 2 and all(
            day.day <= 12 and first <= date(day.year, day.day, day.month) <= last + _NAME_SLACK
            for day in outliers
        )

    def _looks_swapped(self, dates: list[tuple[date, date, int]]) -> str | None:
        total = sum(rows for _, _, rows in dates)
        if self._named_days:
            first, last = self._named_days[0] - _NAME_SLACK, self._named_days[1] + _NAME_SLACK
            as_stated = sum(rows for day, _, rows in dates if first <= day <= last)
            if_swapped = sum(rows for _, day, rows in dates if first <= day <= last)
            if if_swapped > 2 * as_stated and 2 * if_swapped > total:
                return "fit the days in the file's name only in the other order"
            if 2 * as_stated > total:
                return None
        stated, swapped = [day for day, _, _ in dates], [day for _, day, _ in dates]
        is_one_run = (max(swapped) - min(swapped)).days < 12
        if (
            total >= _ENOUGH_TO_JUDGE_BY_SPAN
            and is_one_run
            and (max(stated) - min(stated)).days > 27
        ):
            return "are a month apart in that order and a day apart in the other"
        return None

    def _refusal(self, reason: str) -> UnreadableFileError:
        order = "day first" if self._day_first else "month first"
        return UnreadableFileError(
            f"this layout's dates are {order}, but {reason}. Save the dates as YYYY-MM-DD, "
            "or correct the mapping's date_order."
        )
