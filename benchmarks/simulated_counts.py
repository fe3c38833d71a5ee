"""Simulated hourly counts, put straight into a lake, to test and time what follows ingest."""

from datetime import date, timedelta

import numpy as np
import polars as pl

from dockcast.features.calendar import SATURDAY, Calendar
from dockcast.lake.store import Lake
from dockcast.lake.tables import add_table
from dockcast.mappings.model import Mapping
from dockcast.times import UTC_TIME
from dockcast.trips.history import HOURLY, STATIONS, TripHistory
from dockcast.trips.manifest import Manifest, Month, load_manifest, save_manifest


def simulate_counts(
    mapping: Mapping,
    stations: int,
    first_day: date,
    days: int,
    daily_trips: float = 40,
    seed: int = 0,
) -> pl.DataFrame:
    """Commuter peaks, quiet weekends and weather-like swings, at stations `0`, `1` and so on."""
    random, calendar = np.random.default_rng(seed), Calendar.of(mapping)
    ids = pl.Series(np.arange(stations)).cast(pl.String)
    size = random.lognormal(-0.2, 0.6, stations) * daily_trips
    homeward = random.uniform(0.1, 0.9, stations)
    frames = []
    for day in (first_day + timedelta(days=number) for number in range(days)):
        hours = calendar.hours_of(day)
        morning, noon, evening = (
            np.exp(-0.5 * ((hours["clock_hour"].to_numpy() - peak) / width) ** 2) / (2.5 * width)
            for peak, width in ((8, 1.0), (14, 4.0), (17, 1.3))
        )
        commuting = 0.6 * (calendar.kinds([day])[0] < SATURDAY)
        swing = random.lognormal(0, 0.15)
        counts = {}
        for way, early in (("departures", homeward), ("arrivals", 1 - homeward)):
            shape = (
                commuting * (np.outer(early, morning) + np.outer(1 - early, evening)) + 0.4 * noon
            )
            counts[way] = random.poisson(shape * size[:, None] * swing).ravel()
        for one, other in (("member", "casual"), ("electric", "classic")):
            counts[f"{one}_departures"] = random.binomial(counts["departures"], 0.7)
            counts[f"{other}_departures"] = counts["departures"] - counts[f"{one}_departures"]
        frame = pl.DataFrame(
            {
                "station_id": ids[np.repeat(np.arange(stations), hours.height)],
                "hour": hours["hour"][np.tile(np.arange(hours.height), stations)],
                **counts,
            }
        )
        frames.append(frame.filter(pl.col("departures") + pl.col("arrivals") > 0))
    return pl.concat(frames)


def store_counts(
    lake: Lake, mapping: Mapping, counts: pl.DataFrame, stations: pl.DataFrame | None = None
) -> TripHistory:
    """Make these the operator's whole history. Columns that are left out get defaults."""
    day, _ = Calendar.of(mapping).local_clock()
    missing = {name: pl.lit(0) for name in HOURLY if name not in counts}
    counts = counts.with_columns(**missing).select(HOURLY.names()).cast(HOURLY).with_columns(day)
    manifest = Manifest(
        revision=load_manifest(lake, mapping.operator).revision + 1, timezone=mapping.timezone
    )
    for (first,), month in counts.group_by(pl.col("day").dt.month_start().alias("month")):
        key = add_table(lake, f"simulated/{mapping.operator}", month.drop("day"))
        totals = month.group_by("day").agg(pl.sum("departures").clip(1))
        manifest.months[first] = Month(
            hourly_key=key,
            duplicates_key=key,
            observations_key=key,
            last_hour=month.select(pl.max("hour")).item(),
            days={day: (*[0] * 12, trips, *[0] * 11) for day, trips in totals.rows()},
            duplicates_by_delivery={},
        )
    if stations is None:
        stations = _stations_of(counts)
    beliefs = pl.DataFrame(schema={**STATIONS, "learned_at": UTC_TIME, "superseded_at": UTC_TIME})
    manifest.stations_key = add_table(
        lake,
        f"simulated/{mapping.operator}",
        pl.concat([beliefs, stations], how="diagonal_relaxed").cast(beliefs.schema),
    )
    save_manifest(lake, mapping.operator, manifest)
    return TripHistory(lake, manifest)


def _stations_of(counts: pl.DataFrame) -> pl.DataFrame:
    scatter = pl.col("station_id").hash(0)
    return (
        counts.drop_nulls("station_id")
        .group_by("station_id")
        .agg(valid_from=pl.min("day"))
        .with_columns(
            name="Simulated " + pl.col("station_id"),
            lat=45 + scatter % 1000 / 1e4,
            lon=10 + scatter // 1000 % 1000 / 1e4,
            capacity=20,
        )
    )
