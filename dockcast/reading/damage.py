"""Saves the rows whose broken bytes lie only in names, or in columns that stay in raw."""

import re

import polars as pl

from dockcast.reading.distinct import Distinct
from dockcast.reading.text import BROKEN, NOT_TEXT, REPLACEMENT

_NAME_FIELDS = {"name", "start_station_name", "end_station_name"}


def mended(fields: pl.DataFrame) -> pl.DataFrame:
    """`fields` has `line`, `malformed` and cells. A row that is not saved loses its cells."""
    is_damaged = pl.col("malformed").eq_missing(NOT_TEXT)
    if not fields["malformed"].count() or not fields.select(is_damaged.any()).item():
        return fields
    cells = [field for field in fields.columns if field not in ("line", "malformed")]
    names = [field for field in cells if field in _NAME_FIELDS]
    is_broken = [
        pl.col(field).str.contains(BROKEN, literal=True) for field in cells if field not in names
    ]
    was_not_split = pl.all_horizontal(pl.col(cells).is_null())
    is_lost = is_damaged & pl.any_horizontal(was_not_split, *is_broken).fill_null(False)
    fields = fields.with_columns(
        pl.when(~is_lost).then(pl.col(cells)),
        pl.when(is_lost | ~is_damaged).then("malformed"),
    )
    spellings = {name for field in names for name in fields[field].drop_nulls().unique()}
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
    return fitting[0] if len(fitting) == 1 else REPLACEMENT.join(pieces)
