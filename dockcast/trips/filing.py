"""The time of a trip by which its operator decides which file it goes in."""

from collections.abc import Sequence
from datetime import datetime

import polars as pl

from dockcast.mappings.model import Mapping


def filed_at(mapping: Mapping) -> pl.Expr:
    """A ride that never ended can only be filed by its start."""
    started = pl.col("started_at")
    return pl.col("ended_at").fill_null(started) if mapping.filed_by == "end" else started


def within(time: pl.Expr, spans: Sequence[tuple[datetime, datetime]]) -> pl.Expr:
    # The first term is never true, and gives an empty list of spans a value for each row.
    return pl.any_horizontal(time.is_null(), *(time.is_between(*span) for span in spans))
