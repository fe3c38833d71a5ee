"""Reads wall times: what the clock showed, as microseconds since 1970 with no zone.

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
from dockcast.reading.distinct import Distinct, nulls, patched
from dockcast.reading.iso_times import read_like

SECOND = 1_000_000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR

_EPOCH = date(1970, 1, 1)
_DATE_AND_HOUR = re.compile(r"(.{5,40}?)[\sT_,]+(\d\d?)")
# A spreadsheet's day number is the shortest text that can be a time.
_SHORTEST = len("45000")
# A date that starts with its year says nothing about the order of day and month.
_YEAR_PREFIXES = ["200", "201", "202", "203"]
_CLOCK_CHARACTERS = "0123456789:.,"
_SUFFIX = re.compile(
    r"\s*(?:([ap])\.?\s?m\.?)?\s*(z|utc|gmt)?\s*(?:([+-])([01]?\d):?([0-5]\d)?)?\s*",
    re.IGNORECASE,
)
_24_HOUR, _AM, _PM = range(3)
_PACKED = r"^(\d{8})T?(\d\d)(\d\d)(\d\d)?(Z?)$"


class WallTimes(NamedTuple):
    wall: pl.Series
    # Microseconds ahead of UTC, where the text says so.
    offset: pl.Series

    def patched(self, where: pl.Series, others: "WallTimes") -> "WallTimes":
        offset = self.offset
        if offset.count() or others.offset.count():
            offset = patched(offset, where, others.offset)
        return WallTimes(patched(self.wall, where, others.wall), offset)


class ClockReader:
    def __init__(self, order: DateOrder) -> None:
        self._order = order
        self._hour = lru_cache(maxsize=1 << 16)(self._read_hour)
        self._with_clock = 0
        self._without_clock = 0

    def read(self, texts: pl.Series) -> WallTimes:
        """Try the fastest parser first, and each slower one on the times still unparsed."""
        times = _read_iso(texts) or WallTimes(*[nulls(len(texts), pl.Int64)] * 2)
        for read in (self._read_like_the_first, self._read_respelled):
            unread = times.wall.is_null() & (texts.str.len_bytes().fill_null(0) >= _SHORTEST)
            if unread.all() and len(texts):
                times = read(texts)
            elif unread.any():
                times = times.patched(unread, read(texts.filter(unread)))
        self._with_clock += times.wall.count()
        return times

    def require_times_of_day(self) -> None:
        """Midnight may be written as a bare date, but not most of a file's times."""
        if 2 * self._without_clock > max(self._with_clock, 4):
            raise UnreadableFileError(
                "its times are dates with no time of day. Save it with hours and minutes."
            )

    def _read_like_the_first(self, texts: pl.Series) -> WallTimes:
        """Read the times that end in the first one's offset, or in none."""
        suffix = _suffix(texts.drop_nulls().first())
        if _half_day(suffix) != _24_HOUR:
            return self._read_with_any_suffix(texts)
        before, after = texts.str.splitn(":", 2).struct.unnest()
        if suffix:
            after = after.set(~after.str.ends_with(suffix), None).str.strip_suffix(suffix)
        wall = Distinct(before).map(self._hour, pl.Int64) + _past_the_hour(after)
        self._count_dates(before.filter(wall.is_not_null()))
        return WallTimes(wall, _offsets(suffix, len(texts)))

    def _read_with_any_suffix(self, texts: pl.Series) -> WallTimes:
        before, after = texts.str.splitn(":", 2).struct.unnest()
        endings = after.str.strip_chars_start(_CLOCK_CHARACTERS)
        after = after.str.strip_suffix(endings).str.replace(",", ".", literal=True)
        suffixes, hours = Distinct(endings), Distinct(before).map(self._hour, pl.Int64)
        wall = _on_24_hour_clock(hours, suffixes.map(_half_day, pl.Int64)) + _past_the_hour(after)
        self._count_dates(before.filter(wall.is_not_null()))
        return WallTimes(wall, suffixes.map(_offset, pl.Int64))

    def _read_respelled(self, texts: pl.Series) -> WallTimes:
        texts = texts.str.replace(_PACKED, "${1} ${2}:${3}:${4}${5}").str.strip_suffix(":")
        # A spreadsheet's count of days, with the time of day as its fraction.
        serial = texts.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
        serial = serial.set(~serial.is_between(SPREADSHEET_DAYS.start, SPREADSHEET_DAYS.stop), None)
        is_bare = ~texts.str.contains(":", literal=True) & serial.is_null()
        texts = texts.zip_with(~is_bare, texts + " 00:00")
        wall, offset = self._read_with_any_suffix(texts)
        # No later pass will read these, and they may be dates in the other order.
        self._count_dates(texts.filter(wall.is_null()).str.splitn(":", 2).struct[0])
        self._without_clock += wall.filter(is_bare).count() + int((serial % 1 == 0).sum())
        days = serial - (_EPOCH - SPREADSHEET_DAY_ZERO).days
        # Five decimals of a day are common, and are exact only to the second.
        return WallTimes(wall.fill_null((days * 86_400).round().cast(pl.Int64) * SECOND), offset)

    def _read_hour(self, text: str) -> int | None:
        found = _DATE_AND_HOUR.fullmatch(text)
        if not found or int(found[2]) > 23 or not (day := self._order.read(found[1])):
            return None
        return (day - _EPOCH).days * DAY + int(found[2]) * HOUR

    def _count_dates(self, hours: pl.Series) -> None:
        """Show `DateOrder` how many rows have each date."""
        hours = hours.drop_nulls()
        hours = hours.filter(~hours.str.head(3).is_in(_YEAR_PREFIXES))
        for text, rows in hours.rename("hour").value_counts().iter_rows():
            if found := _DATE_AND_HOUR.fullmatch(text):
                self._order.count(found[1], rows)


def _suffix(time: object) -> str:
    return str(time).partition(":")[2].lstrip(_CLOCK_CHARACTERS)


def _offsets(suffix: str, length: int) -> pl.Series:
    offset = _offset(suffix)
    return nulls(length, pl.Int64) if offset is None else nulls(length, pl.Int64).fill_null(offset)


def _read_iso(texts: pl.Series) -> WallTimes | None:
    """None unless it reads nearly all: `DateOrder` must see the dates of a mixed column."""
    for example in texts.head(3).drop_nulls():
        wall = read_like(example, texts)
        if wall is not None and wall.count() > 0.9 * texts.count():
            return WallTimes(wall, _offsets(_suffix(example), len(texts)))
    return None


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
    """None for a suffix that is not understood."""
    found = _SUFFIX.fullmatch(suffix)
    return {"": _24_HOUR, "a": _AM, "p": _PM}[(found[1] or "").lower()] if found else None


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
        pl.when(half_day == _24_HOUR)
        .then(hour)
        .when(of_day <= 12)
        .then(hour + ((half_day - _AM) * 12 + of_day % 12 - of_day) * HOUR)
    )
    return pl.DataFrame({"hour": hours, "half_day": half_days}).select(moved).to_series()
