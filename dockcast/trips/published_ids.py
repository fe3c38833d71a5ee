"""Stored trips keep the ids that their files used. Readers see each station's newest id."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from itertools import zip_longest

import polars as pl
from pydantic import BaseModel


class Renumbering(BaseModel, frozen=True):
    """From `since` up to `until`, the files' `published_id` means today's `station_id`."""

    published_id: str
    since: date
    until: date
    last_trip_day: date
    station_id: str


def newer_id(column: str, renumberings: Sequence[Renumbering]) -> pl.Expr:
    """For a table with a `day`. Null in the rows that no renumbering applies to."""
    by_id = defaultdict(list)
    for one in renumberings:
        by_id[one.published_id].append(one)
    found = [pl.lit(None, pl.String)]
    # An id is seldom renumbered twice, so there is mostly one round of look-ups.
    for nth in zip_longest(*by_id.values()):
        table = pl.DataFrame([dict(one) for one in nth if one])
        since, until, station_id = (
            pl.col(column).replace_strict(table["published_id"], table[field], default=None)
            for field in ("since", "until", "station_id")
        )
        found.append(pl.when(pl.col("day").is_between(since, until, "left")).then(station_id))
    return pl.coalesce(found)


def with_newest_ids(
    table: pl.LazyFrame, renumberings: Sequence[Renumbering], *columns: str
) -> pl.LazyFrame:
    if not renumberings:
        return table
    return table.with_columns(
        newer_id(c, renumberings).fill_null(pl.col(c)).alias(c) for c in columns
    )
