"""Splits lines into cells. Polars takes regular lines; only the others are read one by one."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from dockcast.reading import limits
from dockcast.reading.table import cell_schema, numbered
from dockcast.reading.text import BROKEN, NOT_TEXT, Lines, cache_sized, count_byte

_MOST_LINES_IN_A_RECORD = 20
_UNCLOSED = "unclosed quote"

csv.field_size_limit(limits.LINE_BYTES)

SplitRow = tuple[int, list[str] | str]  # A line number, with its cells or its fault.


@dataclass(frozen=True)
class Splitter:
    delimiter: str
    quote: str
    width: int
    right_widths: frozenset[int]

    def split_regular(self, lines: Lines) -> pl.DataFrame | None:
        """None unless every line is one well-formed record."""
        is_quoted = self.quote.encode() in lines.data
        if BROKEN.encode() in lines.data or (is_quoted and self._has_buried_quote(lines.data)):
            return None
        try:
            cells = self._split(lines.data)
        except pl.exceptions.PolarsError:
            return None
        if cells.height != lines.count:
            return None
        # Polars fills a short row with nulls, so a null last cell calls for a count.
        if cells[:, -1].has_nulls():
            expected = lines.count * (self.width - 1)
            surplus = count_byte(lines.data, self.delimiter) - expected
            if is_quoted:
                in_cells = pl.all().str.count_matches(self.delimiter, literal=True).sum()
                surplus -= sum(cells.select(in_cells).row(0))
            if surplus:
                return None
        return numbered(cells, lines.first)

    def _has_buried_quote(self, data: bytes) -> bool:
        """A quote with text on both sides, which Polars would silently drop."""
        for codes in cache_sized(data, overlap=2):
            is_quote = codes == ord(self.quote)
            is_text = ~is_quote
            for edge in f"{self.delimiter}\r\n":
                is_text &= codes != ord(edge)
            if (is_text[:-2] & is_quote[1:-1] & is_text[2:]).any():
                return True
        return False

    def _split(self, data: bytes) -> pl.DataFrame:
        return pl.read_csv(
            data,
            has_header=False,
            separator=self.delimiter,
            quote_char=self.quote,
            schema=cell_schema(self.width),
        )

    def split_irregular(self, lines: Lines, may_hold: bool) -> tuple[pl.DataFrame, bytes]:
        """The records, and the lines of a last one whose quote the next block may close."""
        data = lines.data if lines.data.isascii() else lines.text().encode()
        rows = pl.read_lines(data, name="text", row_index_name="line", row_index_offset=lines.first)
        is_regular = rows["text"].str.contains(self._regular_line())
        regular = rows.filter(is_regular)
        texts = dict(rows.filter(~is_regular).select("line", "text").iter_rows())
        end = lines.first + lines.count
        records = list(self._records(texts))
        held = b""
        for index, (line, cells) in enumerate(records):
            is_near_end = end - line < _MOST_LINES_IN_A_RECORD and cells == _UNCLOSED
            if may_hold and is_near_end:
                held, records = lines.after(line - lines.first).data, records[:index]
                regular = regular.filter(pl.col("line") < line)
                break
        frames = [self._frame(records)]
        if regular.height:
            joined = regular["text"].str.join("\n").cast(pl.Binary).item()
            frames.append(numbered(self._split(joined + b"\n"), regular["line"]))
        return pl.concat(frames).sort("line"), held

    def _regular_line(self) -> str:
        delimiter, quote = re.escape(self.delimiter), self.quote
        field = rf"(?:[^{delimiter}{quote}\x00]*|(?:{quote}[^{quote}\x00]*{quote})+)"
        return rf"^{field}(?:{delimiter}{field}){{{self.width - 1}}}$"

    def _records(self, texts: dict[int, str]) -> Iterator[SplitRow]:
        taken_to = 0
        for line, text in texts.items():
            if line <= taken_to or not text.replace(self.delimiter, "").strip():
                continue
            cells = self._cells(text)
            if cells == _UNCLOSED and (continued := self._continued(texts, line)):
                taken_to, cells = continued
            yield line, cells

    def _continued(self, texts: dict[int, str], line: int) -> tuple[int, list[str]] | None:
        """The last line and the cells of a record with a line break inside quotes."""
        text = texts[line]
        for last in range(line + 1, line + _MOST_LINES_IN_A_RECORD):
            if last not in texts:
                break
            text += "\n" + texts[last]
            cells = self._cells(text)
            if isinstance(cells, list):
                # Two broken rows can also close each other's quote, around a row's worth of fields.
                swallowed = sum(cell.count(self.delimiter) for cell in cells if "\n" in cell)
                return (last, cells) if swallowed < self.width - 1 else None
            if cells != _UNCLOSED:
                break
        return None

    def _cells(self, text: str) -> list[str] | str:
        try:
            [cells] = csv.reader(
                [text.rstrip(" ")],
                delimiter=self.delimiter,
                quotechar=self.quote,
                skipinitialspace=True,
                strict=True,
            )
        except csv.Error as error:
            return _UNCLOSED if "end of data" in str(error) else "text after a closing quote"
        if len(cells) not in self.right_widths:
            return NOT_TEXT if BROKEN in text else f"{len(cells)} fields, expected {self.width}"
        return cells

    def _frame(self, records: list[SplitRow]) -> pl.DataFrame:
        blank = [None] * self.width
        return pl.DataFrame(
            [
                (*blank, line, cells)
                if isinstance(cells, str)
                else (*[*cells, *blank][: self.width], line, _damage(cells))
                for line, cells in records
            ],
            schema=cell_schema(self.width) | {"line": pl.Int64(), "malformed": pl.String()},
            orient="row",
        )


def _damage(cells: list[str]) -> str | None:
    """Such a row keeps its cells, as the damage may lie where it does no harm."""
    return NOT_TEXT if BROKEN in "".join(cells) else None
