"""Finds the copies among served trips: a cheap hash picks candidates for the exact rules in SQL."""

from importlib.resources import files

import numpy as np
import polars as pl

from dockcast.trips.merge.database import Connect
from dockcast.trips.merge.served import ServedTrips, on_days
from dockcast.trips.places import described

COPIES = pl.Schema(
    {
        "day": pl.Date(),
        "row_id": pl.Int64(),
        "delivery": pl.Int32(),
        "is_repeat": pl.Boolean(),
        "is_dropped": pl.Boolean(),
    }
)


def find_copies(connect: Connect, served: ServedTrips) -> pl.DataFrame:
    """`COPIES`: every row of the days that is one of several copies of a trip."""
    copies, finished = _equal_rides(connect, served), _finished_elsewhere(served)
    return pl.concat([copies.join(finished, "row_id", "anti"), finished])


def _finished_elsewhere(served: ServedTrips) -> pl.DataFrame:
    """Rides that have no id and no end yet, but have their end in another file."""
    if not served.has_rides_without_end:
        return pl.DataFrame(schema=COPIES)
    departure = ["started_at", "start_station", "bike_id"]
    trips = served.around.filter(pl.col("trip_id").is_null(), on_days(served.days))
    trips, has_end = described(trips, served.places, "station"), pl.col("ended_at").is_not_null()
    starts = trips.filter(~has_end).select("started_at")
    # Another rider may have left at the same moment, and is then in both files.
    ended = has_end.sum().over([*departure, "delivery"])
    return (
        trips.join(starts, "started_at", "semi")
        .with_columns(ended=ended)
        .filter(~has_end, pl.col("ended") < pl.max("ended").over(departure))
        .select("day", "row_id", "delivery", is_repeat=True, is_dropped=True)
        .collect()
    )


def _equal_rides(connect: Connect, served: ServedTrips) -> pl.DataFrame:
    hashed = _with_copy_hash(served)
    repeated = _repeated(hashed.select("copy_hash"), served.most_rows)
    if repeated.is_empty():
        return pl.DataFrame(schema=COPIES)
    candidates = described(
        hashed.filter(pl.col("copy_hash").is_in(repeated.implode())),
        served.places,
        *("station_id", "name", "lat", "lon"),
    ).join(served.parts.lazy(), on=["delivery", "part"])
    # Through a file, since a month delivered twice makes every row a candidate.
    with served.lake.scratch() as scratch, connect() as duckdb:
        candidates.sink_parquet(scratch / "candidates", compression="lz4", maintain_order=False)
        duckdb.execute("SET temp_directory = ?", [str(scratch)])
        # Brackets keep the home's path from being read as a pattern.
        literal = str(scratch / "candidates").translate({ord(c): f"[{c}]" for c in "*?["})
        rules = (files("dockcast.trips.merge") / "duplicates.sql").read_text()
        copies: pl.DataFrame = duckdb.sql(rules, params={"candidates": literal}).pl()
    return copies.filter(on_days(served.days))


def _with_copy_hash(served: ServedTrips) -> pl.LazyFrame:
    """`copy_hash` is equal for all copies of a trip, and for few other rows."""
    trips = served.around
    if not trips.select(pl.col("trip_id").has_nulls()).collect(engine="streaming").item():
        return trips.with_columns(copy_hash=pl.col("trip_id").hash())
    stations = "start_station", "end_station"
    seconds = [pl.col(time).dt.epoch("s") for time in ("started_at", "ended_at")]
    return described(trips, served.places, "station").with_columns(
        copy_hash=pl.when(pl.col("trip_id").is_not_null())
        .then(pl.col("trip_id").hash())
        .when(pl.col("bike_id").is_not_null())
        .then(pl.struct("bike_id", *stations).hash())
        .otherwise(pl.struct(*seconds, *stations).hash())
    )


def _repeated(numbers: pl.LazyFrame, most_rows: int) -> pl.Series:
    """Sorting in place takes a fifth of the time and memory of a hash table."""
    gathered, filled = np.empty(most_rows, np.uint64), 0
    for batch in numbers.collect_batches(maintain_order=False):
        gathered[filled : filled + batch.height] = batch.to_series().to_numpy()
        filled += batch.height
    ordered = gathered[:filled]
    ordered.sort()
    return pl.Series(ordered[1:][ordered[1:] == ordered[:-1]])
