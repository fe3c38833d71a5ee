"""The first rows of a file that no mapping describes yet."""

import re
from pathlib import Path

import polars as pl

from dockcast.errors import DockcastError, UnreadableFileError
from dockcast.reading.formats import tables
from dockcast.reading.table import RawTable

_ROWS = 5000
_VALUE = re.compile(r"^[-+]?[\d.,]+$|\d:\d\d|\d+[-/.]\d+[-/.]\d+")


def read_sample(path: Path, scratch: Path, encoding: str) -> pl.DataFrame:
    """Text under the header's names, from the file's longest table."""
    try:
        found = [_rows(each.open()) for each in tables(path, path.name, scratch, encoding)]
    except UnreadableFileError as error:
        raise DockcastError(f"{path}: {error}") from error
    longest = max(found, key=lambda rows: rows.height, default=pl.DataFrame())
    if longest.is_empty():
        raise DockcastError(
            f"{path} has no header with rows below it. Give a sample whose columns are named."
        )
    return longest


def _rows(table: RawTable) -> pl.DataFrame:
    named = [top_row for top_row in table.top_rows() if not any(map(_VALUE.search, top_row.cells))]
    header = max(named, key=lambda top_row: top_row.filled, default=None)
    if header is None or header.filled < 2:
        return pl.DataFrame()
    positions = {cell: position for position, cell in enumerate(header.cells) if cell}
    block = next(table.blocks(header, True, set(positions.values())), None)
    if block is None:
        return pl.DataFrame()
    rows = block.filter(block["malformed"].is_null())
    rows = rows.gather_every(rows.height // _ROWS + 1)
    return pl.DataFrame(
        {
            name: rows[str(position)].cast(pl.String).str.strip_chars().replace("", None)
            for name, position in positions.items()
        }
    )
