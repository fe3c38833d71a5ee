"""Chooses between layouts that share a header, by reading some rows in each."""

import polars as pl

from dockcast.mappings.layout import Layout
from dockcast.mappings.model import Mapping
from dockcast.reading.headers import Fit
from dockcast.reading.times import TimeReader

_ROWS_TRIED = 500


def best_fit(fits: list[Fit], block: pl.DataFrame, mapping: Mapping) -> Fit:
    if len(fits) == 1:
        return fits[0]
    sample = block.gather_every(block.height // _ROWS_TRIED + 1)
    return min(fits, key=lambda fit: (*_doubts(fit, sample, mapping), _respellings(fit)))


def _doubts(fit: Fit, sample: pl.DataFrame, mapping: Mapping) -> tuple[int, float]:
    """Whether the trips miss the layout's days, then how far its durations miss its times."""
    if not isinstance(fit.shape, Layout):
        return 0, 0
    trips = pl.DataFrame(TimeReader(fit.shape, mapping.timezone, None).read(fit.fields(sample)))
    out_of_period = 0
    if fit.shape.during:
        days = trips["started_at"].dt.convert_time_zone(mapping.timezone).dt.date()
        out_of_period = -1 if 2 * days.is_between(*fit.shape.during).sum() > days.count() else 1
    elapsed_s = (pl.col("ended_at") - pl.col("started_at")).dt.total_seconds()
    miss_s = trips.select((elapsed_s - pl.col("stated_duration_s")).abs().median()).item()
    return out_of_period, miss_s or 0


def _respellings(fit: Fit) -> tuple[int, bool]:
    named = [cell for cell in fit.head.cells if cell]
    is_reordered = named != [column for column in fit.shape.columns if column]
    return len(set(named) - set(fit.shape.columns)), is_reordered
