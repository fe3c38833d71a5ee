"""The gated trips of some days that no correction has replaced. Copies are still among them."""

from collections.abc import Collection
from datetime import date
from functools import cached_property

import polars as pl

from dockcast.lake.store import Lake
from dockcast.lake.tables import scan_tables
from dockcast.mappings.model import Mapping
from dockcast.times import UTC_TIME
from dockcast.trips.merge.corrections import Sources, with_neighbours

_PARTS = pl.Schema(
    {
        "delivery": pl.Int32(),
        "part": pl.Int32(),
        "file_name": pl.String(),
        "time_resolution_s": pl.Int32(),
        "first_start": UTC_TIME,
        "last_start": UTC_TIME,
    }
)
_REPLACED = pl.Schema({"delivery": pl.Int32(), "filed_day": pl.Date(), "since": UTC_TIME})


class StandingTrips:
    """At least one of `days` must be in `sources`."""

    def __init__(
        self, lake: Lake, mapping: Mapping, sources: Sources, days: Collection[date]
    ) -> None:
        self.lake, self.mapping, self.days = lake, mapping, days
        self._nearby = with_neighbours(days)
        in_use = {one.file.number: one for day in self._nearby for one in sources.get(day, [])}
        self._standing = list(in_use.values())

    @cached_property
    def around(self) -> pl.LazyFrame:
        """Those of the days and their neighbours, where a trip's other copies may start."""
        keys = [key for file, _ in self._standing for key in file.gated.trip_keys]
        trips = scan_tables(self.lake, *keys).filter(on_days(self._nearby))
        trips = trips.with_columns(delivery=(pl.col("row_id") // (1 << 32)).cast(pl.Int32))
        rows = [
            (file.number, *entry) for file, by_day in self._standing for entry in by_day.items()
        ]
        if not rows:
            return trips
        replaced = pl.LazyFrame(rows, schema=_REPLACED, orient="row")
        is_replaced = (pl.col(self.mapping.filing_column) >= pl.col("since")).fill_null(False)
        joined = trips.join(replaced, on=["delivery", "filed_day"], how="left")
        return joined.filter(~is_replaced).drop("since")

    def without(self, copies: pl.DataFrame) -> pl.LazyFrame:
        """Each trip of the days themselves, once."""
        dropped = copies.filter("is_dropped")["row_id"].implode()
        return self.around.filter(on_days(self.days), ~pl.col("row_id").is_in(dropped))

    @cached_property
    def places(self) -> pl.DataFrame:
        """Each place, with a small `number` for it and one for its `station`, 0 for none."""
        keys = [key for file, _ in self._standing for key in file.gated.place_keys]
        return (
            scan_tables(self.lake, *keys)
            .unique("place")
            .with_row_index("number")
            .with_columns(station=pl.col("station_id").rank("dense").fill_null(0))
            .collect(engine="streaming")
        )

    @property
    def parts(self) -> pl.DataFrame:
        rows = [
            (
                file.number,
                number,
                file.name,
                part.time_resolution_s,
                part.first_start,
                part.last_start,
            )
            for file, _ in self._standing
            for number, part in enumerate(file.gated.parts)
        ]
        return pl.DataFrame(rows, schema=_PARTS, orient="row")

    @property
    def most_rows(self) -> int:
        return sum(file.gated.passed for file, _ in self._standing)


def on_days(days: Collection[date]) -> pl.Expr:
    """A range where that is exact: it is quicker, and lets Parquet statistics skip row groups."""
    first, last = min(days), max(days)
    within = pl.col("day").is_between(first, last)
    is_unbroken = len(days) == (last - first).days + 1
    return within if is_unbroken else within & pl.col("day").is_in(list(days))
