"""Hourly weather from a file that the deployment supplies."""

from datetime import UTC, datetime
from pathlib import Path

import polars as pl

from dockcast.errors import DockcastError
from dockcast.features.calendar import Calendar
from dockcast.times import UTC_TIME

# `precipitation_mm` falls in the hour that starts at `hour`.
WEATHER = pl.Schema(
    {"hour": UTC_TIME, "temperature_c": pl.Float64(), "precipitation_mm": pl.Float64()}
)


def read_weather_file(path: Path, calendar: Calendar) -> pl.DataFrame:
    """A row per hour (`time` with an offset) or per local day (`time` as a date)."""
    measures = WEATHER.names()[1:]
    try:
        rows = pl.read_csv(path, infer_schema=False, glob=False).select(
            "time", pl.col(measures).cast(pl.Float64).fill_nan(None)
        )
        if rows["time"].str.len_chars().max() == len("2024-06-30"):
            days = rows.with_columns(day=pl.col("time").str.to_date("%Y-%m-%d"))
            hours = calendar.hours_of(*days["day"].drop_nulls())
            rows = hours.join(days, on="day").with_columns(pl.col("precipitation_mm") / 24)
        else:
            times = [datetime.fromisoformat(text or "") for text in rows["time"]]
            if any(time.tzinfo is None for time in times):
                raise ValueError("a time has no offset")
            hours = pl.DataFrame({"hour": [t.astimezone(UTC) for t in times]}, {"hour": UTC_TIME})
            rows = rows.hstack(hours)
    except (OSError, ValueError, pl.exceptions.PolarsError) as error:
        raise DockcastError(
            f"The weather file {path} cannot be read: {str(error).splitlines()[0]}. It needs the "
            "columns time (a date, or ISO 8601 with an offset), temperature_c and precipitation_mm."
        ) from error
    return rows.select(WEATHER.names())
