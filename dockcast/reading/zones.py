"""From what clocks showed to UTC, through the nights when they change."""

from itertools import product
from typing import Literal

import polars as pl

from dockcast.reading.clocks import HOUR, SECOND, Readings
from dockcast.reading.distinct import patched

Ambiguous = Literal["earliest", "latest", "null"]


def tolerance_s(resolution_s: int) -> int:
    """How far rounding alone can put a stated duration from the time between a trip's ends."""
    return max(120, resolution_s)


def to_utc(
    start: Readings, end: Readings, stated_s: pl.Series, zone: str, resolution_s: int
) -> tuple[pl.Series, pl.Series]:
    """Both ends in microseconds since 1970. An hour that the clocks skipped is null."""
    started, ended = _instants(start, zone, "null"), _instants(end, zone, "null")
    unsettled = (started.is_null() & start.shown.is_not_null()) | (
        ended.is_null() & end.shown.is_not_null()
    )
    if not unsettled.any():
        return started, ended
    starts, ends = (
        _candidates(Readings(*(column.filter(unsettled) for column in side)), zone, resolution_s)
        for side in (start, end)
    )
    pairs = pl.concat(
        pl.DataFrame({"start": a, "end": b, "stated": stated_s.filter(unsettled)}).with_row_index()
        for a, b in product(starts, ends)
    )
    elapsed = (pl.col("end") - pl.col("start")) / SECOND
    gap = (elapsed - pl.col("stated")).abs()
    matching_gap = pl.when(gap <= tolerance_s(resolution_s)).then(gap)
    best = pairs.sort(
        "index", matching_gap, elapsed < 0, elapsed.abs(), "start", "end", nulls_last=True
    ).unique("index", keep="first", maintain_order=True)
    return patched(started, unsettled, best["start"]), patched(ended, unsettled, best["end"])


def _candidates(readings: Readings, zone: str, resolution_s: int) -> list[pl.Series]:
    both = [_instants(readings, zone, "earliest"), _instants(readings, zone, "latest")]
    if resolution_s * SECOND < HOUR:
        return both
    # Rounding can land on the hour that the clocks skipped.
    next_hour = _instants(Readings(readings.shown + HOUR, readings.offset), zone, "earliest")
    return [instants.fill_null(next_hour) for instants in both]


def _instants(readings: Readings, zone: str, ambiguous: Ambiguous) -> pl.Series:
    shown, offset = readings
    if zone == "UTC" or not offset.has_nulls():
        return shown - offset.fill_null(0)
    steady = _steady_offset(shown, zone)
    zoned = _zoned(shown, zone, ambiguous) if steady is None else shown - steady
    return (shown - offset).fill_null(zoned) if offset.count() else zoned


def _steady_offset(shown: pl.Series, zone: str) -> int | None:
    """The zone's offset, if the clocks never change among these times, as in most months."""
    first, last = shown.min(), shown.max()
    step = HOUR // 4
    if not isinstance(first, int) or not isinstance(last, int) or last - first > step * len(shown):
        return None
    probes = pl.int_range(first, last + step, step, eager=True)
    offsets = (probes - _zoned(probes, zone, "null")).unique()
    return offsets.item() if len(offsets) == 1 else None


def _zoned(shown: pl.Series, zone: str, ambiguous: Ambiguous) -> pl.Series:
    times = shown.cast(pl.Datetime("us"))
    return times.dt.replace_time_zone(zone, ambiguous=ambiguous, non_existent="null").to_physical()
