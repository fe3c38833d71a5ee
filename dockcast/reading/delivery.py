"""Reads one delivered file, whatever its format, packing and layout."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

import polars as pl

from dockcast.errors import UnreadableFileError
from dockcast.mappings.file_days import Days, stated_days
from dockcast.mappings.layout import StationListLayout
from dockcast.mappings.model import Mapping
from dockcast.reading.damage import mended
from dockcast.reading.formats import tables
from dockcast.reading.headers import UnknownTableError, closest_matches
from dockcast.reading.layout_choice import best_match
from dockcast.reading.rows import Part, StationTable, TripBatch
from dockcast.reading.stations import StationReader
from dockcast.reading.table import RawTable, cell_schema, numbered
from dockcast.reading.trips import TripReader


def read_delivery(
    path: Path,
    name: str,
    mapping: Mapping,
    scratch: Path,
    progress: Callable[[float], None] | None = None,
) -> Iterator[TripBatch | StationTable]:
    """Yield the file's trips and station lists, and report the share of it read, from 0 to 1.

    `UnreadableFileError` may come at any point, even after the last batch, and voids them all.
    """
    skipped: list[str] = []
    has_table = False
    for found_table in tables(path, name, scratch, mapping.encoding, mapping.ignored_members):
        where = "" if found_table.name == name else f"in {found_table.name}, "
        days = stated_days(mapping, found_table.name) or stated_days(mapping, name)
        try:
            for piece in _read_table(found_table.open(), found_table.name, mapping, days):
                has_table = True
                yield piece
                if progress:
                    progress(found_table.share_read())
        except UnreadableFileError as error:
            # Archives and workbooks also hold notes and other tables, which have no times of day.
            is_other = isinstance(error, UnknownTableError) and not error.may_hold_trips
            if not is_other:
                raise UnreadableFileError(f"{where}{error}") from error
            skipped.append(f"{where}{error}")
    if not has_table:
        raise UnreadableFileError(
            max(skipped, key=len, default="it holds no trip file or station list.")
        )
    if progress:
        progress(1.0)


def _read_table(
    table: RawTable, name: str, mapping: Mapping, days: Days | None
) -> Iterator[TripBatch | StationTable]:
    matches = closest_matches(table.top_rows(), mapping)
    top_row, wanted = (
        matches[0].top_row,
        {at for match in matches for at in match.positions.values()},
    )
    rest = (
        block for block in table.blocks(top_row, matches[0].shape.header, wanted) if block.height
    )
    first = next(rest, numbered(pl.DataFrame(schema=cell_schema(len(top_row.cells))), 1))
    match = best_match(matches, first, mapping)
    blocks = mended(map(match.fields, chain([first], rest)), mapping)
    part = Part(name, match.shape.name, match.shape.id_space, extra_columns=match.extra)
    if isinstance(match.shape, StationListLayout):
        yield StationTable(
            part, pl.concat(map(StationReader(mapping, match.shape).read_list, blocks))
        )
        return
    reader = TripReader(mapping, match.shape, days)
    rows = reader.read(next(blocks))
    part = replace(part, time_resolution_s=reader.times.resolution_s)
    yield TripBatch(part, rows)
    for fields in blocks:
        yield TripBatch(part, reader.read(fields))
    reader.times.finish()
