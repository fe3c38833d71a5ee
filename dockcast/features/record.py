"""An operator's recorded demand: one snapshot of its trips, and when its docks held them back."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from dockcast.features.calendar import Calendar
from dockcast.features.schema import DIRECTIONS, FEATURES_VERSION
from dockcast.lake.store import Lake
from dockcast.mappings.model import Mapping
from dockcast.supply.history import hourly_supply
from dockcast.trips.history import TripHistory

COUNTS = (
    *DIRECTIONS,
    "member_departures",
    "casual_departures",
    "electric_departures",
    "classic_departures",
)


@dataclass(frozen=True)
class DemandRecord:
    mapping: Mapping
    history: TripHistory

    @classmethod
    def load(cls, lake: Lake, mapping: Mapping) -> "DemandRecord":
        return cls(mapping, TripHistory.load(lake, mapping.operator))

    @cached_property
    def calendar(self) -> Calendar:
        return Calendar.of(self.mapping)

    @property
    def revision(self) -> str:
        """Differs whenever the trips, the calendar or the features' definitions do."""
        calendar = zlib.crc32(repr(self.calendar).encode())
        return f"{FEATURES_VERSION}.{self.history.revision}.{calendar:x}"

    def blocked_hours(self, first_day: date, last_day: date) -> pl.DataFrame:
        """Per direction, the share of an hour in which a station could serve no such trip."""
        supply = hourly_supply(
            self.history.lake, self.mapping.operator, self.mapping.timezone, first_day, last_day
        )
        closed = pl.col("minutes_closed")
        return supply.select(
            "station_id",
            "hour",
            departures=(pl.col("minutes_empty") + closed) / 60,
            arrivals=(pl.col("minutes_full") + closed) / 60,
        ).filter(pl.max_horizontal(DIRECTIONS) > 0)

    @cached_property
    def covered_days(self) -> list[date]:
        return self.history.covered_days()

    @cached_property
    def stations(self) -> pl.DataFrame:
        return self.history.stations().sort("station_id", "valid_from")

    @cached_property
    def stamps(self) -> list[datetime]:
        """When each covered day became known."""
        return [self.calendar.known_at(day) for day in self.covered_days]


class TripCube:
    """Some covered days as arrays, each built when first asked for."""

    def __init__(self, record: DemandRecord, days: Sequence[date]) -> None:
        self.days = days
        self._record = record
        trips = record.history.hourly_addends(days[0], days[-1]).collect()
        ids = pl.concat([trips["station_id"].unique(), record.stations["station_id"]])
        self.station_ids = ids.drop_nulls().unique().sort()
        self._trips = self._locate(trips)

    @cached_property
    def periods(self) -> pl.DataFrame:
        """A blank period per station, then the station history, each with its `station` index."""
        numbered = self.station_ids.to_frame().with_row_index("station")
        history = self._record.stations.join(numbered, on="station_id", maintain_order="left")
        listed = pl.max_horizontal(pl.min("valid_from").over("station_id"), "demand_since")
        return pl.concat([numbered, history.with_columns(listed=listed)], how="diagonal").rechunk()

    @cached_property
    def hourly(self) -> NDArray[np.float32]:
        """[day, station, direction, clock hour]."""
        return self._by_station_and_hour(self._trips)

    @cached_property
    def blocked(self) -> NDArray[np.float32] | None:
        """As `hourly`, the blocked share of each hour; None if no hour is known to be blocked."""
        shares = self._record.blocked_hours(self.days[0], self.days[-1])
        if shares.is_empty():
            return None
        return np.minimum(self._by_station_and_hour(self._locate(shares)), 1)

    @cached_property
    def daily(self) -> NDArray[np.float32]:
        """[count, day, station]."""
        return self._sum(self._trips, COUNTS, station=len(self.station_ids))

    @cached_property
    def both_ways(self) -> NDArray[np.float32]:
        """[day, station]."""
        return np.asarray(self.daily[:2].sum(axis=0))

    @cached_property
    def city_daily(self) -> NDArray[np.float32]:
        return self._sum(self._trips, COUNTS)

    @cached_property
    def city_hourly(self) -> NDArray[np.float32]:
        return self._sum(self._trips, DIRECTIONS, clock_hour=24).swapaxes(0, 1)

    def _locate(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Add each row's place along the axes, and drop the rows of uncovered days."""
        places = (
            rows.select(pl.col("hour").unique())
            .with_columns(*self._record.calendar.local_clock())
            .join(pl.DataFrame({"day": self.days}).with_row_index("row"), on="day")
        )
        return (
            rows.join(places, on="hour")
            .join(self.station_ids.to_frame().with_row_index("station"), "station_id", how="left")
            .drop("station_id", "hour", "day")
        )

    def _by_station_and_hour(self, rows: pl.DataFrame) -> NDArray[np.float32]:
        sums = self._sum(rows, DIRECTIONS, station=len(self.station_ids), clock_hour=24)
        return np.ascontiguousarray(sums.transpose(1, 2, 0, 3))

    def _sum(self, rows: pl.DataFrame, counts: Sequence[str], **axes: int) -> NDArray[np.float32]:
        """[count, day, *axes]. An hour that the clocks repeat adds up."""
        sizes = {"row": len(self.days), **axes}
        rows = rows.drop_nulls(list(sizes))
        sums = np.zeros((len(counts), *sizes.values()), np.float32)
        if rows.height:
            cells = np.ravel_multi_index([rows[axis].to_numpy() for axis in sizes], sums.shape[1:])
            for total, count in zip(sums, counts, strict=True):
                total.ravel()[:] = np.bincount(cells, rows[count].to_numpy(), total.size)
        return sums
