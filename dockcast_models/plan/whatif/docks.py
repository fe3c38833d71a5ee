"""Stations' stocks as real riders come and go."""

from bisect import bisect_left
from datetime import datetime

import numpy as np
import polars as pl

from dockcast.geo import points_m


class Docks:
    """Stations start half full.

    A rider who finds no bike makes no trip. One who finds no dock rides on to the nearest free one.
    """

    def __init__(self, stations: pl.DataFrame, trips: pl.DataFrame) -> None:
        """The tables are those of a `Scenario`."""
        self.capacity: list[int] = stations["capacity"].to_list()
        self.bikes = [capacity // 2 for capacity in self.capacity]
        # Left away from any station. Only these can start a trip there, so no bike is invented.
        self._stray_bikes = 0
        self.lost_pickups = self.lost_returns = 0
        self.number = {key: index for index, key in enumerate(stations["station_id"])}
        self._points = points_m(stations["lat"].to_numpy(), stations["lon"].to_numpy())
        self._nearest: dict[int, list[int]] = {}
        self._never_began: set[int] = set()
        events = _events(stations, trips)
        self._times: list[int] = events["at"].dt.epoch("us").to_list()
        self._events: list[tuple[int, int | None, bool]] = events.drop("at").rows()
        self._done = 0

    def run_until(self, moment: datetime | None) -> None:
        """Serve every rider before `moment` or, with None, all that are left."""
        end = bisect_left(self._times, moment.timestamp() * 1e6) if moment else len(self._times)
        for trip, station, is_pickup in self._events[self._done : end]:
            if is_pickup:
                self._pick_up(trip, station)
            elif trip not in self._never_began:
                self._return(station)
        self._done = max(self._done, end)

    def exchange(self, station_id: str, bikes: int) -> int:
        """A van leaves bikes, or takes them if negative. Returns as many as were possible."""
        station = self.number[station_id]
        before = self.bikes[station]
        self.bikes[station] = min(max(before + bikes, 0), self.capacity[station])
        return self.bikes[station] - before

    def _pick_up(self, trip: int, station: int | None) -> None:
        if station is None and self._stray_bikes:
            self._stray_bikes -= 1
        elif station is not None and self.bikes[station]:
            self.bikes[station] -= 1
        else:
            self.lost_pickups += station is not None
            self._never_began.add(trip)

    def _return(self, station: int | None) -> None:
        if station is None:
            self._stray_bikes += 1
            return
        if self.bikes[station] < self.capacity[station]:
            self.bikes[station] += 1
            return
        self.lost_returns += 1
        if station not in self._nearest:
            # Stations with no position sort last.
            metres = np.linalg.norm(self._points - self._points[station], axis=1)
            self._nearest[station] = metres.argsort(kind="stable").tolist()
        for other in self._nearest[station]:
            if self.bikes[other] < self.capacity[other]:
                self.bikes[other] += 1
                return


def _events(stations: pl.DataFrame, trips: pl.DataFrame) -> pl.DataFrame:
    """Where times tie, returns come first, except that of a trip which also starts then."""
    numbered = stations.select("station_id").with_row_index("station")
    ends = (
        trips.with_row_index("trip").select(
            "trip", station_id=station_id, at=at, is_pickup=is_pickup, turn=turn
        )
        for station_id, at, is_pickup, turn in (
            ("start_station_id", "started_at", True, pl.lit(1)),
            (
                "end_station_id",
                "ended_at",
                False,
                pl.when(ended_at=pl.col("started_at")).then(2).otherwise(0),
            ),
        )
    )
    return (
        pl.concat(ends)
        .drop_nulls("at")
        .join(numbered, on="station_id", how="left")
        .sort("at", "turn", "trip")
        .select("at", "trip", "station", "is_pickup")
    )
