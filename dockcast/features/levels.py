"""Each station's plain figures: recent days, trend, and rider and bike mix."""

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from dockcast.features.schema import DIRECTIONS, STATION_DEMAND
from dockcast.features.window import Floats, Window

MIX_DAYS = 28


def share(part: ArrayLike, whole: ArrayLike) -> Floats:
    """`part / whole`, and NaN where there is no whole."""
    return np.asarray(np.divide(part, np.where(np.equal(whole, 0), np.nan, whole)), np.float32)


def mix(daily: Floats) -> tuple[Floats, Floats]:
    """Members' and electric bikes' shares of the departures that say which they were."""
    members, casual, electric, classic = daily[-MIX_DAYS:].sum(axis=0)[..., 2:].T
    return share(members, members + casual), share(electric, electric + classic)


def station_info(window: Window) -> pl.DataFrame:
    return window.stations


def station_demand(window: Window) -> pl.DataFrame:
    trips = window.daily[:, :, :2]
    means = {
        days: share(trips[-days:].sum(axis=0), window.is_open[-days:].sum(axis=0)[:, None])
        for days in (1, 7, 28)
    }
    members, electric = mix(window.daily)
    days_open = window.is_open.sum(axis=0)
    is_used = (trips[:, :, 0] + trips[:, :, 1])[::-1] > 0
    columns = {
        **{
            f"{way}_{days}d": mean[:, direction]
            for direction, way in enumerate(DIRECTIONS)
            for days, mean in means.items()
        },
        "trend": share(means[7].sum(axis=1), means[28].sum(axis=1)),
        "member_share": members,
        "electric_share": electric,
        "days_open": days_open,
        "days_idle": np.where(is_used.any(axis=0), is_used.argmax(axis=0), days_open),
    }
    return (
        pl.DataFrame(columns, nan_to_null=True)
        .with_columns(
            window.stations["station_id"],
            data_through=window.record.calendar.end_of(window.days[-1]),
        )
        .cast(STATION_DEMAND)
    )
