"""Each station's expected trips in every hour of the week.

A station-hour holds a handful of trips, so its own mean is mostly noise. The profile is instead the
city's rhythm times the station's share of it. That share starts from the neighbours' and is refined
from coarse to fine, each step moving it only as far as the trips seen can justify. Holding trips
against the city's in the same hour also cancels the weather, the season and the clock changes.
"""

from collections.abc import Callable

import numpy as np
import polars as pl
from numpy.typing import NDArray

from dockcast.features.city import IS_OFF_DAY, SAME_TYPE, by_weekday, city_profile
from dockcast.features.levels import share
from dockcast.features.neighbours import nearest_stations
from dockcast.features.schema import DIRECTIONS
from dockcast.features.window import Floats, Window

SHARE_HALF_LIFE = 35.0
RECENT_HALF_LIFE = 7.0
MOMENTUM_HALF_LIVES = (1.0, 4.0, 12.0)

# The trips it takes to move each step half way: a gamma prior's shape.
PRIOR_TRIPS = {
    "station": 2.0,
    "direction": 30.0,
    "neighbourhood": 60.0,
    "day_type": 30.0,
    "time_of_day": 50.0,
    "type_and_time": 30.0,
    "type_and_hour": 35.0,
    "weekday": 400.0,
    "weekday_and_hour": 90.0,
    "recent_hour": 100.0,
    "momentum": 20.0,
}

_HOURS = np.arange(24)
# [hour, hour]: an hour with half of each neighbour.
_NEARBY_HOURS = np.maximum(
    1 - np.abs((_HOURS[:, None] - _HOURS + 12) % 24 - 12) / 2, 0, dtype=np.float32
)

# Arrays are [weekday, station, direction, clock hour] unless they say otherwise.
Pool = Callable[[Floats], Floats]


def station_profile(window: Window) -> pl.DataFrame:
    rate = _share_of_city(window)
    city = city_profile(window)[:, None]
    recent_trips, recent_offered = _evidence(window, by_weekday(window, RECENT_HALF_LIFE))
    momentum = _momentum(window, rate)
    profile = rate * city * momentum[None, :, 1, None, None]
    trips, expected = _by_type(recent_trips), _by_type(rate * recent_offered)
    profile *= _lift(trips, expected * momentum[None, :, 1, None, None], "recent_hour")
    arrays = {
        "profile": profile,
        "mean_4w": _four_week_mean(window),
        # Monday and Sunday stand for their day types.
        "recent": ((trips + 1) / (expected + 1))[[0, 6]],
    }
    columns = {
        f"{way}_{kind}": _lists(values[:, :, direction].swapaxes(0, 1))
        for kind, values in arrays.items()
        for direction, way in enumerate(DIRECTIONS)
    }
    return window.stations.select(
        "station_id", **columns, momentum=_lists(momentum), burstiness=_burstiness(window, rate)
    )


def _share_of_city(window: Window) -> Floats:
    trips, offered = _evidence(window, by_weekday(window, SHARE_HALF_LIFE))
    neighbours = nearest_stations(window.stations)
    pools: dict[str, Pool] = {
        "station": lambda x: _whole_day(x.sum(axis=0, keepdims=True)).sum(axis=2, keepdims=True),
        "direction": lambda x: _whole_day(x.sum(axis=0, keepdims=True)),
        "neighbourhood": lambda x: _around(_by_type(x), neighbours) @ _NEARBY_HOURS,
        "day_type": lambda x: _by_type(_whole_day(x).sum(axis=2, keepdims=True)),
        "time_of_day": lambda x: x.sum(axis=(0, 2), keepdims=True) @ _NEARBY_HOURS,
        "type_and_time": lambda x: _by_type(x) @ _NEARBY_HOURS,
        "type_and_hour": _by_type,
        "weekday": lambda x: _whole_day(x).sum(axis=2, keepdims=True),
        "weekday_and_hour": lambda x: x,
    }
    seen, possible = trips.sum(axis=(0, 2, 3)), offered.sum(axis=(0, 2, 3))
    borrowed = (seen[neighbours].sum(axis=1) + 0.1) / (possible[neighbours].sum(axis=1) + 1)
    rate = np.ones_like(trips) * borrowed[:, None, None]
    for step, pool in pools.items():
        rate *= _lift(pool(trips), pool(rate * offered), step)
    return rate


def _evidence(window: Window, weights: Floats) -> tuple[Floats, Floats]:
    """For each row of weights: a station's trips, and the city's while it could take part."""
    trips = np.tensordot(weights, window.hourly, 1)
    city = window.city_hourly.reshape(len(window.days), -1)
    offered = (window.is_open.T @ (weights[:, :, None] * city)).reshape(trips.shape)
    if window.blocked is not None:
        offered -= np.tensordot(weights, window.blocked * window.city_hourly[:, None], 1)
    return trips, np.maximum(offered, 0)


def _lift(trips: Floats, expected: Floats, step: str) -> Floats:
    return (trips + PRIOR_TRIPS[step]) / (expected + PRIOR_TRIPS[step])


def _expected_by_day(window: Window, rate: Floats) -> Floats:
    """[day, station]: trips both ways that the shares imply, given what the city did."""
    expected = np.zeros_like(window.is_open)
    for kind, shares in enumerate(rate):
        days = window.kinds == kind
        city = window.city_hourly[days]
        expected[days] = np.tensordot(city, shares, ((1, 2), (1, 2)))
        if window.blocked is not None:
            expected[days] -= np.einsum("dswh,dwh,swh->ds", window.blocked[days], city, shares)
    return np.maximum(expected, 0) * window.is_open


def _momentum(window: Window, rate: Floats) -> Floats:
    """[station, half-life]: how far the last days ran above or below the station's usual share."""
    weights = np.stack([window.weights(days) for days in MOMENTUM_HALF_LIVES])
    trips = weights @ window.daily[:, :, :2].sum(axis=2)
    return _lift(trips, weights @ _expected_by_day(window, rate), "momentum").T


def _burstiness(window: Window, rate: Floats) -> pl.Series:
    """The variance of daily trips over their mean: high where groups and events come and go."""
    expected = _expected_by_day(window, rate)
    misses = window.daily[:, :, :2].sum(axis=2) - expected
    return pl.Series(((misses**2).sum(axis=0) + 10) / (expected.sum(axis=0) + 5), dtype=pl.Float32)


def _four_week_mean(window: Window) -> Floats:
    """The plain mean of the last four such weekdays; NaN where the station has seen none."""
    is_weekday = np.array([day.weekday() for day in window.days]) == np.arange(7)[:, None]
    is_recent = is_weekday[:, ::-1].cumsum(axis=1)[:, ::-1] <= 4
    weights = (is_weekday & is_recent).astype(np.float32)
    days = weights @ window.is_open
    return share(np.tensordot(weights, window.hourly, 1), days[..., None, None])


def _whole_day(values: Floats) -> Floats:
    return values @ np.ones((24, 1), np.float32)


def _by_type(values: Floats) -> Floats:
    return np.tensordot(SAME_TYPE, values, 1)


def _around(values: Floats, neighbours: NDArray[np.intp]) -> Floats:
    by_type = values[[0, 6]]
    total = np.zeros_like(by_type)
    for nearest in neighbours.T:
        total += by_type[:, nearest]
    return total[IS_OFF_DAY.astype(np.intp)]


def _lists(values: Floats) -> pl.Series:
    """[station, ...] as one list per station."""
    rows = values.reshape(len(values), int(np.prod(values.shape[1:])))
    return pl.Series(np.ascontiguousarray(rows, np.float32)).arr.to_list()
