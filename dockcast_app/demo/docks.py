"""Simulated dock feeds, which reach Feast through the real Kafka and Flink."""

import random
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import Any

import polars as pl

from dockcast.home import Home
from dockcast.mappings.catalog import load_mapping
from dockcast.mappings.gbfs import Gbfs
from dockcast.services.waiting import wait_until
from dockcast.supply.freshness import NOTE_EVERY_S, newest_observation
from dockcast.supply.gbfs import INFORMATION, STATUS, Station, normalise_station
from dockcast.supply.recording import Poll
from dockcast_app.stack.control import borrowed_stack
from streaming.replay import send_polls

_POLL_EVERY_S = 300
# Enough to fill the features that look back an hour.
_POLLS = 14
_USUAL_CAPACITY = 20


@contextmanager
def simulated_docks(
    home: Home, stations: Mapping[str, pl.DataFrame]
) -> Iterator[Callable[[], None]]:
    """Start Kafka and Flink and feed them, in the background. Leaving stops them again.

    `stations` has each operator's station_id, name, lat, lon and capacity. The function yielded
    waits until Feast serves them all.
    """
    with ExitStack() as running, ThreadPoolExecutor(1) as background:

        def feed() -> None:
            running.enter_context(borrowed_stack(home, ["flink"]))
            started = int(time.time())
            for operator, frame in stations.items():
                information = _information(home, operator, frame)
                polls = _polls(information, random.Random(operator))
                send_polls(home, operator, information, polls, last_at=0)
            wait_until(
                lambda: all(
                    (newest_observation(home.lake, operator) or 0) > started - NOTE_EVERY_S
                    for operator in stations
                ),
                f"The dock feeds did not reach Feast. See {home.folder('logs') / 'flink.log'}.",
            )

        yield background.submit(feed).result


def _information(home: Home, operator: str, stations: pl.DataFrame) -> list[Station]:
    gbfs = load_mapping(home, operator).gbfs or Gbfs()

    def entry(row: dict[str, Any]) -> Station:
        key = row["name"] if gbfs.station_field == "name" else row["station_id"]
        capacity = row["capacity"] or _USUAL_CAPACITY
        return row | {"capacity": capacity, gbfs.station_field: gbfs.prefix + key}

    rows = stations.select("station_id", "name", "lat", "lon", "capacity").iter_rows(named=True)
    return [normalise_station(INFORMATION, entry(row)) for row in rows]


def _polls(information: list[Station], chance: random.Random) -> Iterator[Poll]:
    """Polls up to the time 0, of stations that lean towards empty or full as real ones do."""
    bikes = [round(chance.betavariate(0.8, 0.9) * station["capacity"]) for station in information]
    for polls_left in reversed(range(_POLLS)):
        statuses = []
        for index, station in enumerate(information):
            step = chance.choice((-1, 0, 0, 0, 1))
            bikes[index] = min(max(bikes[index] + step, 0), station["capacity"])
            status = {
                "station_id": station["station_id"],
                "num_bikes_available": bikes[index],
                "num_docks_available": station["capacity"] - bikes[index],
                "is_renting": True,
                "is_returning": True,
            }
            statuses.append(normalise_station(STATUS, status))
        yield -polls_left * _POLL_EVERY_S, statuses
