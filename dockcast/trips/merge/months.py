"""Puts freshly merged days into the month's stored tables."""

from collections.abc import Collection
from datetime import date

import polars as pl

from dockcast.lake.store import Lake
from dockcast.lake.tables import add_table, scan_tables
from dockcast.mappings.model import Mapping
from dockcast.trips.coverage import MIDDAY_HOURS, DayTotal
from dockcast.trips.manifest import Month
from dockcast.trips.merge.counts import MergedDays


def spliced_month(
    lake: Lake,
    mapping: Mapping,
    stored: Month | None,
    fresh: MergedDays | None,
    days: Collection[date],
) -> Month | None:
    """The month with `days`, which all lie in it, taken from `fresh`. None if it has no trips."""
    is_fresh = pl.col("day").is_in(list(days))
    halves = []
    if stored:
        halves.append([scan_tables(lake, key).filter(~is_fresh) for key in stored.object_keys])
    if fresh:
        halves.append([table.lazy().filter(is_fresh) for table in fresh])
    if not halves:
        return None
    month = MergedDays(*pl.collect_all(pl.concat(pair) for pair in zip(*halves, strict=True)))
    if month.hourly.is_empty() and month.duplicates.is_empty():
        return None
    prefix = f"merged/{mapping.operator}/{min(days):%Y-%m}"
    repeats = month.duplicates.filter("is_repeat")["delivery"].value_counts()
    return Month(
        hourly_key=add_table(lake, f"{prefix}-hourly", month.hourly),
        duplicates_key=add_table(lake, f"{prefix}-duplicates", month.duplicates),
        sightings_key=add_table(lake, f"{prefix}-sightings", month.sightings),
        last_hour=month.hourly.select(pl.max("hour")).item(),
        days=_day_totals(month.hourly, mapping.timezone),
        duplicates_by_delivery=dict(repeats.iter_rows()),
    )


def _day_totals(hourly: pl.DataFrame, timezone: str) -> dict[date, DayTotal]:
    is_midday = pl.col("hour").dt.convert_time_zone(timezone).dt.hour().is_in(list(MIDDAY_HOURS))
    departures = pl.col("departures")
    totals = (
        hourly.group_by("day", "hour")
        .agg(departures.sum())
        .group_by("day")
        .agg(departures.sum(), midday=departures.filter(is_midday).sum())
        .sort("day")
    )
    return {day: DayTotal(trips, midday) for day, trips, midday in totals.iter_rows()}
