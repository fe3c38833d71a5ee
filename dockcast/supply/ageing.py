"""Observed supply as it may be shown at a later time."""

from datetime import datetime

import polars as pl

from dockcast.supply.columns import COUNTS, FLAGS
from dockcast.supply.freshness import LATE_AFTER_S, UNKNOWN_AFTER_S


def as_of(observed: pl.DataFrame, now: datetime) -> pl.DataFrame:
    """Adds `supply_age_s` and `supply_is_late`, and makes old values null.

    A silent station's counts are as old as its last report. Its flags are the operator's to set.
    """
    feed_age, station_age = (
        (now.timestamp() - pl.col(moment).dt.epoch("s")).clip(lower_bound=0)
        for moment in ("observed_at", "reported_at")
    )
    is_silent = pl.col("is_silent").fill_null(False)
    late_after_s = pl.col("late_after_s").fill_null(LATE_AFTER_S)
    is_current = feed_age <= late_after_s.clip(lower_bound=UNKNOWN_AFTER_S)
    return observed.with_columns(
        pl.when(is_current & ~is_silent).then(pl.col(COUNTS)),
        pl.when(is_current).then(pl.col(FLAGS)),
        supply_age_s=pl.coalesce(pl.when(is_silent).then(station_age), feed_age),
        supply_is_late=(is_silent | (feed_age > late_after_s)).fill_null(True),
    )
