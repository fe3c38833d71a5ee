"""Column helpers. Millions of trips share a few thousand texts, so Python reads each just once."""

from collections.abc import Callable
from functools import lru_cache
from itertools import compress

import polars as pl

DataType = pl.DataType | type[pl.DataType]


class Distinct:
    """A column of text, with its distinct values."""

    def __init__(self, cells: pl.Series) -> None:
        self._texts = cells.cast(pl.String)
        self._distinct = self._texts.unique().drop_nulls()
        self._values: list[str] = self._distinct.to_list()

    def map(self, read: Callable[[str], object], dtype: DataType = pl.String) -> pl.Series:
        """Apply `read` once to each distinct text. Nulls stay null."""
        results = list(map(read, self._values))
        if dtype == pl.String and results == self._values:
            return self._texts
        if results.count(None) == len(results):
            return nulls(len(self._texts), dtype)
        if dtype == pl.Boolean and None not in results:
            return self._texts.is_in(list(compress(self._values, results)))
        return self._texts.replace_strict(
            self._distinct, pl.Series(results, dtype=dtype), default=None
        )


@lru_cache(maxsize=8)
def nulls(length: int, dtype: DataType) -> pl.Series:
    """Shared between callers, so never to be changed in place."""
    return pl.Series(dtype=dtype).clear(length)


def patched(values: pl.Series, where: pl.Series, replacements: pl.Series) -> pl.Series:
    """`values`, with one replacement for each row that `where` selects."""
    return values.clone().scatter(where.arg_true(), replacements)


def coalesced(values: pl.Series, fallback: pl.Series) -> pl.Series:
    if not fallback.count():
        return values
    return values.fill_null(fallback) if values.count() else fallback
