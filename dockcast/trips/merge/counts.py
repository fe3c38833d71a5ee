"""Merges the served files' trips of some days: drops what is replaced or repeated, and counts."""

from collections.abc import Collection, Sequence
from datetime import date, datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

import polars as pl

from dockcast.lake.store import Lake
from dockcast.mappings.layout import ENDS
from dockcast.mappings.model import Mapping
from dockcast.times import UTC_TIME
from dockcast.trips.history import HOURLY
from dockcast.trips.landing.ledger import Delivery
from dockcast.trips.merge.database import Connect
from dockcast.trips.merge.duplicates import find_copies
from dockcast.trips.merge.served import ServedTrips, start_days
from dockcast.trips.places import described

_HOUR_US = 3_600_000_000
# Grouping by one integer is three times as fast as by its parts. Each of these is below the limit:
# days since 1970, and hours from the midnight before a trip's day to either of its ends.
_LIMIT = 1 << 18
_DAY = pl.col("day").cast(pl.Int64)
_KEY = pl.col("key")


class MergedDays(NamedTuple):
    """Each table has a `day`: the local day on which its trips start."""

    hourly: pl.DataFrame
    duplicates: pl.DataFrame
    observations: pl.DataFrame


def merge_days(
    connect: Connect,
    lake: Lake,
    mapping: Mapping,
    served: Sequence[Delivery],
    days: Collection[date],
) -> MergedDays | None:
    """The tables of these days, or None if no file has trips on them."""
    if start_days(served).isdisjoint(days):
        return None
    with_copies = ServedTrips(lake, mapping, served, days)
    copies = find_copies(connect, with_copies)
    trips, places = with_copies.without(copies), with_copies.places
    hourly = _hourly(described(trips, places, "station"), places, mapping.timezone)
    observations = _observations(described(trips, places, "number"), places)
    return MergedDays(hourly, copies, observations)


def _hourly(trips: pl.LazyFrame, places: pl.DataFrame, timezone: str) -> pl.DataFrame:
    """Departures and arrivals in separate rows, by start day, so a day can be replaced alone."""
    # Not every zone's hours begin on UTC's.
    offset = datetime.now(ZoneInfo(timezone)).utcoffset()
    shift_us = int(offset.total_seconds() * 1e6) % _HOUR_US if offset else 0

    def counted(end: str, time: str, **counts: pl.Expr) -> pl.DataFrame:
        hour = (pl.col(time).dt.epoch("us") + shift_us) // _HOUR_US - 24 * (_DAY - 1)
        key = (pl.col(f"{end}_station").cast(pl.Int64) * _LIMIT + _DAY) * _LIMIT + hour
        return trips.group_by(key=key).agg(**counts).collect(engine="streaming")

    member, electric = pl.col("is_member"), pl.col("is_electric")
    departures = counted(
        "start",
        "started_at",
        departures=pl.len(),
        member_departures=member.sum(),
        casual_departures=member.not_().sum(),
        electric_departures=electric.sum(),
        classic_departures=electric.not_().sum(),
    )
    # A ride with no end has no key.
    arrivals = counted("end", "ended_at", arrivals=pl.len()).drop_nulls("key")
    both = pl.concat([departures, arrivals], how="diagonal")
    station_ids = pl.concat([pl.Series([None], dtype=pl.String), places["station_id"]])
    day = _KEY // _LIMIT % _LIMIT
    return both.select(
        day.cast(pl.Date).alias("day"),
        pl.lit(station_ids.unique().sort()).gather(_KEY // _LIMIT**2).alias("station_id"),
        ((_KEY % _LIMIT + 24 * (day - 1)) * _HOUR_US - shift_us).cast(UTC_TIME).alias("hour"),
        pl.col(HOURLY.names()[2:]).fill_null(0).cast(pl.Int32),
    )


def _observations(trips: pl.LazyFrame, places: pl.DataFrame) -> pl.DataFrame:
    """The name and place that most of each day's trips give a station."""
    ends = pl.concat(
        trips.group_by(key=pl.col(f"{end}_number").cast(pl.Int64) * _LIMIT + _DAY).len()
        for end in ENDS
    )
    variant = ["day", "station_id", "id_space", "name", "lat", "lon"]
    return (
        ends.select(
            "len", day=(_KEY % _LIMIT).cast(pl.Date), number=(_KEY // _LIMIT).cast(pl.UInt32)
        )
        .join(places.lazy().drop_nulls("station_id"), on="number")
        .with_columns(pl.col("lat", "lon").round(6))
        .group_by(variant)
        .agg(trips=pl.sum("len").cast(pl.Int64))
        .sort(pl.col("name").is_null(), pl.col("lat").is_null(), -pl.col("trips"), *variant[2:])
        .unique(["day", "station_id"], keep="first")
        .collect(engine="streaming")
    )
