"""Millions of trips name a few thousand stations and hours, so Python can afford to read each."""

from collections.abc import Callable

import polars as pl


def by_distinct(
    texts: pl.Series, read: Callable[[str], object], kind: pl.DataType | type[pl.DataType]
) -> pl.Series:
    """Apply `read` once to each distinct text. Nulls stay null."""
    distinct = texts.drop_nulls().unique()
    before = distinct.to_list()
    after = [read(text) for text in before]
    if kind == pl.String and after == before:
        return texts
    if all(value is None for value in after):
        return nulls(len(texts), kind)
    return texts.replace_strict(distinct, pl.Series(after, dtype=kind), default=None)


def nulls(length: int, kind: pl.DataType | type[pl.DataType]) -> pl.Series:
    return pl.Series(dtype=kind).clear(length)


def patched(values: pl.Series, where: pl.Series, replacements: pl.Series) -> pl.Series:
    """`values`, with one replacement for each row that `where` selects."""
    return values.clone().scatter(where.arg_true(), replacements)
