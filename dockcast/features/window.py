"""What was known on a day, as dense arrays: the only input of every feature."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import groupby

import numpy as np
import polars as pl
from numpy.typing import NDArray

from dockcast.features.record import DemandRecord, TripCube
from dockcast.features.schema import STATION_INFO

# Covered days, not calendar days: a winter closure or a lost month is stepped over.
WINDOW_DAYS = 84
# Windows of this many neighbouring days share one read of the lake.
_DAYS_PER_READ = 56

Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Window:
    """The last covered days up to one day, oldest first, for the stations of that day."""

    record: DemandRecord
    days: Sequence[date]
    # `station_id` and `STATION_INFO`, sorted by id.
    stations: pl.DataFrame
    # [day, station]: 1 from the station's first day on.
    is_open: Floats
    _cube: TripCube
    _rows: slice
    _columns: NDArray[np.intp]

    @cached_property
    def kinds(self) -> NDArray[np.intp]:
        return self.record.calendar.kinds(self.days)

    def daily(self, last_days: int = WINDOW_DAYS) -> Floats:
        """[count, day, station], in the order of `record.COUNTS`."""
        counts = self._cube.daily[:, self._rows][:, -last_days:].take(self._columns, axis=2)
        return counts * self.is_open[-last_days:]

    @cached_property
    def both_ways(self) -> Floats:
        """[day, station]: departures plus arrivals."""
        return self._cube.both_ways[self._rows].take(self._columns, axis=1) * self.is_open

    @cached_property
    def hourly(self) -> Floats:
        """[day, station, direction, clock hour]."""
        trips = self._cube.hourly[self._rows].take(self._columns, axis=1)
        trips[self.is_open == 0] = 0
        return trips

    @cached_property
    def blocked(self) -> Floats | None:
        """As `hourly`: the share of the hour with no bike to take, or no dock to return to."""
        if self._cube.blocked is None:
            return None
        shares = self._cube.blocked[self._rows].take(self._columns, axis=1)
        shares[self.is_open == 0] = 0
        return shares

    @property
    def city_daily(self) -> Floats:
        """[count, day], with the trips away from any station."""
        return self._cube.city_daily[:, self._rows]

    @property
    def city_hourly(self) -> Floats:
        """[day, direction, clock hour]."""
        return self._cube.city_hourly[self._rows]

    def weights(self, half_life_days: float) -> Floats:
        """[day]: 1 for the last day, fading into the past."""
        ages = np.arange(len(self.days), dtype=np.float32)[::-1]
        return np.exp2(-ages / np.float32(half_life_days))


def windows(record: DemandRecord, days: Sequence[date]) -> Iterator[Window]:
    """The window of each of these covered days, in order of time."""
    covered = record.covered_days
    position = {day: index for index, day in enumerate(covered)}
    for _, group in groupby(sorted(position[day] for day in days), lambda i: i // _DAYS_PER_READ):
        ends = [index + 1 for index in group]
        first = max(ends[0] - WINDOW_DAYS, 0)
        cube = TripCube(record, covered[first : ends[-1]])
        for end in ends:
            yield _cut(record, cube, slice(max(end - WINDOW_DAYS, 0) - first, end - first))


def _cut(record: DemandRecord, cube: TripCube, rows: slice) -> Window:
    days = cube.days[rows]
    dates = np.array(days, dtype="datetime64[D]")[:, None]
    periods = cube.periods
    # Each station's last period that had begun; a station without one keeps its blank period.
    current = np.arange(len(cube.station_ids))
    begun = np.flatnonzero(periods["valid_from"].to_numpy() <= dates[-1])
    np.maximum.at(current, periods["station"].to_numpy()[begun], begun)
    is_same_station = ~(dates < periods["demand_since"].to_numpy()[current])
    is_open = np.logical_or.accumulate((cube.both_ways[rows] > 0) & is_same_station, axis=0)
    # A station that is listed but not yet used is open from the day after, if that is recent.
    listed = periods["listed"].to_numpy()[current]
    is_waiting = ~is_open[-1] & (listed >= dates[0])
    is_open |= is_waiting & (dates > listed)
    columns = np.flatnonzero(is_open[-1] | is_waiting)
    stations = periods[current[columns], ["station_id", *STATION_INFO]]
    return Window(
        record, days, stations, is_open[:, columns].astype(np.float32), cube, rows, columns
    )
