"""What reading a file yields, whatever its format and layout."""

from dataclasses import dataclass

import polars as pl

from dockcast.times import UTC_TIME

# One row per non-empty record. A field that the layout lacks, or that is empty, is null.
TRIP_ROWS = pl.Schema(
    {
        # The record's first physical line in its part, from 1 (for a sheet, its row).
        "line": pl.Int64(),
        # The fault, if its field count, quoting or bytes are broken.
        "malformed": pl.String(),
        "trip_id": pl.String(),
        "bike_id": pl.String(),
        "started_at": UTC_TIME,
        "ended_at": UTC_TIME,
        # The text that failed, where either time is null. Null where the end is merely blank.
        "unreadable_time": pl.String(),
        "stated_duration_s": pl.Float64(),
        "distance_m": pl.Float64(),
        # A null id means away from any station.
        "start_station_id": pl.String(),
        "start_station_name": pl.String(),
        "start_lat": pl.Float64(),
        "start_lon": pl.Float64(),
        "end_station_id": pl.String(),
        "end_station_name": pl.String(),
        "end_lat": pl.Float64(),
        "end_lon": pl.Float64(),
        "is_member": pl.Boolean(),
        "is_electric": pl.Boolean(),
        "fare": pl.Decimal(18, 4),
        "currency": pl.String(),
        # The staff marker, or the depot or test station, that the mapping matched.
        "non_public": pl.String(),
    }
)

STATION_ROWS = pl.Schema(
    {
        "station_id": pl.String(),
        "name": pl.String(),
        "lat": pl.Float64(),
        "lon": pl.Float64(),
        "capacity": pl.Int32(),
    }
)


@dataclass(frozen=True)
class Part:
    """One table in a delivery: the file itself, an archive member or a sheet."""

    # The delivery's name, or the member's or sheet's path inside it. Unique in the delivery.
    name: str
    layout: str
    # Ids from different spaces are different stations even when they read the same.
    id_space: str
    # 1 for times to the second or finer, 60 for minutes, 3600 for hours.
    time_resolution_s: int = 1
    extra_columns: tuple[str, ...] = ()


@dataclass(frozen=True)
class TripBatch:
    """Consecutive `TRIP_ROWS` of one part. A part with only a header yields one empty batch."""

    part: Part
    rows: pl.DataFrame


@dataclass(frozen=True)
class StationTable:
    """The `STATION_ROWS` of a separate station list."""

    part: Part
    rows: pl.DataFrame
