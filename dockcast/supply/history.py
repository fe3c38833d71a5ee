"""Supply history: a row per station and quarter hour, in one Parquet document per UTC day."""

import io
from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import polars as pl

from dockcast.lake.store import Lake
from dockcast.supply.columns import FEATURES
from dockcast.supply.directory import Directory
from dockcast.supply.station import Slot
from dockcast.times import UTC_TIME, local_midnight, wall_time

_CONDITIONS = ("known", "empty", "full", "closed")
_SECONDS = [f"{condition}_s" for condition in _CONDITIONS]
# Rows keep the feed's own id, so that a mapping's fix also reaches the past.
_STORED = pl.Schema(
    {"feed_id": pl.String(), "slot": UTC_TIME} | dict.fromkeys(_SECONDS, pl.Int16()) | FEATURES
)
_TIMES = ("slot", "observed_at", "reported_at")


def save_history(lake: Lake, operator: str, slots: Sequence[tuple[str, Slot]]) -> None:
    """Merge slots in. The version with more known seconds wins, so saving again changes nothing."""
    rows = pl.DataFrame(
        [
            (feed_id, int(start), *map(round, seconds), *features)
            for feed_id, (start, *seconds, features) in slots
        ],
        schema=_STORED | dict.fromkeys(_TIMES, pl.Int64()),
        orient="row",
    ).with_columns((pl.col(_TIMES) * 1_000_000).cast(UTC_TIME))
    with lake.lock(f"supply-history-{operator}"):
        for (day,), new in rows.group_by(pl.col("slot").dt.date().alias("day")):
            key = _key(operator, day)
            merged = (
                pl.concat([_read(lake, key, _STORED.names()), new.select(_STORED.names())])
                .sort("feed_id", "slot", "known_s", "observed_at", maintain_order=True)
                .unique(["feed_id", "slot"], keep="last", maintain_order=True)
            )
            content = io.BytesIO()
            merged.write_parquet(content)
            lake.write(key, content.getvalue())


def hourly_supply(
    lake: Lake,
    operator: str,
    timezone: str | ZoneInfo,
    first_day: date | None = None,
    last_day: date | None = None,
) -> pl.DataFrame:
    """Minutes known, empty, full and closed per station and hour of these local days, inclusive.

    `hour` is the start of a local clock hour, in UTC. An hour without a row is unknown.
    """
    zone = str(timezone)
    since = local_midnight(first_day, zone) if first_day else None
    until = local_midnight(last_day + timedelta(days=1), zone) if last_day else None
    minutes_past = wall_time(pl.col("slot"), zone).dt.minute()
    hour = (pl.col("slot") - pl.duration(minutes=minutes_past)).alias("hour")
    names = [f"minutes_{condition}" for condition in _CONDITIONS]
    hours = pl.concat(
        _read(lake, key, ["feed_id", "slot", *_SECONDS])
        .group_by("feed_id", hour)
        .agg(pl.sum(*_SECONDS))
        for key in _day_keys(lake, operator, since, until)
    )
    return (
        # Where the zone's offset is not whole hours, one hour lies across two UTC days.
        hours.filter(_between("hour", since, until))
        .group_by("feed_id", "hour")
        .agg(
            (pl.sum(column) / 60).alias(name) for column, name in zip(_SECONDS, names, strict=True)
        )
        .filter(pl.col("minutes_known") > 0)
        .join(_trip_station_ids(lake, operator), on="feed_id")
        .sort("station_id", "hour", "minutes_known", "feed_id")
        .unique(["station_id", "hour"], keep="last", maintain_order=True)
        .select("station_id", "hour", *names, "capacity")
    )


def supply_observations(
    lake: Lake, operator: str, since: datetime | None = None, until: datetime | None = None
) -> pl.DataFrame:
    """The features as last observed in each quarter hour, from `since` through `until`."""
    days = _day_keys(lake, operator, since, until)
    return (
        pl.concat(_read(lake, key, ["feed_id", *FEATURES]) for key in days)
        .filter(_between("observed_at", since, until and until + timedelta(microseconds=1)))
        .join(_trip_station_ids(lake, operator), on="feed_id")
        .sort("station_id", "observed_at", "feed_id")
        .unique(["station_id", "observed_at"], keep="last", maintain_order=True)
        .select("station_id", *FEATURES)
    )


def _between(column: str, since: datetime | None, until: datetime | None) -> pl.Expr:
    after = pl.col(column) >= since.astimezone(UTC) if since else pl.lit(True)
    return after & (pl.col(column) < until.astimezone(UTC)) if until else after


def _trip_station_ids(lake: Lake, operator: str) -> pl.DataFrame:
    return pl.DataFrame(
        [
            (entry.feed_id, entry.station_id, entry.information.get("capacity"))
            for entry in Directory.load(lake, operator).entries.values()
        ],
        schema={"feed_id": pl.String, "station_id": pl.String, "capacity": pl.Int32},
        orient="row",
    )


def _day_keys(
    lake: Lake, operator: str, since: datetime | None, until: datetime | None
) -> list[str]:
    """Never empty: without any history, a key that reads as no rows."""
    first = _key(operator, since.astimezone(UTC).date() if since else date.min)
    last = _key(operator, until.astimezone(UTC).date() if until else date.max)
    stored = lake.list(f"supply/{operator}/history-v1", after=first.removesuffix(".parquet"))
    return [key for key in stored if first <= key <= last] or [first]


def _key(operator: str, day: date) -> str:
    return f"supply/{operator}/history-v1/{day.isoformat()}.parquet"


def _read(lake: Lake, key: str, columns: list[str]) -> pl.DataFrame:
    content = lake.read(key)
    if content is None:
        return _STORED.to_frame().select(columns)
    # An earlier release stored fewer features.
    stored = pl.scan_parquet(content, schema=_STORED, missing_columns="insert")
    return stored.select(columns).collect()
