"""CSV and TSV, with whichever separator the header uses."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

import polars as pl

from dockcast.reading import limits
from dockcast.reading.splitter import Splitter
from dockcast.reading.table import TopRow, without_empty_rows
from dockcast.reading.text import Lines, marked

_DELIMITERS = ",;\t|"


class DelimitedTable:
    def __init__(self, blocks: Iterator[Lines]) -> None:
        self._first = next(blocks, Lines(b"", 1, 0))
        self._rest = blocks
        self._top = [
            marked(line) for line in islice(io.BytesIO(self._first.data), 2 * limits.HEAD_ROWS)
        ]

    def top_rows(self) -> list[TopRow]:
        top_rows = []
        for position, line in enumerate(self._top[: limits.HEAD_ROWS]):
            delimiter = max(_DELIMITERS, key=re.sub('"[^"]*"', "", line).count)
            quote = "'" if line.startswith("'") else '"'
            cells = _loose_cells(line, delimiter, quote)
            if any(cells):
                top_rows.append(TopRow(cells, position, delimiter, quote))
        return top_rows

    def blocks(self, top_row: TopRow, is_header: bool, wanted: set[int]) -> Iterator[pl.DataFrame]:
        skipped = top_row.position + is_header
        splitter = Splitter(top_row.delimiter, top_row.quote, *self._widths(top_row, skipped))
        held = b""
        for lines in chain([self._first.after(skipped)], self._rest):
            if held:
                lines = Lines.of(held + lines.data, lines.first - held.count(b"\n"))
            if not lines.count or lines.data.isspace():
                continue
            block, held = splitter.split_regular(lines), b""
            if block is None:
                block, held = splitter.split_irregular(lines, may_hold=True)
            yield without_empty_rows(block)
        if held:
            last = Lines.of(held, lines.first + lines.count - held.count(b"\n"))
            yield without_empty_rows(splitter.split_irregular(last, may_hold=False)[0])

    def _widths(self, top_row: TopRow, skipped: int) -> tuple[int, frozenset[int]]:
        """The usual field count and every right one: spreadsheets pad a header, rows or both."""
        named = _filled_width(top_row.cells)
        rows = [
            _loose_cells(line, top_row.delimiter, top_row.quote) for line in self._top[skipped:]
        ]
        counts = Counter(len(row) for row in rows if 0 < _filled_width(row) <= named <= len(row))
        usual = len(top_row.cells)
        if counts and 2 * (commonest := counts.most_common(1)[0])[1] > sum(map(any, rows)):
            usual = min(commonest[0], limits.COLUMNS)
        return usual, frozenset({usual, named, len(top_row.cells)})


def _loose_cells(line: str, delimiter: str, quote: str) -> tuple[str, ...]:
    rows = csv.reader([line], delimiter=delimiter, quotechar=quote, skipinitialspace=True)
    return tuple(cell.strip() for cell in next(rows, []))


def _filled_width(cells: tuple[str, ...]) -> int:
    return max((position + 1 for position, cell in enumerate(cells) if cell), default=0)
