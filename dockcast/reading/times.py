"""A table's start and end times in UTC, and its stated durations."""

import polars as pl

from dockcast.mappings.file_days import Days
from dockcast.mappings.layout import ENDS, SECONDS_IN, Layout
from dockcast.reading.clocks import DAY, HOUR, MINUTE, SECOND, ClockReader, WallTimes
from dockcast.reading.dates import DateOrder
from dockcast.reading.distinct import nulls, patched
from dockcast.reading.half_swapped import is_half_swapped, swapped_back
from dockcast.reading.numbers import read_durations
from dockcast.reading.zones import to_utc, tolerance_s
from dockcast.times import UTC_TIME

_EPOCH = r"^\s*(-?[0-9]+)(?:[.,]([0-9]+))?\s*$"
_MAX_FROM_EPOCH = 2_000 * 365 * DAY
# Fewer times than this may all be whole minutes by chance, or because a person typed them.
_ENOUGH_TO_SHOW_ROUNDING = 100


class TimeReader:
    def __init__(self, layout: Layout, timezone: str, named_days: Days | None) -> None:
        self._layout = layout
        self._zone = timezone if layout.clock == "local" else "UTC"
        self._order = DateOrder(layout.date_order == "day_first", named_days)
        self._clocks = ClockReader(self._order)
        self._seen_resolution_s: int | None = None
        self._is_half_swapped: bool | None = None

    @property
    def resolution_s(self) -> int:
        """How finely the first rows read were timed, which a re-saved file may have changed."""
        return self._seen_resolution_s or self._layout.time_resolution_s

    def read(self, fields: pl.DataFrame) -> dict[str, pl.Series]:
        start_cells, end_cells = (_time_cells(fields, end) for end in ENDS)
        if self._is_half_swapped is None:
            self._is_half_swapped = self._layout.half_swapped_dates and is_half_swapped(start_cells)
        if self._is_half_swapped:
            start_cells, end_cells = swapped_back(start_cells), swapped_back(end_cells)
        start, end = self._wall_times(start_cells), self._wall_times(end_cells)
        if self._seen_resolution_s is None:
            self._seen_resolution_s = self._resolution_s(start.wall, start_cells)
        stated_s = nulls(fields.height, pl.Float64)
        if self._layout.duration_unit and "duration" in fields.columns:
            unit_s = SECONDS_IN[self._layout.duration_unit]
            elapsed_s = (end.wall - start.wall) / SECOND
            slack_s = tolerance_s(self.resolution_s)
            stated_s = read_durations(fields["duration"], unit_s, elapsed_s, slack_s)
        started, ended = to_utc(start, end, stated_s, self._zone, self.resolution_s)
        if ended.has_nulls() and stated_s.count():
            ended = ended.fill_null(started + self._missing_lengths(end_cells, stated_s))
        return {
            "started_at": started.cast(UTC_TIME),
            "ended_at": ended.cast(UTC_TIME),
            "unreadable_time": self._unreadable(start_cells, started, end_cells, ended),
            "stated_duration_s": stated_s,
        }

    def finish(self) -> None:
        """Refuse a table whose times, taken together, cannot be trusted."""
        self._order.require_stated_order()
        self._clocks.require_times_of_day()

    def _missing_lengths(self, end_cells: pl.Series, stated_s: pl.Series) -> pl.Series:
        """The stated duration of trips that give no end. An unreadable end stays unreadable."""
        is_missing = self._is_blank(end_cells) & (stated_s.abs() * SECOND < _MAX_FROM_EPOCH)
        if "end_time" in self._layout.fields:  # No end and no length: the bike never came back.
            is_missing &= stated_s != 0
        return (stated_s.set(~is_missing, None) * SECOND).round().cast(pl.Int64)

    def _is_blank(self, cells: pl.Series) -> pl.Series:
        text = cells.cast(pl.String).str.strip_chars().fill_null("")
        return text.is_in(["", *self._layout.nulls])

    def _unreadable(
        self, start_cells: pl.Series, started: pl.Series, end_cells: pl.Series, ended: pl.Series
    ) -> pl.Series:
        texts = nulls(len(started), pl.String)
        if not (failed := started.is_null() | ended.is_null()).any():
            return texts
        start, end = (cells.filter(failed).cast(pl.String) for cells in (start_cells, end_cells))
        end = end.set(self._is_blank(end), None)
        faulty = start.fill_null("").zip_with(started.filter(failed).is_null(), end)
        return patched(texts, failed, faulty.str.head(100))

    def _wall_times(self, cells: pl.Series) -> WallTimes:
        no_offset = nulls(len(cells), pl.Int64)
        if isinstance(cells.dtype, pl.Datetime):
            wall = cells.dt.epoch("us")
            times = WallTimes(wall, no_offset.fill_null(0) if cells.dtype.time_zone else no_offset)
        elif self._layout.epoch_unit:
            times = self._epoch_times(cells.cast(pl.String), self._layout.epoch_unit)
        else:
            times = self._clocks.read(cells.cast(pl.String))
        wall, offset = times
        if self._layout.false_offset:
            offset = offset.replace(0, None)
        is_far = ~wall.is_between(-_MAX_FROM_EPOCH, _MAX_FROM_EPOCH)
        return WallTimes(wall.set(is_far.fill_null(False), None) if is_far.any() else wall, offset)

    def _epoch_times(self, texts: pl.Series, unit: str) -> WallTimes:
        # Not through a float, which would accept a spreadsheet's rounded 1.65334E+12.
        count = texts.cast(pl.Int64, strict=False)
        step = round(SECONDS_IN[unit] * SECOND)
        fraction = pl.Series([0])
        if count.null_count() > texts.null_count():
            whole, decimals = texts.str.extract_groups(_EPOCH).struct.unnest()
            count = whole.cast(pl.Int64, strict=False)
            fraction = (("0." + decimals.fill_null("0")).cast(pl.Float64) * step).round()
        wall = count.clip(-2 * _MAX_FROM_EPOCH // step, 2 * _MAX_FROM_EPOCH // step) * step
        wall += fraction.cast(pl.Int64)
        offset = nulls(len(texts), pl.Int64).fill_null(0)
        if not (failed := wall.is_null() & texts.is_not_null()).any():
            return WallTimes(wall, offset)
        return WallTimes(wall, offset).patched(failed, self._clocks.read(texts.filter(failed)))

    def _resolution_s(self, wall: pl.Series, cells: pl.Series) -> int | None:
        if not wall.count():
            return None

        def mostly_whole(step: int) -> bool:
            return (wall % step == 0).sum() > 0.9 * wall.count()

        declared = self._layout.time_resolution_s
        if declared == 3600 and mostly_whole(HOUR):
            return 3600
        lacks_seconds = str(cells.filter(wall.is_not_null())[0]).count(":") == 1
        is_evident = declared > 1 or lacks_seconds or wall.count() >= _ENOUGH_TO_SHOW_ROUNDING
        return 60 if is_evident and mostly_whole(MINUTE) else 1


def _time_cells(fields: pl.DataFrame, end: str) -> pl.Series:
    if f"{end}_time" not in fields.columns:
        return nulls(fields.height, pl.String)
    if f"{end}_date" not in fields.columns:
        return fields[f"{end}_time"]
    day, clock = (fields[f"{end}_{part}"].cast(pl.String) for part in ("date", "time"))
    # A workbook gives a date cell a midnight, and a time cell a date.
    if day.str.contains(":", literal=True).any():
        day = day.str.replace(r"[ T]+(00?|12):00.*$", "")
    if (clock.str.len_bytes() > 18).any():
        clock = clock.str.replace(r"^\d{4}-\d\d-\d\d[ T]", "")
    return day + " " + clock
