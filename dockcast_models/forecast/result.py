"""A forecast as people and the planner get it."""

from dataclasses import dataclass
from datetime import datetime, timedelta

import polars as pl

from dockcast.errors import DockcastError
from dockcast.features.cube import Floats
from dockcast.features.schema import DIRECTIONS
from dockcast_models.forecast.cases import Cases
from dockcast_models.forecast.intervals import HIGH, LOW, NegativeBinomial

SEASONAL = "seasonal"
MOST_HOURS = 168


class NoDemandError(DockcastError):
    """No day's trips are known yet."""


@dataclass(frozen=True)
class Forecast:
    operator: str
    timezone: str
    at: datetime
    # `station_id`, `hour` (UTC), `departures`, `arrivals`, and each one's `_low` and `_high`.
    hours: pl.DataFrame
    # `station_id`, `name`, `lat`, `lon`, `capacity`.
    stations: pl.DataFrame
    # The end of the last day whose trips are known.
    data_through: datetime
    # Whether trips that should have arrived long ago are missing.
    is_old: bool
    # "seasonal", or a learned model's version, such as "v3".
    model: str
    # What the reader should know: old inputs, missing weather, a closed season.
    notes: tuple[str, ...] = ()

    @property
    def data_age(self) -> timedelta:
        return self.at - self.data_through

    def table(self) -> pl.DataFrame:
        """One self-contained table, as it is printed and stored."""
        return self.hours.with_columns(
            pl.col(DIRECTIONS).round(4),
            model=pl.lit(self.model),
            data_through=pl.lit(self.data_through),
            is_old=pl.lit(self.is_old),
        )


def with_intervals(cases: Cases, means: Floats, spread: NegativeBinomial) -> pl.DataFrame:
    """The `hours` of a forecast, from [case, direction] means."""
    bounds = {"low": spread.quantile(means, LOW), "high": spread.quantile(means, HIGH)}
    return cases.keys().with_columns(
        *(pl.Series(way, means[:, index], pl.Float64) for index, way in enumerate(DIRECTIONS)),
        *(
            pl.Series(f"{way}_{side}", bound[:, index])
            for index, way in enumerate(DIRECTIONS)
            for side, bound in bounds.items()
        ),
    )
