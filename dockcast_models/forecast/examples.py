"""Cases with their labels, the trips that really happened, for training and testing."""

from dataclasses import dataclass
from datetime import date

import polars as pl

from dockcast.features.cube import Floats
from dockcast.features.record import DemandRecord
from dockcast.features.schema import DIRECTIONS
from dockcast_models.forecast.cases import Cases

_KEY = ["station_id", "hour"]


@dataclass(frozen=True)
class Examples:
    cases: Cases
    # [case, direction].
    trips: Floats
    # [case, direction]: the share of the hour in which the station could serve such a trip.
    available: Floats

    @classmethod
    def of(cls, record: DemandRecord, features: pl.DataFrame) -> "Examples":
        """Every hour of each feature row's `day`, which must be covered."""
        calendar = record.calendar
        cases = Cases.of(calendar, features, calendar.hours_of(*features["day"].unique()))
        keys = cases.keys().with_columns(cases.hours["day"])
        trips, blocked = [], []
        # A month at a time, as a large city's year is far more than the cases need.
        for _, month in keys.group_by(pl.col("day").dt.month_start()):
            first, last = month["day"].sort()[[0, -1]]
            trips.append(trips_by_hour(record, first, last).join(month, on=_KEY, how="semi"))
            blocked.append(record.blocked_hours(first, last).join(month, on=_KEY, how="semi"))
        available = 1 - look_up(keys, pl.concat(blocked)).clip(0, 1)
        return cls(cases, look_up(keys, pl.concat(trips)), available)


def trips_by_hour(record: DemandRecord, first_day: date, last_day: date) -> pl.DataFrame:
    return record.history.hourly(first_day, last_day).select(*_KEY, *DIRECTIONS)


def look_up(keys: pl.DataFrame, values: pl.DataFrame) -> Floats:
    """[key, direction]; 0 where `values` has no row with the columns that it shares with `keys`."""
    shared = [column for column in keys.columns if column in values]
    found = keys.join(values, on=shared, how="left", maintain_order="left")
    return found.select(pl.col(DIRECTIONS).fill_null(0).cast(pl.Float32)).to_numpy(order="c")
