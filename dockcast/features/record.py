"""An operator's recorded demand: a snapshot of its trips, and when stations were empty or full."""

import zlib
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from importlib.metadata import version
from typing import Any

import polars as pl
from numpy.typing import NDArray

from dockcast.features.calendar import Calendar
from dockcast.features.schema import DIRECTIONS, FEATURES_VERSION
from dockcast.home import Home
from dockcast.mappings.model import Mapping
from dockcast.settings.calendar import HolidayChanges
from dockcast.supply.history import hourly_supply
from dockcast.trips.history import TripHistory


@dataclass(frozen=True)
class DemandRecord:
    mapping: Mapping
    history: TripHistory
    holidays: HolidayChanges

    @classmethod
    def load(cls, home: Home, mapping: Mapping) -> "DemandRecord":
        return cls.of(home, mapping, TripHistory.load(home.lake, mapping.operator))

    @classmethod
    def of(cls, home: Home, mapping: Mapping, history: TripHistory) -> "DemandRecord":
        return cls(mapping, history, home.settings.operator(mapping.operator).holidays)

    @cached_property
    def calendar(self) -> Calendar:
        return Calendar.of(self.mapping, self.holidays)

    @property
    def revision(self) -> str:
        """Differs whenever the trips, the calendar or the features' definitions do."""
        calendar = zlib.crc32(f"{self.calendar} {version('tzdata')} {version('holidays')}".encode())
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
        """The station history in order. `listed` is the first day of the present station."""
        listed = pl.max_horizontal(pl.min("valid_from").over("station_id"), "demand_since")
        return self.history.stations().sort("station_id", "valid_from").with_columns(listed=listed)

    @cached_property
    def station_ids(self) -> pl.Series:
        return self.stations["station_id"].unique(maintain_order=True)

    @cached_property
    def station_type(self) -> pl.Enum:
        return pl.Enum(self.station_ids)

    @cached_property
    def period_arrays(self) -> list[NDArray[Any]]:
        """Columns of `stations`: index in `station_ids`, `valid_from`, `demand_since`, `listed`."""
        place = pl.col("station_id").rle_id()
        return [
            c.to_numpy()
            for c in self.stations.select(place, "valid_from", "demand_since", "listed")
        ]

    @cached_property
    def stamps(self) -> list[datetime]:
        """When each covered day became known."""
        return [self.calendar.known_at(day) for day in self.covered_days]
