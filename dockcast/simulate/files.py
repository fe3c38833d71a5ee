"""Writes trips as an operator would deliver them."""

from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import polars as pl

from dockcast.errors import DockcastError
from dockcast.mappings.layout import Layout
from dockcast.mappings.model import Mapping
from dockcast.simulate.spelling import in_layout
from dockcast.simulate.trips import Simulation
from dockcast.times import wall_time

_SHEET_ROWS = 1_048_575
# The longest simulated trip ends this many days after the one it began on.
_LONGEST_TRIP = timedelta(days=2)


def write_simulated(simulation: Simulation, folder: Path, first_day: date, last_day: date) -> Path:
    """Write one file of these days, under a name that states them and says it is simulated."""
    mapping, layout = simulation.mapping, simulation.layout
    days = f"{first_day}" if first_day == last_day else f"{first_day}_{last_day}"
    path = folder / f"simulated_{days}.{layout.file_format}"
    folder.mkdir(parents=True, exist_ok=True)
    write_trips(filed_trips(simulation, first_day, last_day), path, mapping, layout)
    return path


def filed_trips(simulation: Simulation, first_day: date, last_day: date) -> Iterator[pl.DataFrame]:
    """The trips that the operator would put in a file of these days, a day's starts at a time."""
    if simulation.mapping.filed_by == "start":
        return simulation.days(first_day, last_day)
    end_day = wall_time(pl.col("ended_at"), simulation.mapping.timezone).dt.date()
    days = simulation.days(first_day - _LONGEST_TRIP, last_day)
    return (trips.filter(end_day.is_between(first_day, last_day)) for trips in days)


def write_trips(
    trips: pl.DataFrame | Iterable[pl.DataFrame],
    path: Path,
    mapping: Mapping,
    layout: Layout | None = None,
) -> None:
    """Write frames with any of the columns of `TRIP_ROWS`, by default in the current layout."""
    layout = layout or mapping.layouts[0]
    frames = [trips] if isinstance(trips, pl.DataFrame) else trips
    tables = (in_layout(frame, mapping, layout) for frame in frames)
    if layout.file_format == "xlsx":
        _write_workbook(pl.concat(tables), path)
        return
    with path.open("wb") as file:
        for index, table in enumerate(tables):
            if layout.file_format == "jsonl":
                table.write_ndjson(file)
            else:
                has_header = layout.header and index == 0
                table.write_csv(file, include_header=has_header, separator=layout.delimiter)


def _write_workbook(table: pl.DataFrame, path: Path) -> None:
    from xlsxwriter import Workbook  # type: ignore[import-untyped]

    if table.height > _SHEET_ROWS:
        raise DockcastError(f"A sheet holds {_SHEET_ROWS:,} trips at most. Simulate fewer days.")
    options = {
        "constant_memory": True,
        "strings_to_formulas": False,
        "strings_to_urls": False,
        "default_date_format": "yyyy-mm-dd hh:mm:ss",
    }
    with Workbook(path, options) as workbook:
        # A fixed date, so that the same trips always make the same bytes.
        workbook.set_properties({"created": datetime(2000, 1, 1, tzinfo=UTC)})
        sheet = workbook.add_worksheet("simulated")
        sheet.write_row(0, 0, table.columns)
        for number, row in enumerate(table.iter_rows(), start=1):
            sheet.write_row(number, 0, row)
