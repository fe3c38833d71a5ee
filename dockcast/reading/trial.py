"""Chooses between layouts that share a header, by reading some rows in each."""

import polars as pl

from dockcast.mappings.layout import Layout
from dockcast.mappings.model import Mapping
from dockcast.reading.headers import Fit
from dockcast.reading.times import TimeReader
from dockcast.reading.zones import tolerance_s

_ROWS_TRIED = 500


def best_fit(fits: list[Fit], block: pl.DataFrame, mapping: Mapping) -> Fit:
    if len(fits) == 1:
        return fits[0]
    sample = block.gather_every(block.height // _ROWS_TRIED + 1)
    return min(fits, key=lambda fit: _doubts(fit, sample, mapping))


def _doubts(fit: Fit, sample: pl.DataFrame, mapping: Mapping) -> tuple[float, ...]:
    """What speaks against a layout, weightiest first."""
    named = [cell for cell in fit.head.cells if cell]
    is_inexact = named != [column for column in fit.shape.columns if column]
    if not isinstance(fit.shape, Layout):
        return False, is_inexact
    times = TimeReader(fit.shape, mapping.timezone, None)
    trips = pl.DataFrame(times.read(fit.fields(sample)))
    elapsed_s = (pl.col("ended_at") - pl.col("started_at")).dt.total_seconds()
    miss_s = trips.select((elapsed_s - pl.col("stated_duration_s")).abs().median()).item() or 0
    out_of_period = 0
    if fit.shape.during:
        days = trips["started_at"].dt.convert_time_zone(mapping.timezone).dt.date()
        out_of_period = -1 if 2 * days.is_between(*fit.shape.during).sum() > days.count() else 1
    return miss_s > tolerance_s(times.resolution_s), is_inexact, out_of_period, miss_s
