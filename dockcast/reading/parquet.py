"""Parquet files. A row's `line` is its number."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import polars as pl

from dockcast.errors import UnreadableFileError
from dockcast.reading.table import BLOCK_ROWS, TopRow, numbered, without_empty_rows


class ParquetTable:
    def __init__(self, path: Path) -> None:
        self._rows = pl.scan_parquet(path, glob=False, hive_partitioning=False)
        with _refusing_damage():
            self._schema = self._rows.collect_schema()

    def top_rows(self) -> list[TopRow]:
        return [TopRow(tuple(self._schema))]

    def blocks(self, top_row: TopRow, is_header: bool, wanted: set[int]) -> Iterator[pl.DataFrame]:
        kinds = self._schema.dtypes()
        rows = self._rows.select(_cell(position, kinds[position]) for position in sorted(wanted))
        line = 1
        with _refusing_damage():
            for cells in rows.collect_batches(chunk_size=BLOCK_ROWS):
                yield without_empty_rows(numbered(cells, line))
                line += cells.height


def _cell(position: int, kind: pl.DataType) -> pl.Expr:
    """Timestamps and numbers keep their type. The rest become the text that a CSV would hold."""
    cell = pl.nth(position).alias(str(position))
    if isinstance(kind, pl.Datetime) or kind.is_integer() or kind == pl.Float64:
        return cell
    if isinstance(kind, pl.Duration):
        return pl.format("{} s", cell.dt.total_microseconds() / 1e6).alias(str(position))
    if isinstance(kind, pl.Struct):
        return cell.struct.json_encode()
    return cell.cast(pl.String)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        cause = str(error).partition("\n")[0]
        raise UnreadableFileError(
            f"the Parquet file is damaged or cut short ({cause}). Deliver it again."
        ) from error
