"""Saves the rows whose broken bytes lie only in names, or in columns that stay in raw."""

import re
from collections.abc import Iterable, Iterator

import polars as pl

from dockcast.reading.distinct import Distinct
from dockcast.reading.text import BROKEN, NOT_TEXT

_SHOWN_AS = "\N{REPLACEMENT CHARACTER}"


def mended(blocks: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """Each block has `line`, `malformed` and fields. A row that is not saved loses its fields."""
    earlier_names: list[pl.Series] = []
    for block in blocks:
        names = [column for column in block if "name" in column.name]
        is_sound = not (block["malformed"] == NOT_TEXT).any()
        # A table's last block may be a single row, so the one before it lends its names.
        yield block if is_sound else _mend(block, names + earlier_names)
        earlier_names = names


def _mend(fields: pl.DataFrame, known_names: list[pl.Series]) -> pl.DataFrame:
    is_damaged = pl.col("malformed").eq_missing(NOT_TEXT)
    cells = [field for field in fields.columns if field not in ("line", "malformed")]
    names = {column.name for column in known_names}
    is_broken = [
        pl.col(field).str.contains(BROKEN, literal=True) for field in cells if field not in names
    ]
    was_not_split = pl.all_horizontal(pl.col(cells).is_null())
    is_lost = is_damaged & pl.any_horizontal(was_not_split, *is_broken).fill_null(False)
    fields = fields.with_columns(
        pl.when(~is_lost).then(pl.col(cells)),
        pl.when(is_lost | ~is_damaged).then("malformed"),
    )
    spellings = {name for column in known_names for name in column.drop_nulls().unique()}
    sound = {name.strip() for name in spellings if BROKEN not in name}
    return fields.with_columns(
        Distinct(fields[field]).map(lambda name: _restored(name, sound)).alias(field)
        for field in names
    )


def _restored(name: str, sound: set[str]) -> str:
    """The one sound name that it can stand for. Where names are ids, another would be a station."""
    if BROKEN not in name:
        return name
    pieces = re.split(f"{BROKEN}+", name.strip())
    # A name that ends in damage was cut there, and may have lost any number of characters.
    pattern = re.compile(".{0,2}".join(map(re.escape, pieces)) + ("" if pieces[-1] else ".*"))
    fitting = list(filter(pattern.fullmatch, sound))
    return fitting[0] if len(fitting) == 1 else _SHOWN_AS.join(filter(None, pieces))
