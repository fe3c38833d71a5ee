"""The sheets of an xlsx workbook."""

from collections.abc import Iterator
from pathlib import Path

import fastexcel
import polars as pl

from dockcast.errors import UnreadableFileError
from dockcast.reading import limits
from dockcast.reading.table import BLOCK_ROWS, TopRow, cell_schema, numbered, without_empty_rows


class SheetTable:
    def __init__(self, cells: pl.DataFrame) -> None:
        self._cells = cells.rename(dict(zip(cells.columns, cell_schema(cells.width), strict=True)))

    def top_rows(self) -> list[TopRow]:
        top = self._cells.head(limits.HEAD_ROWS).fill_null("").iter_rows()
        return [TopRow(cells, position) for position, cells in enumerate(top) if any(cells)]

    def blocks(self, top_row: TopRow, is_header: bool, wanted: set[int]) -> Iterator[pl.DataFrame]:
        for start in range(top_row.position + is_header, self._cells.height, BLOCK_ROWS):
            yield without_empty_rows(numbered(self._cells.slice(start, BLOCK_ROWS), start + 1))


def sheets(path: Path) -> Iterator[tuple[str, pl.DataFrame]]:
    try:
        workbook = fastexcel.read_excel(path.read_bytes())
        for name in workbook.sheet_names:
            sheet = workbook.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
            yield name, pl.DataFrame(sheet) if sheet.height else pl.DataFrame()
    except fastexcel.FastExcelError as error:
        cause = str(error).partition("\n")[0]
        raise UnreadableFileError(f"the workbook is damaged ({cause}). Save it again.") from error
