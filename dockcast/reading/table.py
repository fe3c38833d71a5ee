"""What every format offers: rows that might be the header, then the cells below one of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

import polars as pl

BLOCK_ROWS = 200_000


@dataclass(frozen=True)
class Head:
    """One of a table's first rows."""

    cells: tuple[str, ...]
    # How many lines come before it.
    position: int = 0
    delimiter: str = ","
    quote: str = '"'


class Table(Protocol):
    def heads(self) -> list[Head]:
        """The first non-empty rows, in order."""

    def blocks(self, head: Head, is_header: bool, wanted: set[int]) -> Iterator[pl.DataFrame]:
        """The non-empty rows from `head` on: `line`, `malformed`, and cells named by position."""


def cell_schema(width: int) -> dict[str, pl.DataType]:
    return {str(position): pl.String() for position in range(width)}


def numbered(cells: pl.DataFrame, lines: int | pl.Series) -> pl.DataFrame:
    """Add `line` (given, or counted from a first one) and an empty `malformed`."""
    if isinstance(lines, int):
        lines = pl.int_range(lines, lines + cells.height, eager=True)
    return cells.with_columns(line=lines.cast(pl.Int64), malformed=pl.lit(None, pl.String))


def without_empty_rows(block: pl.DataFrame) -> pl.DataFrame:
    is_empty = block["malformed"].is_null()
    for column in block.drop("line", "malformed"):
        if not is_empty.any():
            return block
        text = column.str.strip_chars().replace("", None) if column.dtype == pl.String else column
        is_empty &= text.is_null()
    return block.filter(~is_empty)
