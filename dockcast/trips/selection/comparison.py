"""Compares two deliveries' trips, for evidence of whether the later one corrects the earlier."""

from collections.abc import Sequence
from datetime import date, timedelta

import polars as pl

from dockcast.lake.store import Lake
from dockcast.lake.tables import scan_tables
from dockcast.mappings.model import Mapping
from dockcast.times import local_midnight
from dockcast.trips.filing import filed_at, within
from dockcast.trips.landing.gated import Gated
from dockcast.trips.landing.verdict import Comparison, Span, Tally
from dockcast.trips.places import described

_FILED, _STARTED, _ENDED = pl.col("filed_at"), pl.col("started_at"), pl.col("ended_at")
_IS_FOUND = pl.col("is_found")
_START_S, _LASTED_S = _STARTED.dt.epoch("s"), pl.col("duration_s").round()
_STATIONS = "start_station_id", "end_station_id"
_ANY_ID = pl.coalesce("trip_id", "bike_id")
# Rounded to the hour and without its id, a trip is too like its neighbours for a looser match.
_IS_DISTINCTIVE = pl.col("trip_id").is_not_null() | (pl.col("time_resolution_s") < 3600)
_TICK = timedelta(microseconds=1)


def _key(*parts: str | pl.Expr) -> pl.Expr:
    columns = (pl.col(part) if isinstance(part, str) else part for part in parts)
    return pl.struct(column.alias(str(n)) for n, column in enumerate(columns)).hash()


_TRIP_AND_BIKE = "trip_id", "bike_id"
_START_MINUTE = _START_S // 60
_HAS_BIKE = pl.col("bike_id").is_not_null()

# Two rows are the same trip if any of these is equal. An id alone will not do: some operators
# number every file from 1.
_SAME_TRIP = {
    "in_all": _key(*_TRIP_AND_BIKE, *_STATIONS, _START_S, _LASTED_S),
    "but_for_its_id": _key("bike_id", *_STATIONS, _START_S, _LASTED_S),
    "but_for_its_seconds": pl.when(_IS_DISTINCTIVE).then(
        _key(*_TRIP_AND_BIKE, *_STATIONS, _START_MINUTE)
    ),
    "but_for_its_stations": pl.when(_HAS_BIKE).then(_key(*_TRIP_AND_BIKE, _START_MINUTE)),
    "but_for_its_stations_ids": pl.when(pl.col("start_name").is_not_null(), _IS_DISTINCTIVE).then(
        _key(*_TRIP_AND_BIKE, "start_name", "end_name", _START_MINUTE)
    ),
    "but_for_its_end": _key(*_TRIP_AND_BIKE, "start_station_id", _START_S),
    "but_for_its_day_or_zone": pl.when(_IS_DISTINCTIVE).then(
        _key(*_TRIP_AND_BIKE, *_STATIONS, _START_S % 3600, _LASTED_S)
    ),
}


def _found_by(*, ignoring: str = "") -> pl.Expr:
    return pl.any_horizontal(key for key in _SAME_TRIP if key != ignoring).fill_null(False)


def compare(lake: Lake, mapping: Mapping, earlier: Gated, later: Gated) -> Comparison:
    if not earlier.passed or not later.passed:
        return Comparison(whole=Tally(earlier.passed, later.passed))
    old, new = pl.collect_all(
        [_trips(lake, mapping, gated) for gated in (earlier, later)], engine="streaming"
    )
    old = old.with_columns(pl.col(key).is_in(new[key].drop_nulls().implode()) for key in _SAME_TRIP)
    # Without an id, a start alone identifies only a ride that had not ended yet.
    old = old.with_columns(pl.col("but_for_its_end") & pl.col("is_known_by_start"))
    old = old.with_columns(
        is_found=_found_by(),
        is_retimed=_found_by() & ~_found_by(ignoring="but_for_its_day_or_zone"),
        is_lookalike=_found_by() & ~_found_by(ignoring="but_for_its_id") & ~_HAS_BIKE,
    )
    in_old, in_new = _covered_spans(mapping, earlier, old), _covered_spans(mapping, later, new)
    old_shared, new_shared = old.filter(within(_FILED, in_new)), new.filter(within(_FILED, in_old))
    spans = _trimmed(in_new, old_shared, new)
    first_rows, rows = (trips.sort("row_id")["content"].head(new.height) for trips in (old, new))
    return Comparison(
        overlap=min(
            _trips_in_same_hours(old_shared, new_shared),
            # Files that are cut by either time do not overlap, whichever the mapping names.
            *(_trips_in_same_stretch(old[time], new[time]) for time in ("started_at", "ended_at")),
        ),
        whole=_tally(old, new),
        shared=_tally(old_shared, new_shared),
        spans=None if old.select(within(_FILED, spans).all()).item() else spans,
        is_retimed=2 * old["is_retimed"].sum() > old["is_found"].sum(),
        has_only_lookalikes=2 * old["is_lookalike"].sum() > old["is_found"].sum(),
        is_beginning=new.height < old.height and first_rows.equals(rows),
    )


