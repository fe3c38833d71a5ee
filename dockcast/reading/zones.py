"""From wall times to UTC, including the hours that daylight saving repeats or skips."""

from itertools import product

import polars as pl

from dockcast.reading.clocks import HOUR, SECOND, WallTimes
from dockcast.reading.distinct import patched
from dockcast.times import Ambiguous, from_wall_time


def tolerance_s(resolution_s: int) -> int:
    """How far rounding alone can put a stated duration from the time between a trip's ends."""
    return max(120, resolution_s)


def to_utc(
    start: WallTimes, end: WallTimes, stated_s: pl.Series, zone: str, resolution_s: int
) -> tuple[pl.Series, pl.Series]:
    """Both ends in microseconds since 1970. An hour that the clocks skipped is null."""
    started, ended = _instants(start, zone, "null"), _instants(end, zone, "null")
    unresolved = (started.is_null() & start.wall.is_not_null()) | (
        ended.is_null() & end.wall.is_not_null()
    )
    if not unresolved.any():
        return started, ended
    # In a repeated hour each end has two candidates. The stated duration picks the pair, or else
    # the shortest trip that does not end before it starts.
    starts, ends = (
        _candidates(WallTimes(*(column.filter(unresolved) for column in side)), zone, resolution_s)
        for side in (start, end)
    )
    pairs = pl.concat(
        pl.DataFrame({"start": a, "end": b, "stated": stated_s.filter(unresolved)}).with_row_index()
        for a, b in product(starts, ends)
    )
    elapsed = (pl.col("end") - pl.col("start")) / SECOND
    gap = (elapsed - pl.col("stated")).abs()
    matching_gap = pl.when(gap <= tolerance_s(resolution_s)).then(gap)
    best = pairs.sort(
        "index", matching_gap, elapsed < 0, elapsed.abs(), "start", "end", nulls_last=True
    ).unique("index", keep="first", maintain_order=True)
    return patched(started, unresolved, best["start"]), patched(ended, unresolved, best["end"])


def _candidates(times: WallTimes, zone: str, resolution_s: int) -> list[pl.Series]:
    both = [_instants(times, zone, "earliest"), _instants(times, zone, "latest")]
    if resolution_s * SECOND < HOUR:
        return both
    # Rounding can land on the hour that the clocks skipped.
    next_hour = _instants(WallTimes(times.wall + HOUR, times.offset), zone, "earliest")
    return [instants.fill_null(next_hour) for instants in both]


def _instants(times: WallTimes, zone: str, ambiguous: Ambiguous) -> pl.Series:
    wall, offset = times
    if zone == "UTC" or not offset.has_nulls():
        return wall - offset.fill_null(0)
    zoned = from_wall_time(wall, zone, ambiguous)
    return (wall - offset).fill_null(zoned) if offset.count() else zoned
