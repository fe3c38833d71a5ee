"""Each station's plain figures: recent days, trend, and rider and bike mix."""

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from dockcast.features.cube import Floats
from dockcast.features.schema import DIRECTIONS
from dockcast.features.window import Window
from dockcast.times import UTC_TIME

FOUR_WEEKS = 28


def share(part: ArrayLike, whole: ArrayLike) -> Floats:
    """`part / whole`, and NaN where there is no whole."""
    return np.asarray(np.divide(part, np.where(np.equal(whole, 0), np.nan, whole)), np.float32)


def mix(daily: Floats) -> tuple[Floats, Floats]:
    """Members' and electric bikes' shares of the departures that say which they were."""
    members, casual, electric, classic = daily[2:, -FOUR_WEEKS:].sum(axis=1)
    return share(members, members + casual), share(electric, electric + classic)


def station_info(window: Window) -> pl.DataFrame:
    return window.stations


def station_demand(window: Window) -> pl.DataFrame:
    daily = window.daily(FOUR_WEEKS)
    means = {
        days: share(daily[:2, -days:].sum(axis=1), np.minimum(window.days_open, days))
        for days in (1, 7, FOUR_WEEKS)
    }
    members, electric = mix(daily)
    days_open = window.days_open
    is_used = window.both_ways[::-1] > 0
    data_through = window.record.calendar.end_of(window.days[-1])
    columns = {
        **{
            f"{way}_{days}d": mean[direction]
            for direction, way in enumerate(DIRECTIONS)
            for days, mean in means.items()
        },
        "trend": share(means[7].sum(axis=0), means[FOUR_WEEKS].sum(axis=0)),
        "member_share": members,
        "electric_share": electric,
        "days_open": days_open,
        "days_idle": np.where(is_used.any(axis=0), is_used.argmax(axis=0), days_open).astype(
            np.int32
        ),
    }
    return pl.DataFrame(
        [
            window.station_ids,
            *(pl.Series(name, values, nan_to_null=True) for name, values in columns.items()),
            pl.Series(
                "data_through",
                np.full(len(days_open), int(data_through.timestamp() * 1e6)),
                UTC_TIME,
            ),
        ]
    )
