"""The served files' trips on some days, without those replaced. Copies are still among them."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date, timedelta
from functools import cached_property

import polars as pl

from dockcast.lake.store import Lake
from dockcast.lake.tables import scan_tables
from dockcast.mappings.model import Mapping
from dockcast.times import UTC_TIME
from dockcast.trips.filing import filed_at, within
from dockcast.trips.landing.ledger import Delivery
from dockcast.trips.landing.verdict import Span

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


class ServedTrips:
    """At least one of the served files must have trips on `days`."""

    def __init__(
        self, lake: Lake, mapping: Mapping, served: Sequence[Delivery], days: Collection[date]
    ) -> None:
        self.lake, self.mapping, self.days = lake, mapping, days
        self._nearby = with_neighbours(days)
        self._files = [
            (file, file.gated)
            for file in served
            if file.gated and not self._nearby.isdisjoint(file.gated.start_days)
        ]

    @cached_property
    def around(self) -> pl.LazyFrame:
        """Those of the days and their neighbours, where a trip's other copies may start."""
        keys_by_replaced: dict[tuple[Span, ...], list[str]] = {}
        for file, gated in self._files:
            keys_by_replaced.setdefault(replaced_spans(file), []).extend(gated.trip_keys)
        filed = filed_at(self.mapping)
        scans = []
        for spans, keys in keys_by_replaced.items():
            trips = scan_tables(self.lake, *keys).filter(on_days(self._nearby))
            scans.append(trips.filter(~within(filed, spans)) if spans else trips)
        delivery = (pl.col("row_id") // (1 << 32)).cast(pl.Int32)
        return pl.concat(scans).with_columns(delivery=delivery)

    def without(self, copies: pl.DataFrame) -> pl.LazyFrame:
        """Each trip of the days themselves, once."""
        dropped = copies.filter("is_dropped")["row_id"].implode()
        return self.around.filter(on_days(self.days), ~pl.col("row_id").is_in(dropped))

    @cached_property
    def places(self) -> pl.DataFrame:
        """Each place, with a small `number` for it and one for its `station`, 0 for none."""
        keys = [key for _, gated in self._files for key in gated.place_keys]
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
            (file.number, n, file.name, part.time_resolution_s, part.first_start, part.last_start)
            for file, gated in self._files
            for n, part in enumerate(gated.parts)
        ]
        return pl.DataFrame(rows, schema=_PARTS, orient="row")

    @property
    def has_rides_without_end(self) -> bool:
        return any(gated.rides_without_end for _, gated in self._files)

    @property
    def most_rows(self) -> int:
        return sum(gated.passed for _, gated in self._files)


def replaced_spans(file: Delivery) -> tuple[Span, ...]:
    replacements = file.verdict.replacements if file.verdict else ()
    return tuple(span for replacement in replacements for span in replacement.spans or ())


def replaced_trips(lake: Lake, mapping: Mapping, file: Delivery) -> dict[int, int]:
    """How many of a file's trips each later delivery took the place of."""
    if not (file.gated and file.verdict) or file.verdict.holds or file.withdrawn_at:
        return {}
    counts: dict[int, int] = {}
    gone: list[Span] = []
    for replacement in file.verdict.replacements:
        total = file.gated.passed
        if replacement.spans is not None:
            gone += replacement.spans
            is_gone = within(filed_at(mapping), gone)
            total = scan_tables(lake, *file.gated.trip_keys).select(is_gone.sum()).collect().item()
        counts[replacement.by] = total - sum(counts.values())
    return counts


def start_days(files: Iterable[Delivery]) -> set[date]:
    return {day for file in files if file.gated for day in file.gated.start_days}


def by_month(days: Iterable[date]) -> dict[date, list[date]]:
    """In order, under each month's first day."""
    months: dict[date, list[date]] = {}
    for day in sorted(days):
        months.setdefault(day.replace(day=1), []).append(day)
    return months


def with_neighbours(days: Iterable[date]) -> set[date]:
    return {day + timedelta(days=step) for day in days for step in (-1, 0, 1)}


def on_days(days: Collection[date]) -> pl.Expr:
    """A range where that is exact: it is quicker, and lets Parquet statistics skip row groups."""
    first, last = min(days), max(days)
    in_range = pl.col("day").is_between(first, last)
    is_unbroken = len(days) == (last - first).days + 1
    return in_range if is_unbroken else in_range & pl.col("day").is_in(list(days))
