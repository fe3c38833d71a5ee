"""What every format offers: rows that might be the header, then the cells below one of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

import polars as pl

from dockcast.reading.distinct import nulls, patched

BLOCK_ROWS = 200_000


@dataclass(frozen=True)
class TopRow:
    """One of a table's first rows, which may be its header."""

    cells: tuple[str, ...]
    # How many lines come before it.
    position: int = 0
    delimiter: str = ","
    quote: str = '"'

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


class RawTable(Protocol):
    def top_rows(self) -> list[TopRow]:
        """The first non-empty rows, in order."""

    def blocks(self, top_row: TopRow, is_header: bool, wanted: set[int]) -> Iterator[pl.DataFrame]:
        """Non-empty rows from `top_row` on: `line`, `malformed`, and cells named by position."""


def cell_schema(width: int) -> dict[str, pl.DataType]:
    return {str(position): pl.String() for position in range(width)}


def numbered(cells: pl.DataFrame, lines: int | pl.Series) -> pl.DataFrame:
    """Add `line` (given, or counted from a first one) and an empty `malformed`."""
    if isinstance(lines, int):
        lines = pl.int_range(lines, lines + cells.height, eager=True)
    return cells.with_columns(line=lines.cast(pl.Int64), malformed=nulls(cells.height, pl.String))


def without_empty_rows(block: pl.DataFrame) -> pl.DataFrame:
    is_empty = block["malformed"].is_null()
    cells = block.drop("line", "malformed")
    # Blank text sorts before "!", so only rows whose cells all do need the slower exact check.
    for column in cells:
        is_empty &= (
            (column < "!").fill_null(True) if column.dtype == pl.String else column.is_null()
        )
        if not is_empty.any():
            return block
    has_text = pl.any_horizontal(pl.all().cast(pl.String).str.contains(r"\S")).fill_null(False)
    keep = patched(~is_empty, is_empty, cells.filter(is_empty).select(has_text).to_series())
    return block.filter(keep)
