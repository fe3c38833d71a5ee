"""Merges the current files' trips of some days: drops what is replaced or repeated, and counts."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import date, datetime
from importlib.resources import files
from typing import NamedTuple
from zoneinfo import ZoneInfo

import polars as pl
from duckdb import DuckDBPyConnection

from dockcast.lake.store import Lake
from dockcast.mappings.model import Mapping
from dockcast.reading.rows import UTC_TIME
from dockcast.trips.corrections import Sources, Standing, with_neighbours
from dockcast.trips.database import Connect

_HOUR_US = 3_600_000_000
_PARTS = pl.Schema(
    {
        "delivery": pl.Int32(),
        "part": pl.Int32(),
        "file_name": pl.String(),
        "part_name": pl.String(),
        "id_space": pl.String(),
        "time_resolution_s": pl.Int32(),
        "first_start": UTC_TIME,
        "last_start": UTC_TIME,
    }
)
_REPLACED = pl.Schema({"delivery": pl.Int32(), "filed_day": pl.Date(), "since": UTC_TIME})


class MergedDays(NamedTuple):
    """Each table has a `day`: the local day on which its trips start."""

    hourly: pl.DataFrame
    duplicates: pl.DataFrame
    sightings: pl.DataFrame


def merge_days(
    connect: Connect,
    lake: Lake,
    mapping: Mapping,
    sources: Sources,
    days: Collection[date],
) -> MergedDays | None:
    """The tables of these days, or None if no file has trips on them."""
    if not any(day in sources for day in days):
        return None
    offset = datetime.now(ZoneInfo(mapping.timezone)).utcoffset()
    shift_us = int(offset.total_seconds() * 1e6) % _HOUR_US if offset else 0
    hour = (pl.col("hour_number") * _HOUR_US - shift_us).cast(UTC_TIME)
    with merged_trips(connect, lake, mapping, sources, days) as duckdb:
        hourly = duckdb.sql(sql("hourly"), params={"hour_shift_us": shift_us}).pl()
        return MergedDays(
            hourly.with_columns(hour=hour).drop("hour_number"),
            duckdb.sql(f"FROM copies WHERE {_on(days)}").pl(),
            duckdb.sql(sql("sightings")).pl(),
        )


@contextmanager
def merged_trips(
    connect: Connect,
    lake: Lake,
    mapping: Mapping,
    sources: Sources,
    days: Collection[date],
) -> Iterator[DuckDBPyConnection]:
    """A connection whose view `trips` has each trip of these days once."""
    nearby = with_neighbours(days)
    standing = {one.file.number: one for day in nearby for one in sources.get(day, [])}.values()
    paths = [str(lake.path(key)) for one in standing for key in one.file.gated.trip_keys]
    filed_at = "ended_at" if mapping.filed_by == "end" else "started_at"
    with lake.scratch() as spill, connect() as duckdb:
        duckdb.execute("SET temp_directory = ?", [str(spill)])
        # The home's path is not a pattern, and no `name=value` in it is a column.
        literal_paths = [path.translate({ord(c): f"[{c}]" for c in "*?["}) for path in paths]
        duckdb.read_parquet(literal_paths, hive_partitioning=False).create_view("gated_trips")
        duckdb.register("parts", _parts(standing))
        duckdb.register("replaced", _replaced(standing))
        duckdb.execute(
            f"""
            CREATE OR REPLACE TEMP VIEW standing_trips AS
            FROM (SELECT *, (row_id >> 32)::INTEGER AS delivery FROM gated_trips) AS trip
            WHERE {_on(nearby)} {_not_replaced(standing, filed_at)}
            """
        )
        duckdb.execute(sql("duplicates"))
        duckdb.execute(
            f"""
            CREATE OR REPLACE TEMP VIEW trips AS
            FROM standing_trips ANTI JOIN (FROM copies WHERE is_dropped) USING (row_id)
            WHERE {_on(days)}
            """
        )
        yield duckdb


def sql(name: str) -> str:
    return (files("dockcast.trips") / "sql" / f"{name}.sql").read_text()


def _on(days: Collection[date]) -> str:
    """A range where that is exact: it is quicker, and lets Parquet statistics skip row groups."""
    first, last = min(days), max(days)
    within = f"day BETWEEN '{first}' AND '{last}'"
    if len(days) == (last - first).days + 1:
        return within
    listed = ", ".join(f"'{day}'" for day in days)
    return f"{within} AND day IN ({listed})"


def _not_replaced(standing: Collection[Standing], filed_at: str) -> str:
    if not any(one.replaced for one in standing):
        return ""
    return f"""AND NOT EXISTS (
        FROM replaced
        WHERE replaced.delivery = trip.delivery AND replaced.filed_day = trip.filed_day
            AND trip.{filed_at} >= replaced.since
    )"""


def _parts(standing: Collection[Standing]) -> pl.DataFrame:
    rows = [
        {**part.model_dump(), "part_name": part.name}
        | {"delivery": file.number, "file_name": file.name, "part": number}
        for file, _ in standing
        for number, part in enumerate(file.gated.parts)
    ]
    return pl.DataFrame(rows, schema=_PARTS)


def _replaced(standing: Collection[Standing]) -> pl.DataFrame:
    rows = [(one.file.number, *entry) for one in standing for entry in one.replaced.items()]
    return pl.DataFrame(rows, schema=_REPLACED, orient="row")
