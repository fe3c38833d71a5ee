"""Times are stored in UTC, and days are an operator's local days.

The `tzdata` package decides every offset. Polars has a database of its own compiled in, which can
disagree, so it is never given a zone other than UTC: use these functions instead.
"""

from bisect import bisect_left
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from itertools import pairwise
from typing import Literal
from zoneinfo import ZoneInfo

import polars as pl

UTC_TIME = pl.Datetime("us", "UTC")

# Which reading to take of an hour that the clocks repeat.
Ambiguous = Literal["earliest", "latest", "null"]

_SECOND_US = 1_000_000
# From 1970 to 2100. No zone has changed its clocks twice within one step.
_PROBES_S = range(0, 130 * 365 * 86_400, 4 * 86_400)


def local_midnight(day: date, timezone: str) -> datetime:
    """When the local day begins, in UTC."""
    return datetime.combine(day, time(), ZoneInfo(timezone)).astimezone(UTC)


def wall_time(moments: pl.Expr, timezone: str) -> pl.Expr:
    """What local clocks show at these moments, as times without a zone."""
    micros = moments.dt.epoch("us").map_batches(
        lambda utc: utc + _offsets_at(utc, *_clock_changes(timezone)),
        pl.Int64,
        is_elementwise=True,
    )
    return micros.cast(pl.Datetime("us"))


def local_text(moments: pl.Expr, timezone: str, pattern: str = "%FT%T%.f%:z") -> pl.Expr:
    """Moments spelled in local time. `pattern` may end with the offset, as `%z` or `%:z`."""
    wall = wall_time(moments, timezone)
    without_offset = pattern.removesuffix("%z").removesuffix("%:z")
    text = wall.dt.strftime(without_offset)
    if without_offset == pattern:
        return text
    colon = ":" if pattern.endswith("%:z") else ""
    spellings = {offset: _spelled(offset, colon) for offset in _clock_changes(timezone)[1]}
    offsets = wall.dt.epoch("us") - moments.dt.epoch("us")
    return text + offsets.replace_strict(spellings, default=None, return_dtype=pl.String)


def from_wall_time(wall_us: pl.Series, timezone: str, ambiguous: Ambiguous) -> pl.Series:
    """Microseconds since 1970, from those on local clocks. An hour that they skipped is null."""
    changes, offsets = _clock_changes(timezone)
    # Around each change, the wall times between these two are repeated or skipped.
    by_old, by_new = changes + offsets.head(-1), changes + offsets.tail(-1)
    is_repeat = by_new < by_old
    begins, ends = by_new.zip_with(is_repeat, by_old), by_old.zip_with(is_repeat, by_new)
    before, after = (wall_us - _offsets_at(wall_us, each, offsets) for each in (ends, begins))
    exists = before == after if ambiguous == "null" else before <= after
    return (after if ambiguous == "latest" else before).set(~exists.fill_null(False), None)


def _periods(micros: pl.Series, changes: pl.Series) -> pl.Series:
    return changes.search_sorted(micros, side="right")


def _offsets_at(micros: pl.Series, changes: pl.Series, offsets: pl.Series) -> pl.Series:
    first, last = _periods(pl.Series([micros.min(), micros.max()], dtype=pl.Int64), changes)
    # In most months the clocks never change, and one offset serves every row.
    return offsets.gather([first] if first == last else _periods(micros, changes))


def _spelled(offset_us: int, colon: str) -> str:
    hours, minutes = divmod(abs(offset_us) // _SECOND_US // 60, 60)
    return f"{'-' if offset_us < 0 else '+'}{hours:02}{colon}{minutes:02}"


@cache
def _clock_changes(timezone: str) -> tuple[pl.Series, pl.Series]:
    """When the offset changes, and the offsets before, between and after, in microseconds."""
    zone = ZoneInfo(timezone)

    def offset_at(seconds: int) -> timedelta:
        return datetime.fromtimestamp(seconds, zone).utcoffset() or timedelta()

    def change_between(since: int, until: int) -> int:
        before = offset_at(since)
        return since + bisect_left(range(since, until), True, key=lambda s: offset_at(s) != before)

    probed = pairwise(zip(_PROBES_S, map(offset_at, _PROBES_S), strict=True))
    changes = [change_between(since, until) for (since, a), (until, b) in probed if a != b]
    offsets = [int(offset_at(seconds).total_seconds()) for seconds in (0, *changes)]
    return (
        pl.Series(changes, dtype=pl.Int64) * _SECOND_US,
        pl.Series(offsets, dtype=pl.Int64) * _SECOND_US,
    )
