"""The days that a file's name states."""

import calendar
import re
import unicodedata
from collections.abc import Callable
from datetime import date

from dockcast.mappings.model import Mapping
from dockcast.mappings.months import MONTH_NAMES, month_number

Days = tuple[date, date]

_YEAR = r"(?<!\d)(20\d\d)"
_SEPARATOR = r"[-_. ]"
_MONTH_NAME = rf"(?<![a-z])({'|'.join(MONTH_NAMES)})(?![a-z])"


def stated_days(mapping: Mapping, file_name: str) -> Days | None:
    """The first and last day of the day, month, quarter, year or range in a name."""
    name = unicodedata.normalize("NFC", file_name).rpartition("/")[2].lower()
    own = re.search(mapping.file_month_pattern, name, re.I) if mapping.file_month_pattern else None
    if own and (
        days := _attempt(_month, own.groupdict().get("year"), own.groupdict().get("month"))
    ):
        return days
    for pattern, read in _SPELLINGS:
        spans = [
            span for hit in re.finditer(pattern, name) if (span := _attempt(read, *hit.groups()))
        ]
        if spans:
            return min(first for first, _ in spans), max(last for _, last in spans)
    return None


def _attempt(read: Callable[..., Days], *parts: str | None) -> Days | None:
    try:
        return read(*parts)
    except (ValueError, TypeError, OverflowError):
        return None


def _day(year: str, month: str, day: str) -> Days:
    stated = date(_full_year(year), month_number(month), int(day))
    return stated, stated


def _month(year: str, month: str) -> Days:
    first, _ = _day(year, month, "1")
    return first, first.replace(day=calendar.monthrange(first.year, first.month)[1])


def _quarters(year: str, first: str, last: str | None = None) -> Days:
    low, high = sorted([int(first), int(last or first)])
    return _month(year, str(low * 3 - 2))[0], _month(year, str(high * 3))[1]


def _full_year(text: str) -> int:
    return int(text) + (2000 if len(text) == 2 else 0)


# The most exact spelling that occurs wins, and all its occurrences make one range.
_SPELLINGS: list[tuple[str, Callable[..., Days]]] = [
    (rf"{_YEAR}([-_.])(\d\d?)\2(\d\d?)(?!\d)", lambda y, gap, m, d: _day(y, m, d)),
    (rf"{_YEAR}(\d\d)(\d\d)(?:\d{{4}}|\d{{6}})?(?!\d)", _day),
    (
        rf"(?<!\d)(\d\d?){_SEPARATOR}?{_MONTH_NAME}{_SEPARATOR}?(20\d\d|\d\d)(?!\d)",
        lambda d, m, y: _day(y, m, d),
    ),
    (rf"{_YEAR}{_SEPARATOR}?q([1-4])(?:{_SEPARATOR}?q([1-4]))?(?!\d)", _quarters),
    (rf"(?<![a-z])q([1-4]){_SEPARATOR}?{_YEAR}(?!\d)", lambda q, y: _quarters(y, q)),
    (rf"{_YEAR}{_SEPARATOR}?(\d\d)(?!\d)", _month),
    (rf"{_MONTH_NAME}{_SEPARATOR}?{_YEAR}(?!\d)", lambda m, y: _month(y, m)),
    (rf"{_YEAR}{_SEPARATOR}?{_MONTH_NAME}", _month),
    (rf"{_YEAR}(?!\d)", lambda y: _quarters(y, "1", "4")),
]
