"""Lists the tables in a file: itself, its archive members, their sheets."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path

from dockcast.reading.delimited import DelimitedTable
from dockcast.reading.json_records import JsonTable, is_json
from dockcast.reading.parquet import ParquetTable
from dockcast.reading.table import RawTable
from dockcast.reading.text import line_blocks, utf8_chunks
from dockcast.reading.unpack import Member, Unpacker
from dockcast.reading.workbook import SheetTable, sheets


@dataclass(frozen=True)
class TableInFile:
    """Can be opened only until the next table is asked for, as archives are read as streams."""

    name: str
    open: Callable[[], RawTable]
    # How much of the outermost file has been read.
    share_read: Callable[[], float]


def tables(
    path: Path, name: str, scratch: Path, code_page: str | None, ignored: str | None = None
) -> Iterator[TableInFile]:
    size = path.stat().st_size
    unpacker = Unpacker(size, scratch, ignored)
    with path.open("rb") as file:

        def share_read() -> float:
            return file.tell() / size

        for member in unpacker.members(file, name):
            if member.kind == "workbook":
                for sheet, cells in sheets(Path(member.stream.name)):
                    label = f"{member.name}!{sheet}" if member.in_archive else sheet
                    yield TableInFile(label, partial(SheetTable, cells), share_read)
            else:
                yield TableInFile(
                    member.name, partial(_open, member, code_page, scratch), share_read
                )


def _open(member: Member, code_page: str | None, scratch: Path) -> RawTable:
    if member.kind == "parquet":
        return ParquetTable(Path(member.stream.name))
    chunks = utf8_chunks(member.stream, code_page)
    first = next(chunks, b"")
    if is_json(first):
        return JsonTable(first, chunks, scratch)
    return DelimitedTable(line_blocks(chain([first], chunks)))
