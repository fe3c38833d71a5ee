"""What was known on a day, as dense arrays: the only input of every feature."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import groupby

import numpy as np
import polars as pl
from numpy.typing import NDArray

from dockcast.features.cube import DayBlock, Floats, TripCube
from dockcast.features.record import DemandRecord
from dockcast.features.schema import STATION_INFO

# Covered days, not calendar days: a winter closure or a lost month is stepped over.
WINDOW_DAYS = 84


@dataclass(frozen=True)
class Window:
    """The last covered days up to one day, oldest first, for the stations of that day."""

    record: DemandRecord
    days: Sequence[date]
    # [station]: for how many of the last days it has been open.
    days_open: NDArray[np.int32]
    _cube: TripCube
    _rows: slice
    _columns: NDArray[np.intp]
    # [station]: its row in `record.stations`, or -1 if its trips came before its first row.
    _periods: NDArray[np.intp]

    @cached_property
    def station_ids(self) -> pl.Series:
        """Sorted, like every station axis."""
        every = self.record.station_ids
        return every if len(every) == len(self._columns) else every.gather(self._columns)

    @cached_property
    def stations(self) -> pl.DataFrame:
        """`station_id` and `STATION_INFO`."""
        rows = pl.Series(self._periods).cast(pl.UInt32, strict=False)
        return self.record.stations.select(self.station_ids, pl.col(*STATION_INFO).gather(rows))

    @cached_property
    def kinds(self) -> NDArray[np.intp]:
        return self.record.calendar.kinds(self.days)

    @cached_property
    def is_open(self) -> Floats:
        """[day, station]: 1 from the station's first day on."""
        return (self._ages[:, None] < self.days_open).astype(np.float32)

    def daily(self, last_days: int) -> Floats:
        """[count, day, station], in the order of `cube.COUNTS`."""
        counts = self._cube.daily[:, self._rows][:, -last_days:].take(self._columns, axis=2)
        counts *= self.is_open[-last_days:]
        return counts

    @cached_property
    def both_ways(self) -> Floats:
        """[day, station]: departures plus arrivals."""
        return self._while_open(self._cube.both_ways)

    @cached_property
    def hourly(self) -> Floats:
        """[day, station, direction, clock hour]."""
        return self._while_open(self._cube.hourly)

    @cached_property
    def blocked(self) -> Floats | None:
        """As `hourly`: the share of the hour with no bike to take, or no dock to return to."""
        return None if self._cube.blocked is None else self._while_open(self._cube.blocked)

    @property
    def city_daily(self) -> Floats:
        """[count, day], with the trips away from any station."""
        return np.asarray(self._cube.city_daily[:, self._rows])

    @property
    def city_hourly(self) -> Floats:
        """[day, direction, clock hour]."""
        return self._cube.city_hourly[self._rows]

    def weights(self, half_life_days: float) -> Floats:
        """[day]: 1 for the last day, halving every `half_life_days` before it."""
        return np.asarray(np.exp2(-self._ages / half_life_days), np.float32)

    @property
    def _ages(self) -> NDArray[np.int32]:
        return np.arange(len(self.days), dtype=np.int32)[::-1]

    def _while_open(self, by_day: Floats) -> Floats:
        values = by_day[self._rows].take(self._columns, axis=1)
        values[self.is_open == 0] = 0
        return values


def windows(record: DemandRecord, days: Sequence[date]) -> Iterator[Window]:
    """The window of each of these covered days, in order. Each month is read at most once."""
    covered = record.covered_days
    position = {day: index for index, day in enumerate(covered)}
    ends = sorted(position[day] + 1 for day in days)
    needed = sorted({day for end in ends for day in covered[max(end - WINDOW_DAYS, 0) : end]})
    months = {month: list(inside) for month, inside in groupby(needed, _month_of)}
    blocks: dict[date, DayBlock] = {}
    for last_month, group in groupby(ends, lambda end: _month_of(covered[end - 1])):
        in_month = list(group)
        first_month = _month_of(covered[max(in_month[0] - WINDOW_DAYS, 0)])
        blocks = {
            month: blocks.get(month) or DayBlock(record, inside)
            for month, inside in months.items()
            if first_month <= month <= last_month
        }
        cube = TripCube(list(blocks.values()))
        for end in in_month:
            stop = cube.days.index(covered[end - 1]) + 1
            yield _cut(record, cube, slice(stop - min(end, WINDOW_DAYS), stop))


def _month_of(day: date) -> date:
    return day.replace(day=1)


def _cut(record: DemandRecord, cube: TripCube, rows: slice) -> Window:
    """The window of these days, with the stations that had trips in them or were newly listed."""
    days = cube.days[rows]
    dates = np.array(days, dtype="datetime64[D]")
    station, valid_from, demand_since, listed = record.period_arrays
    periods = np.full(len(record.station_ids), -1)
    begun = np.flatnonzero(valid_from <= dates[-1])
    np.maximum.at(periods, station[begun], begun)
    is_described, since, listed = periods >= 0, demand_since[periods], listed[periods]

    has_trips = cube.both_ways[rows, :-1] > 0
    # Trips from before an id passed to another station are not this station's.
    reused = np.flatnonzero(is_described & (since > dates[0]))
    has_trips[:, reused] &= dates[:, None] >= since[reused]
    is_used = has_trips.any(axis=0)
    # A station that is listed but not yet used is open from the day after, if that is recent.
    is_waiting = is_described & (listed >= dates[0])
    first = np.where(is_used, has_trips.argmax(axis=0), dates.searchsorted(listed, side="right"))
    columns = np.flatnonzero(is_used | is_waiting)
    days_open = (len(days) - first[columns]).astype(np.int32)
    return Window(record, days, days_open, cube, rows, columns, periods[columns])
