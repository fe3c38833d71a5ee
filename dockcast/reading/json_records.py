"""JSON Lines, a JSON array of records, or an object that holds such an array."""

import io
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

import orjson
import polars as pl

from dockcast.errors import UnreadableFileError
from dockcast.reading import limits
from dockcast.reading.table import BLOCK_ROWS, TopRow, numbered, without_empty_rows
from dockcast.reading.text import BROKEN, NOT_TEXT, Lines, line_blocks

_OPENING = re.compile(rb'\s*(\[\s*[{\]]|\{\s*["}])')
_RECORDS_SEARCHED_FOR_KEYS = 500
# MongoDB exports wrap values: {"$date": "2019-06-01T00:00:00.000+0200"}.
_WRAPPED = r'^\{\s*"\$\w+":\s*"?([^"}]*)"?\s*\}$'
# GBFS 3 lists a text's translations: [{"text": "Gare", "language": "fr"}].
_FIRST_TRANSLATION = "$[0].text"


def is_json(first_chunk: bytes) -> bool:
    # One broken line at the top of JSON Lines costs only itself.
    second_line = first_chunk.find(b"\n", 0, limits.LINE_BYTES) + 1
    return bool(_OPENING.match(first_chunk)) or first_chunk.startswith(b'{"', second_line)


class JsonTable:
    """A record's `line` is its line in JSON Lines, and otherwise its place in the array."""

    def __init__(self, first_chunk: bytes, rest: Iterator[bytes], scratch: Path) -> None:
        chunks = chain([first_chunk], rest)
        if re.match(rb"\s*\[\s*[{\]]", first_chunk):
            blocks = _array_blocks(chunks, scratch)
        elif _has_a_record_per_line(first_chunk):
            blocks = line_blocks(chunks)
        else:
            blocks = _object_blocks(chunks)
        self._first = next(blocks, Lines(b"", 1, 0))
        self._rest = blocks

    def top_rows(self) -> list[TopRow]:
        top = islice(io.BytesIO(self._first.data), _RECORDS_SEARCHED_FOR_KEYS)
        keys = {key: None for line in top for key in _record(line) or {}}
        return [TopRow(tuple(keys))] if keys else []

    def blocks(self, top_row: TopRow, is_header: bool, wanted: set[int]) -> Iterator[pl.DataFrame]:
        positions = {top_row.cells[position]: str(position) for position in sorted(wanted)}
        for lines in chain([self._first], self._rest):
            if lines.data.isspace():
                continue
            block = _split(lines, positions)
            yield without_empty_rows(
                block.with_columns(_unwrapped(block[name]) for name in positions.values())
            )


def _unwrapped(values: pl.Series) -> pl.Series:
    if values.str.starts_with("{").any():
        return values.str.replace(_WRAPPED, "$1")
    if values.str.starts_with("[{").any():
        return values.str.json_path_match(_FIRST_TRANSLATION).fill_null(values)
    return values


def _record(line: bytes | str) -> dict[str, Any] | None:
    try:
        value = orjson.loads(line)
    except orjson.JSONDecodeError:
        return None
    return value if isinstance(value, dict) else None


def _records_inside(document: dict[str, Any]) -> list[Any] | None:
    for value in document.values():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            return value
        if isinstance(value, dict) and (found := _records_inside(value)):
            return found
    return None


def _has_a_record_per_line(chunk: bytes) -> bool:
    top = re.split(rb"[\r\n]+", chunk[: 2 * limits.LINE_BYTES], maxsplit=5)[:5]
    top = [line for line in top if line.strip()]
    if len(top) > 1:
        return not top[0].rstrip().endswith((b"[", b"{")) and any(map(_record, top))
    # A lone object is a record, unless it is mostly a wrapper around a list of them.
    only = _record(top[0])
    return only is not None and (len(only) > 5 or _records_inside(only) is None)


def _split(lines: Lines, positions: dict[str, str]) -> pl.DataFrame:
    def read(data: bytes) -> pl.DataFrame:
        schema = dict.fromkeys(positions, pl.String())
        cells = pl.read_ndjson(data, schema=schema) if data else pl.DataFrame(schema=schema)
        return cells.rename(positions)

    try:
        if (cells := read(lines.data)).height == lines.count:
            return numbered(cells, lines.first)
    except pl.exceptions.PolarsError:
        pass
    sound, faults = {}, {}
    for line, text in enumerate(lines.text().split("\n"), lines.first):
        if (record := _record(text.replace(BROKEN, "\\u0000"))) is not None:
            sound[line] = orjson.dumps({key: record.get(key) for key in positions})
        if BROKEN in text:
            faults[line] = NOT_TEXT
        elif record is None and text.strip():
            faults[line] = "not a JSON object"
    malformed = pl.DataFrame(
        {"line": list(faults), "malformed": list(faults.values())},
        schema={"line": pl.Int64, "malformed": pl.String},
    )
    block = numbered(read(b"\n".join(sound.values())), pl.Series(list(sound), dtype=pl.Int64))
    return block.drop("malformed").join(malformed, "line", "full", coalesce=True).sort("line")


def _invalid(error: Exception) -> UnreadableFileError:
    cause = re.sub(r' in file "[^"]*",?', "", str(error)).partition("\n")[0]
    return UnreadableFileError(f"its JSON is damaged or cut short ({cause}). Deliver it again.")


def _array_blocks(chunks: Iterator[bytes], scratch: Path) -> Iterator[Lines]:
    # DuckDB streams an array that Polars would have to hold whole.
    import duckdb

    with NamedTemporaryFile(dir=scratch) as copy, duckdb.connect() as connection:
        copy.writelines(chunks)
        copy.flush()
        first = 1
        try:
            quoted = copy.name.replace("'", "''")
            query = f"SELECT json::VARCHAR FROM read_json_objects('{quoted}', format = 'array')"
            for batch in connection.sql(query).to_arrow_reader(BLOCK_ROWS // 4):
                records = pl.DataFrame(batch).to_series().str.replace_all("[\r\n]", " ")
                yield Lines.of(records.str.join("\n").cast(pl.Binary).item() + b"\n", first)
                first += len(records)
        except (duckdb.Error, OSError) as error:
            raise _invalid(error) from error


def _object_blocks(chunks: Iterator[bytes]) -> Iterator[Lines]:
    data = bytearray()
    for chunk in chunks:
        data += chunk
        limits.require_within(len(data), limits.JSON_OBJECT_BYTES, "a JSON object's size")
    try:
        document = orjson.loads(data)
    except orjson.JSONDecodeError as error:
        raise _invalid(error) from error
    records = _records_inside(document) or [document]
    for start in range(0, len(records), BLOCK_ROWS):
        lines = map(orjson.dumps, records[start : start + BLOCK_ROWS])
        yield Lines.of(b"\n".join(lines) + b"\n", start + 1)
