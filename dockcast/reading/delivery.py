"""Reads one delivered file, whatever its format, packing and layout."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

import polars as pl

from dockcast.errors import UnreadableFileError
from dockcast.mappings.file_days import Days, stated_days
from dockcast.mappings.layout import StationList
from dockcast.mappings.model import Mapping
from dockcast.reading.formats import tables
from dockcast.reading.headers import UnknownTableError, closest_fits
from dockcast.reading.rows import Part, StationTable, TripBatch
from dockcast.reading.stations import StationReader
from dockcast.reading.table import Table, cell_schema, numbered
from dockcast.reading.trial import best_fit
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
    passed_over: list[str] = []
    has_table = False
    for source in tables(path, name, scratch, mapping.encoding, mapping.ignored_members):
        where = "" if source.name == name else f"in {source.name}, "
        days = stated_days(mapping, source.name) or stated_days(mapping, name)
        try:
            for piece in _read_table(source.open(), source.name, mapping, days):
                has_table = True
                yield piece
                if progress:
                    progress(source.share_read())
        except UnreadableFileError as error:
            # Archives and workbooks also hold notes and other tables, which have no times of day.
            is_other = isinstance(error, UnknownTableError) and not error.may_hold_trips
            if not is_other:
                raise UnreadableFileError(f"{where}{error}") from error
            passed_over.append(f"{where}{error}")
    if not has_table:
        raise UnreadableFileError(
            max(passed_over, key=len, default="it holds no trip file or station list.")
        )
    if progress:
        progress(1.0)


def _read_table(
    table: Table, name: str, mapping: Mapping, days: Days | None
) -> Iterator[TripBatch | StationTable]:
    fits = closest_fits(table.heads(), mapping)
    head, wanted = fits[0].head, {at for fit in fits for at in fit.positions.values()}
    rest = (block for block in table.blocks(head, fits[0].shape.header, wanted) if block.height)
    first = next(rest, numbered(pl.DataFrame(schema=cell_schema(len(head.cells))), 1))
    fit = best_fit(fits, first, mapping)
    blocks = map(fit.fields, chain([first], rest))
    part = Part(name, fit.shape.name, fit.shape.id_space, extra_columns=fit.extra)
    if isinstance(fit.shape, StationList):
        yield StationTable(
            part, pl.concat(map(StationReader(mapping, fit.shape).read_list, blocks))
        )
        return
    reader = TripReader(mapping, fit.shape, days)
    rows = reader.read(next(blocks))
    part = replace(part, time_resolution_s=reader.times.resolution_s)
    yield TripBatch(part, rows)
    for fields in blocks:
        yield TripBatch(part, reader.read(fields))
    reader.times.finish()
