"""Hourly weather from a file that the deployment supplies."""

from pathlib import Path

import polars as pl

from dockcast.errors import DockcastError, UnreadableFileError
from dockcast.features.calendar import Calendar
from dockcast.mappings.layout import NULLS
from dockcast.reading.clocks import DAY, ClockReader, WallTimes
from dockcast.reading.dates import DateOrder
from dockcast.reading.named_columns import read_named_columns
from dockcast.reading.numbers import read_numbers
from dockcast.times import UTC_TIME

# `precipitation_mm` falls in the hour that starts at `hour`.
WEATHER = pl.Schema(
    {"hour": UTC_TIME, "temperature_c": pl.Float64(), "precipitation_mm": pl.Float64()}
)
_MEASURES = WEATHER.names()[1:]


def read_weather_file(path: Path, calendar: Calendar) -> pl.DataFrame:
    """A row per hour (`time` with an offset) or per local day (`time` as a date)."""
    try:
        return _hourly(read_named_columns(path, ["time", *_MEASURES]), calendar)
    except (OSError, UnreadableFileError) as error:
        cause = f"{error.strerror}." if isinstance(error, OSError) else error
        raise DockcastError(
            f"The weather file {path} cannot be read: {cause} It needs the columns time "
            "(a date, or ISO 8601 with an offset), temperature_c and precipitation_mm."
        ) from error


def _hourly(cells: pl.DataFrame, calendar: Calendar) -> pl.DataFrame:
    if cells.is_empty():
        raise UnreadableFileError("it has no rows.")
    rows = pl.DataFrame({name: _numbers(cells, name) for name in _MEASURES})
    wall, offset = _times(cells)
    if not offset.count() and (wall % DAY == 0).all():
        days = rows.with_columns(day=(wall // DAY).cast(pl.Date))
        rows = calendar.hours_of(*days["day"]).join(days, on="day", maintain_order="left")
        return rows.with_columns(pl.col("precipitation_mm") / 24).select(WEATHER.names())
    _refuse_any(cells, offset.is_null(), "time", "has no offset, such as Z or +02:00")
    return rows.with_columns(hour=(wall - offset).cast(UTC_TIME)).select(WEATHER.names())


def _numbers(cells: pl.DataFrame, column: str) -> pl.Series:
    numbers = read_numbers(cells[column])
    is_unknown = cells[column].str.to_lowercase().is_in([null.lower() for null in NULLS])
    _refuse_any(cells, numbers.is_null() & ~is_unknown, column, "is not a number")
    return numbers


def _times(cells: pl.DataFrame) -> WallTimes:
    """No mapping states the order of day and month, so the dates must allow only one."""
    readings = (ClockReader(DateOrder(order, None)).read(cells["time"]) for order in (True, False))
    times, other = sorted(readings, key=lambda reading: reading.wall.null_count())
    _refuse_any(cells, times.wall.is_null(), "time", "is not a date or a time")
    if not other.wall.has_nulls():
        fault = "could have its day or its month first. Put the year first"
        _refuse_any(cells, times.wall != other.wall, "time", fault)
    return times


def _refuse_any(cells: pl.DataFrame, is_faulty: pl.Series, column: str, fault: str) -> None:
    for line, value in cells.filter(is_faulty).select("line", column).head(1).rows():
        raise UnreadableFileError(f"on line {line}, {column} {value or ''!r} {fault}.")