def _spans_of_days(days: Sequence[date], timezone: str) -> tuple[Span, ...]:
    """One span for each unbroken run of these sorted local days."""
    spans: list[Span] = []
    for day in days:
        first = local_midnight(day, timezone)
        if spans and spans[-1].last + _TICK == first:
            first = spans.pop().first
        spans.append(Span(first, local_midnight(day + timedelta(days=1), timezone) - _TICK))
    return tuple(spans)


def own_spans(mapping: Mapping, gated: Gated) -> tuple[Span, ...]:
    """From a file's first row to its last, without the days of which it holds only strays."""
    days = _spans_of_days(gated.covered_days, mapping.timezone)
    if not days:
        return ()
    bounds = Span(gated.first_filed_at or days[0].first, gated.last_filed_at or days[-1].last)
    return _clipped(days, bounds)


def _trips(lake: Lake, mapping: Mapping, gated: Gated) -> pl.LazyFrame:
    places = scan_tables(lake, *gated.place_keys).unique("place").collect()
    resolutions = pl.Series([part.time_resolution_s for part in gated.parts])
    trips = scan_tables(lake, *gated.trip_keys).with_columns(
        content=pl.struct(pl.exclude("row_id", "part")).hash(),
        time_resolution_s=pl.lit(resolutions).gather("part"),
    )
    return described(trips, places, "station_id", "name").select(
        "row_id",
        "bike_id",
        "content",
        _STARTED,
        _ENDED.fill_null(_STARTED),
        filed_at=filed_at(mapping),
        is_known_by_start=_ANY_ID.is_not_null() | _ENDED.is_null(),
        **_SAME_TRIP,
    )


def _tally(old: pl.DataFrame, new: pl.DataFrame) -> Tally:
    return Tally(old.height, new.height, int(old["is_found"].sum()))


def _covered_spans(mapping: Mapping, gated: Gated, trips: pl.DataFrame) -> tuple[Span, ...]:
    days = _spans_of_days(gated.covered_days, mapping.timezone)
    first, last = trips.filter(within(_FILED, days)).select(a=_FILED.min(), b=_FILED.max()).row(0)
    return _clipped(days, Span(first, last)) if first else ()


def _clipped(spans: Sequence[Span], bounds: Span) -> tuple[Span, ...]:
    cut = (Span(max(first, bounds.first), min(last, bounds.last)) for first, last in spans)
    return tuple(span for span in cut if span.first <= span.last)


def _trimmed(spans: Sequence[Span], old: pl.DataFrame, new: pl.DataFrame) -> tuple[Span, ...]:
    """Narrow the later file's spans past the earlier trips that it lacks only for being cut.

    One long ride can start hours before the rest of an export that is cut by return time, and rides
    were under way when it was made. Nor do rounded times say which side of a cut a trip was on.
    """
    if old.is_empty():
        return tuple(spans)
    old, first, last = old.sort(_FILED), spans[0].first, spans[-1].last
    first_end, last_end = new.select(first=_ENDED.min(), last=_ENDED.max()).row(0)
    before = old.filter(~_IS_FOUND, (first_end > _ENDED) | (first == _FILED))["filed_at"]
    after = old.filter(~_IS_FOUND, (last_end < _ENDED) | (last == _FILED))["filed_at"]
    for edge in (*before.tail(1), *_end_of_deficit(old)):
        first = max(first, edge + _TICK)
    for edge in (*after.head(1), *_end_of_deficit(old.reverse())):
        last = min(last, edge - _TICK)
    return _clipped(spans, Span(first, last))


def _end_of_deficit(old: pl.DataFrame) -> pl.Series:
    """The time up to which missing trips outnumber found ones by most, if they ever do."""
    balance = old.select(_FILED, balance=(2 * _IS_FOUND.cast(pl.Int64) - 1).cum_sum())
    lowest = pl.col("balance").min()
    return balance.filter(pl.col("balance") == lowest, lowest < 0)["filed_at"].head(1)


def _trips_in_same_hours(old: pl.DataFrame, new: pl.DataFrame) -> int:
    old, new = (trips.group_by(hour=_FILED.dt.truncate("1h")).len() for trips in (old, new))
    return int(old.join(new, on="hour").select(pl.min_horizontal("len", "len_right").sum()).item())


def _trips_in_same_stretch(old: pl.Series, new: pl.Series) -> int:
    """The ends are left out, as two files with rounded times share the moment of their cut."""
    first = pl.max_horizontal(pl.lit(old).min(), pl.lit(new).min())
    last = pl.min_horizontal(pl.lit(old).max(), pl.lit(new).max())
    inside = (pl.lit(times).is_between(first, last, closed="none").sum() for times in (old, new))
    return int(pl.select(pl.min_horizontal(inside)).item())
