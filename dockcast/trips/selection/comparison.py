"""Compares two deliveries' trips, for evidence of whether the later one corrects the earlier."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta

import polars as pl

from dockcast.lake.store import Lake
from dockcast.lake.tables import scan_tables
from dockcast.mappings.model import Mapping
from dockcast.times import local_midnight
from dockcast.trips.landing.gated import Gated
from dockcast.trips.landing.verdict import Comparison, Span
from dockcast.trips.places import described

_FILED, _ENDED, _IS_FOUND = pl.col("filed_at"), pl.col("ended_at"), pl.col("is_found")
_START_S = pl.col("started_at").dt.epoch("s")
_LASTED_S = _ENDED.dt.epoch("s") - _START_S
_STATIONS = "start_station_id", "end_station_id"
_ANY_ID = pl.coalesce("trip_id", "bike_id")


def _key(*parts: str | pl.Expr) -> pl.Expr:
    columns = (pl.col(part) if isinstance(part, str) else part for part in parts)
    return pl.struct(column.alias(str(n)) for n, column in enumerate(columns)).hash()


# Two rows are the same trip if any of these is equal. An id alone will not do: some operators
# number every file from 1.
_SAME_TRIP = {
    "but_for_its_id": _key("bike_id", *_STATIONS, _START_S, _LASTED_S),
    "but_for_its_day_or_zone": _key("trip_id", "bike_id", *_STATIONS, _START_S % 3600, _LASTED_S),
    "but_for_its_seconds": _key("trip_id", "bike_id", *_STATIONS, _START_S // 60),
    "but_for_its_ends": pl.when(_ANY_ID.is_not_null()).then(_key(_ANY_ID, _START_S // 60)),
}


def compare(
    lake: Lake, mapping: Mapping, earlier: Gated, later: Gated, *, whole: bool
) -> Comparison:
    """Compare all their trips if `whole`, and otherwise those in the time that both speak for."""
    if not earlier.passed or not later.passed:
        return Comparison(earlier_trips=earlier.passed, later_trips=later.passed)
    old, new = pl.collect_all(
        [_trips(lake, mapping, gated) for gated in (earlier, later)], engine="streaming"
    )
    is_found = (pl.col(key).is_in(new[key].drop_nulls().implode()) for key in _SAME_TRIP)
    old = old.select(_FILED, _ENDED, is_found=pl.any_horizontal(is_found).fill_null(False))
    in_old, in_new = _covered_spans(mapping, earlier, old), _covered_spans(mapping, later, new)
    old_shared, new_shared = old.filter(within(_FILED, in_new)), new.filter(within(_FILED, in_old))
    old_compared, new_compared = (old, new) if whole else (old_shared, new_shared)
    spans = _trimmed(in_new, old_shared, first_end=new["ended_at"].sort()[0])
    return Comparison(
        overlap=_trips_in_same_hours(old_shared, new_shared),
        earlier_trips=old_compared.height,
        later_trips=new_compared.height,
        common=min(int(old_compared["is_found"].sum()), new_compared.height),
        spans=None if old.select(within(_FILED, spans).all()).item() else spans,
    )


def spans_of_days(days: Sequence[date], timezone: str) -> tuple[Span, ...]:
    """One span for each unbroken run of these sorted local days."""
    spans: list[Span] = []
    tick = timedelta(microseconds=1)
    for day in days:
        first = local_midnight(day, timezone)
        if spans and spans[-1].last + tick == first:
            first = spans.pop().first
        spans.append(Span(first, local_midnight(day + timedelta(days=1), timezone) - tick))
    return tuple(spans)


def own_spans(mapping: Mapping, gated: Gated) -> tuple[Span, ...]:
    """From a file's first row to its last, without the days of which it holds only strays."""
    days = spans_of_days(gated.covered_days, mapping.timezone)
    if not days:
        return ()
    bounds = Span(gated.first_filed_at or days[0].first, gated.last_filed_at or days[-1].last)
    return _clipped(days, bounds)


def within(time: pl.Expr, spans: Sequence[Span]) -> pl.Expr:
    return pl.any_horizontal(time.is_null(), *(time.is_between(*span) for span in spans))


def _trips(lake: Lake, mapping: Mapping, gated: Gated) -> pl.LazyFrame:
    places = scan_tables(lake, *gated.place_keys).unique("place").collect()
    trips = described(scan_tables(lake, *gated.trip_keys), places, "station_id")
    return trips.select(_ENDED, filed_at=mapping.filing_column, **_SAME_TRIP)


def _covered_spans(mapping: Mapping, gated: Gated, trips: pl.DataFrame) -> tuple[Span, ...]:
    days = spans_of_days(gated.covered_days, mapping.timezone)
    first, last = trips.filter(within(_FILED, days)).select(a=_FILED.min(), b=_FILED.max()).row(0)
    return _clipped(days, Span(first, last)) if first else ()


def _clipped(spans: Sequence[Span], bounds: Span) -> tuple[Span, ...]:
    cut = (Span(max(first, bounds.first), min(last, bounds.last)) for first, last in spans)
    return tuple(span for span in cut if span.first <= span.last)


def _trimmed(spans: Sequence[Span], old: pl.DataFrame, first_end: datetime) -> tuple[Span, ...]:
    """Narrow the later file's spans past the earlier trips that it lacks only for being cut.

    One long ride can start hours before the rest of an export that is cut by return time. The trips
    between were never meant to be in it, and must not be taken for removed.
    """
    if old.is_empty():
        return tuple(spans)
    old = old.sort(_FILED)
    first, last, tick = spans[0].first, spans[-1].last, timedelta(microseconds=1)
    ended_before = old.filter(~_IS_FOUND, first_end > _ENDED)["filed_at"]
    for edge in (*ended_before.tail(1), *_end_of_deficit(old)):
        first = max(first, edge + tick)
    for edge in _end_of_deficit(old.reverse()):
        last = edge - tick
    return _clipped(spans, Span(first, last))


def _end_of_deficit(old: pl.DataFrame) -> pl.Series:
    """The time up to which missing trips outnumber found ones by most, if they ever do."""
    balance = old.select(_FILED, balance=(2 * _IS_FOUND.cast(pl.Int64) - 1).cum_sum())
    lowest = pl.col("balance").min()
    return balance.filter(pl.col("balance") == lowest, lowest < 0)["filed_at"].head(1)


def _trips_in_same_hours(old: pl.DataFrame, new: pl.DataFrame) -> int:
    old, new = (trips.group_by(hour=_FILED.dt.truncate("1h")).len() for trips in (old, new))
    return int(old.join(new, on="hour").select(pl.min_horizontal("len", "len_right").sum()).item())
