"""Chooses between layouts that share a header, by reading some rows in each."""

import polars as pl

from dockcast.mappings.layout import Layout
from dockcast.mappings.model import Mapping
from dockcast.reading.headers import HeaderMatch
from dockcast.reading.times import TimeReader
from dockcast.reading.zones import tolerance_s
from dockcast.times import wall_time

_ROWS_TRIED = 500


def best_match(matches: list[HeaderMatch], block: pl.DataFrame, mapping: Mapping) -> HeaderMatch:
    if len(matches) == 1:
        return matches[0]
    sample = block.gather_every(block.height // _ROWS_TRIED + 1)
    return min(matches, key=lambda match: _evidence_against(match, sample, mapping))


def _evidence_against(
    match: HeaderMatch, sample: pl.DataFrame, mapping: Mapping
) -> tuple[float, ...]:
    """A sort key: durations that disagree, then an inexact header, then the wrong period."""
    named = [cell for cell in match.top_row.cells if cell]
    is_inexact = named != [column for column in match.shape.columns if column]
    if not isinstance(match.shape, Layout):
        return False, is_inexact
    times = TimeReader(match.shape, mapping.timezone, None)
    trips = pl.DataFrame(times.read(match.fields(sample)))
    elapsed_s = (pl.col("ended_at") - pl.col("started_at")).dt.total_seconds()
    duration_error_s = (
        trips.select((elapsed_s - pl.col("stated_duration_s")).abs().median()).item() or 0
    )
    out_of_period = 0
    if match.shape.during:
        days = trips.select(wall_time(pl.col("started_at"), mapping.timezone).dt.date()).to_series()
        out_of_period = -1 if 2 * days.is_between(*match.shape.during).sum() > days.count() else 1
    return (
        duration_error_s > tolerance_s(times.resolution_s),
        is_inexact,
        out_of_period,
        duration_error_s,
    )
