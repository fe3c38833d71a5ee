"""The first rows of a file that no mapping describes yet."""

import re
from pathlib import Path

import polars as pl

from dockcast.errors import DockcastError, UnreadableFileError
from dockcast.reading.formats import tables
from dockcast.reading.headers import with_repeats_numbered
from dockcast.reading.named_columns import named_rows
from dockcast.reading.table import RawTable

_ROWS = 5000
_VALUE = re.compile(r"^[-+]?[\d.,]+$|\d:\d\d|\d+[-/.]\d+[-/.]\d+")


def read_samples(path: Path, scratch: Path, encoding: str) -> list[pl.DataFrame]:
    """Text under the header's names, for each table in the file."""
    try:
        found = [_rows(each.open()) for each in tables(path, path.name, scratch, encoding)]
    except UnreadableFileError as error:
        raise DockcastError(f"{path}: {error}") from error
    if not (samples := [rows for rows in found if rows.height]):
        raise DockcastError(
            f"{path} has no header with rows below it. Give a sample whose columns are named."
        )
    return samples


def _rows(table: RawTable) -> pl.DataFrame:
    named = [top_row for top_row in table.top_rows() if not any(map(_VALUE.search, top_row.cells))]
    header = max(named, key=lambda top_row: top_row.filled, default=None)
    if header is None or header.filled < 2:
        return pl.DataFrame()
    names = with_repeats_numbered(header.cells)
    positions = {name: position for position, name in enumerate(names) if name}
    block = next(table.blocks(header, True, set(positions.values())), None)
    if block is None:
        return pl.DataFrame()
    rows = block.filter(block["malformed"].is_null())
    return named_rows(rows.gather_every(rows.height // _ROWS + 1), positions)
