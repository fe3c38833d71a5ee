"""An hourly forecast, cut to a period and laid out for the queue model."""

from datetime import timedelta

import numpy as np
import polars as pl

from dockcast_models.plan.queue import Demand
from dockcast_models.plan.rush import Period

HOUR = timedelta(hours=1)


def demand_during(period: Period, forecast: pl.DataFrame, station_ids: pl.Series) -> Demand:
    """An hour that the period covers in part gives that part of its riders."""
    hour = pl.col("hour").dt.convert_time_zone("UTC")
    overlap = pl.min_horizontal(hour + HOUR, period.end) - pl.max_horizontal(hour, period.start)
    rows = (
        forecast.select("station_id", "hour", "departures", "arrivals", share=overlap / HOUR)
        .filter(pl.col("share") > 0)
        .with_columns(stretch=hour.rank("dense") - 1)
        .join(station_ids.to_frame("station_id").with_row_index("station"), on="station_id")
    )
    station, stretch = rows["station"].to_numpy(), rows["stretch"].to_numpy()
    riders = np.zeros((2, len(station_ids), stretch.max(initial=0) + 1))
    for side, column in zip(riders, ("departures", "arrivals"), strict=True):
        side[station, stretch] = (rows[column] * rows["share"]).to_numpy()
    return Demand(*riders)
