"""An hourly forecast, laid out for the queue model."""

from dataclasses import dataclass
from datetime import datetime

import numpy as np
import polars as pl

from dockcast_models.plan.periods import HOUR, Period
from dockcast_models.plan.queue import Demand, Floats


@dataclass(frozen=True)
class HourlyDemand:
    # The start of each hour, in seconds since 1970.
    hours: Floats
    # [departures or arrivals, station, hour]
    riders: Floats

    @classmethod
    def of(cls, forecast: pl.DataFrame, station_ids: pl.Series) -> "HourlyDemand":
        """A station with no forecast has no riders."""
        places = station_ids.to_frame("station_id").with_row_index("station")
        rows = forecast.join(places, on="station_id")
        hours, hour = np.unique(rows["hour"].dt.epoch("s").to_numpy(), return_inverse=True)
        riders = np.zeros((2, len(station_ids), len(hours)))
        for side, column in zip(riders, ("departures", "arrivals"), strict=True):
            side[rows["station"].to_numpy(), hour] = rows[column].to_numpy()
        return cls(hours.astype(np.float64), riders)

    def during(self, period: Period) -> Demand:
        """An hour that the period covers in part gives that part of its riders."""
        share = self._share_before(period.end) - self._share_before(period.start)
        return Demand(*(self.riders[:, :, share > 0] * share[share > 0]))

    def _share_before(self, moment: datetime) -> Floats:
        return np.clip((moment.timestamp() - self.hours) / HOUR.total_seconds(), 0, 1)
