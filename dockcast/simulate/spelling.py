"""Spells trips the way that one layout does: the reverse of reading."""

import re

import polars as pl

from dockcast.mappings.layout import ENDS, METRES_IN, SECONDS_IN, Layout
from dockcast.mappings.model import Mapping
from dockcast.reading.rows import TRIP_ROWS
from dockcast.times import local_text, wall_time


def in_layout(trips: pl.DataFrame, mapping: Mapping, layout: Layout) -> pl.DataFrame:
    """The layout's columns, from any of those of `TRIP_ROWS`. The others are left empty."""
    absent = {name: pl.lit(None, kind) for name, kind in TRIP_ROWS.items() if name not in trips}
    fields = _fields(mapping, layout)
    return trips.with_columns(**absent).select(
        (fields[field] if field else pl.lit(None, pl.String)).alias(column)
        for column, field in layout.columns.items()
    )


def _fields(mapping: Mapping, layout: Layout) -> dict[str, pl.Expr]:
    elapsed_s = (pl.col("ended_at") - pl.col("started_at")).dt.total_seconds()
    duration = (
        pl.coalesce("stated_duration_s", elapsed_s) / SECONDS_IN[layout.duration_unit or "seconds"]
    )
    fields = {
        "trip_id": pl.col("trip_id"),
        "bike_id": pl.col("bike_id"),
        "fare": pl.col("fare").cast(pl.String),
        "duration": duration.round().cast(pl.Int64),
        "distance": (pl.col("distance_m") / METRES_IN[layout.distance_unit or "metres"]).round(2),
        "rider_type": _either("is_member", layout.member[0], layout.casual[0]),
        "bike_type": _either("is_electric", layout.electric[0], "classic"),
    }
    for end, moment in zip(ENDS, ("started_at", "ended_at"), strict=True):
        fields |= _time_fields(end, pl.col(moment), mapping, layout) | _station_fields(
            end, mapping, layout
        )
    return fields


def _either(column: str, if_true: str, if_false: str) -> pl.Expr:
    return pl.when(column).then(pl.lit(if_true)).when(~pl.col(column)).then(pl.lit(if_false))


def _time_fields(end: str, moment: pl.Expr, mapping: Mapping, layout: Layout) -> dict[str, pl.Expr]:
    if layout.epoch_unit:
        return {f"{end}_time": moment.dt.epoch("s" if layout.epoch_unit == "seconds" else "ms")}
    if layout.time_resolution_s > 1:
        moment = moment.dt.truncate(f"{layout.time_resolution_s}s")
    zone = mapping.timezone if layout.clock == "local" else "UTC"
    if f"{end}_date" in layout.fields:
        date_format, *clock_format = re.split(r"[ T](?=%-?[HI])", layout.time_format)
        return {
            f"{end}_date": local_text(moment, zone, date_format),
            f"{end}_time": local_text(moment, zone, "".join(clock_format) or "%H:%M:%S"),
        }
    if layout.file_format == "xlsx":
        return {f"{end}_time": wall_time(moment, zone)}
    return {f"{end}_time": local_text(moment, zone, layout.time_format)}


def _station_fields(end: str, mapping: Mapping, layout: Layout) -> dict[str, pl.Expr]:
    station_id = pl.col(f"{end}_station_id")
    name = pl.coalesce(f"{end}_station_name", station_id)
    away = pl.lit(next(iter(mapping.away.named), None), pl.String)
    lat, lon = pl.col(f"{end}_lat"), pl.col(f"{end}_lon")
    return {
        f"{end}_station_id": station_id + layout.station_ids.suffix,
        f"{end}_station_name": name.fill_null(away),
        f"{end}_station_id_and_name": station_id + " " + name,
        f"{end}_station_name_and_id": name + " (" + station_id + ")",
        f"{end}_lat": lat,
        f"{end}_lon": lon,
        f"{end}_point": pl.format("{},{}", lat, lon),
    }
