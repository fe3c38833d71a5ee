"""Reads what a clock showed, as microseconds since 1970 with no zone.

A time is cut at its first colon. The date and hour before the cut repeat, so Python reads each
once, in any spelling. The minutes and seconds after it are plain numbers, which Polars casts.
"""

import re
from datetime import date
from functools import lru_cache
from typing import NamedTuple

import polars as pl

from dockcast.errors import UnreadableFileError
from dockcast.reading.dates import SPREADSHEET_DAY_ZERO, SPREADSHEET_DAYS, DateOrder
from dockcast.reading.distinct import by_distinct, patched

SECOND = 1_000_000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR

_EPOCH = date(1970, 1, 1)
_DATE_AND_HOUR = re.compile(r"(.{5,40}?)[\sT_,]+(\d\d?)")
_CLOCK_CHARACTERS = "0123456789:.,"
_SUFFIX = re.compile(
    r"\s*(?:([ap])\.?\s?m\.?)?\s*(z|utc|gmt)?\s*(?:([+-])([01]?\d):?([0-5]\d)?)?\s*",
    re.IGNORECASE,
)
_PACKED = r"^(\d{8})T?(\d\d)(\d\d)(\d\d)?(Z?)$"


class Readings(NamedTuple):
    shown: pl.Series
    # Microseconds ahead of UTC, where the text says so.
    offset: pl.Series


class ClockReader:
    def __init__(self, order: DateOrder) -> None:
        self._order = order
        self._hour = lru_cache(maxsize=1 << 16)(self._read_hour)
        self._with_clock = 0
        self._without_clock = 0

    def read(self, texts: pl.Series) -> Readings:
        shown, offset = self._read(texts, _first_suffix(texts))
        failed = shown.is_null() & texts.is_not_null()
        if failed.any():
            again = self._read_respelled(texts.filter(failed).str.strip_chars())
            shown, offset = (
                patched(shown, failed, again.shown),
                patched(offset, failed, again.offset),
            )
        self._with_clock += shown.count()
        return Readings(shown, offset)

    def require_times_of_day(self) -> None:
        """Midnight may be written as a bare date, but not most of a file's times."""
        if 2 * self._without_clock > max(self._with_clock, 4):
            raise UnreadableFileError(
                "its times are dates with no time of day. Save it with hours and minutes."
            )

    def _read(self, texts: pl.Series, suffix: str | None) -> Readings:
        """Read the times that end in `suffix`, or with None, in any suffix."""
        before, after = texts.str.splitn(":", 2).struct.unnest()
        hour = by_distinct(before, self._hour, pl.Int64)
        if suffix is None:
            suffixes = after.str.strip_chars_start(_CLOCK_CHARACTERS)
            after = after.str.strip_suffix(suffixes).str.replace(",", ".", literal=True)
            half_day = by_distinct(suffixes, _half_day, pl.Int64)
            offset = by_distinct(suffixes, _offset, pl.Int64)
            shown = _on_24_hour_clock(hour, half_day) + _past_the_hour(after)
        else:
            if suffix:
                after = after.set(~after.str.ends_with(suffix), None).str.strip_suffix(suffix)
            offset = pl.repeat(_offset(suffix), len(texts), dtype=pl.Int64, eager=True)
            shown = hour + _past_the_hour(after)
        # Rows that fail the first pass come back for the second.
        self._witness(before if suffix is None else before.filter(shown.is_not_null()))
        return Readings(shown, offset)

    def _read_respelled(self, texts: pl.Series) -> Readings:
        texts = texts.str.replace(_PACKED, "${1} ${2}:${3}:${4}${5}").str.strip_suffix(":")
        # A spreadsheet's count of days, with the time of day as its fraction.
        serial = texts.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
        serial = serial.set(~serial.is_between(SPREADSHEET_DAYS.start, SPREADSHEET_DAYS.stop), None)
        is_bare = ~texts.str.contains(":", literal=True) & serial.is_null()
        shown, offset = self._read(texts.zip_with(~is_bare, texts + " 00:00"), None)
        self._without_clock += shown.filter(is_bare).count() + int((serial % 1 == 0).sum())
        days = serial - (_EPOCH - SPREADSHEET_DAY_ZERO).days
        # Five decimals of a day are common, and are exact only to the second.
        return Readings(shown.fill_null((days * 86_400).round().cast(pl.Int64) * SECOND), offset)

    def _read_hour(self, text: str) -> int | None:
        found = _DATE_AND_HOUR.fullmatch(text)
        if not found or int(found[2]) > 23 or not (day := self._order.read(found[1])):
            return None
        return (day - _EPOCH).days * DAY + int(found[2]) * HOUR

    def _witness(self, hours: pl.Series) -> None:
        hours = hours.drop_nulls()
        hours = hours.filter(~hours.str.head(3).is_in(["200", "201", "202", "203"]))
        for text, rows in hours.rename("hour").value_counts().iter_rows():
            if found := _DATE_AND_HOUR.fullmatch(text):
                self._order.witness(found[1], rows)


def _first_suffix(texts: pl.Series) -> str:
    """The offset that the first time ends in, as the others most likely do."""
    first = texts.drop_nulls().first() or ""
    suffix = str(first).partition(":")[2].lstrip(_CLOCK_CHARACTERS)
    return suffix if _half_day(suffix) == 0 else ""


def _past_the_hour(texts: pl.Series) -> pl.Series:
    """Read `MM`, `MM:SS` or `MM:SS.fff`."""
    text = pl.col("text")
    minute = text.str.head(2).cast(pl.UInt8, strict=False)
    second = text.str.slice(2).str.strip_prefix(":")
    seconds = second.cast(pl.Float64, strict=False)
    has_seconds = second.str.len_bytes() + 3 == text.str.len_bytes()
    past = (
        pl.when(minute >= 60)
        .then(None)
        .when(has_seconds & seconds.is_between(0, 61, closed="left"))
        .then((seconds * SECOND + 0.5).cast(pl.Int64, strict=False))
        .when(text.str.len_bytes() == 2)
        .then(0)
    )
    rows = texts.to_frame("text").lazy().select(minute.cast(pl.Int64) * MINUTE + past)
    return rows.collect(engine="in-memory").to_series()


def _half_day(suffix: str) -> int | None:
    """1 for AM, 2 for PM, 0 for neither, and None for a suffix that is not understood."""
    found = _SUFFIX.fullmatch(suffix)
    return {"": 0, "a": 1, "p": 2}[(found[1] or "").lower()] if found else None


def _offset(suffix: str) -> int | None:
    found = _SUFFIX.fullmatch(suffix)
    if not found or not (found[2] or found[3]):
        return None
    ahead = int(found[4] or 0) * HOUR + int(found[5] or 0) * MINUTE
    return -ahead if found[3] == "-" else ahead


def _on_24_hour_clock(hours: pl.Series, half_days: pl.Series) -> pl.Series:
    hour, half_day = pl.col("hour"), pl.col("half_day")
    of_day = hour % DAY // HOUR
    moved = (
        pl.when(half_day == 0)
        .then(hour)
        .when(of_day <= 12)
        .then(hour + ((half_day - 1) * 12 + of_day % 12 - of_day) * HOUR)
    )
    return pl.DataFrame({"hour": hours, "half_day": half_days}).select(moved).to_series()
