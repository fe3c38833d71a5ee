"""An operator's local days: when they start, what kind they are, and when they become known."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import numpy as np
import polars as pl
from numpy.typing import NDArray

from dockcast.features.days_off import days_off
from dockcast.mappings.model import Mapping
from dockcast.settings.calendar import HolidayChanges
from dockcast.times import local_midnight, wall_time

SATURDAY, SUNDAY = 5, 6
NO_CHANGES = HolidayChanges()


@dataclass(frozen=True)
class Calendar:
    timezone: str
    country: str
    subdivision: str | None = None
    delivery_lag_days: int = 0
    holidays: HolidayChanges = NO_CHANGES

    @classmethod
    def of(cls, mapping: Mapping, holidays: HolidayChanges = NO_CHANGES) -> "Calendar":
        return cls(
            mapping.timezone,
            mapping.country,
            mapping.subdivision,
            mapping.delivery_lag_days,
            holidays,
        )

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    def start_of(self, day: date) -> datetime:
        return local_midnight(day, self.timezone)

    def end_of(self, day: date) -> datetime:
        return self.start_of(day + timedelta(days=1))

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()

    def known_at(self, day: date) -> datetime:
        """When a day's trips have arrived, which is the event time of its offline rows."""
        return self.end_of(day + timedelta(days=self.delivery_lag_days))

    def is_holiday(self, day: date) -> bool:
        usual = day in days_off(self.country, self.subdivision, day.year)
        return usual if (verdict := self.holidays.verdict(day)) is None else verdict

    def kinds(self, days: Sequence[date]) -> NDArray[np.intp]:
        """Each day's weekday from Monday = 0. People ride on a holiday as on a Sunday."""
        return np.array(
            [
                SUNDAY if day.weekday() < SATURDAY and self.is_holiday(day) else day.weekday()
                for day in days
            ],
            dtype=np.intp,
        )

    def local_clock(self, column: str = "hour") -> tuple[pl.Expr, pl.Expr]:
        """A UTC column's local `day` and `clock_hour`."""
        local = wall_time(pl.col(column), self.timezone)
        return local.dt.date().alias("day"), local.dt.hour().cast(pl.Int64).alias("clock_hour")

    def hours_from(self, moment: datetime, count: int) -> pl.DataFrame:
        """`hour`, `day` and `clock_hour` of consecutive hours, from the one holding `moment`."""
        local = moment.astimezone(self.zone)
        first = local.replace(minute=0, second=0, microsecond=0).astimezone(UTC)
        last = first + timedelta(hours=count - 1)
        hours = pl.datetime_range(first, last, "1h", time_unit="us", eager=True)
        return pl.DataFrame({"hour": hours.dt.convert_time_zone("UTC")}).with_columns(
            *self.local_clock()
        )

    def hours_of(self, *days: date) -> pl.DataFrame:
        """As `hours_from`, for whole days: 23 or 25 hours when the clocks change."""
        start, end = self.start_of(min(days)), self.end_of(max(days))
        hours = self.hours_from(start, (end - start) // timedelta(hours=1))
        return hours.filter(pl.col("day").is_in(days))
