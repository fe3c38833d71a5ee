"""The gate: pandera judges every row by every rule, and its verdict splits the rows."""

from datetime import UTC, datetime, timedelta
from functools import cache
from typing import NamedTuple

import pandera.polars as pa
import polars as pl
from pandera.errors import SchemaErrors

from dockcast.reading.rows import TripBatch
from dockcast.settings.gate import GateSettings

# Before any automated system. Clocks that were never set read 1969, 1970 or 1980.
EARLIEST_POSSIBLE = datetime(1995, 1, 1, tzinfo=UTC)
# Allows for an operator's clock, or stated zone, being wrong.
_CLOCK_SLACK = timedelta(days=2)

_start, _end = pl.col("started_at"), pl.col("ended_at")
_stated_s = pl.col("stated_duration_s")
_elapsed_s = (_end - _start).dt.total_microseconds() / 1e6
_origin, _destination = pl.col("start_station_id"), pl.col("end_station_id")


class Split(NamedTuple):
    # The batch's columns, and `duration_s`.
    passed: pl.DataFrame
    # The same, with `reason` and `value`.
    quarantined: pl.DataFrame


def judge(batch: TripBatch, limits: GateSettings, landed_at: datetime) -> Split:
    resolution_s = batch.part.time_resolution_s
    duration_s = pl.coalesce(_stated_s, _elapsed_s) if resolution_s > 1 else _elapsed_s
    rows = batch.rows.with_columns(duration_s=duration_s)
    facts = rows.lazy().select(**_facts(limits, resolution_s, landed_at)).collect()
    reasons = _first_failures(_schema(limits), facts)
    is_bad = reasons.is_not_null()
    quarantined = rows.filter(is_bad).with_columns(reason=reasons.drop_nulls())
    return Split(rows.filter(~is_bad), quarantined.with_columns(value=_offending_value(limits)))


@cache
def _schema(limits: GateSettings) -> pa.DataFrameSchema:
    """One column per rule, in order of precedence, titled with the reason for quarantine."""

    def rule(reason: str, kind: type, check: pa.Check) -> pa.Column:
        return pa.Column(kind, check, title=reason)

    return pa.DataFrameSchema(
        {
            "is_well_formed": rule("malformed_row", bool, pa.Check.eq(True)),
            "has_possible_times": rule("bad_time", bool, pa.Check.eq(True)),
            "least_duration_s": rule("negative_duration", float, pa.Check.ge(0)),
            "has_moved": rule("zero_distance", bool, pa.Check.eq(True)),
            "most_duration_s": rule("too_long", float, pa.Check.le(limits.longest_trip_s)),
            "is_public": rule("non_public", bool, pa.Check.eq(True)),
        },
        strict=True,
    )


def _facts(limits: GateSettings, resolution_s: int, landed_at: datetime) -> dict[str, pl.Expr]:
    latest = landed_at.astimezone(UTC) + _CLOCK_SLACK
    possible = [time.is_between(EARLIEST_POSSIBLE, latest) for time in (_start, _end)]
    reached_another_station = _destination.is_not_null() & _destination.ne_missing(_origin)
    measured_nothing = (pl.col("distance_m") <= 0) & ~reached_another_station
    return {
        "is_well_formed": pl.col("malformed").is_null(),
        "has_possible_times": pl.all_horizontal(possible).fill_null(False),
        "least_duration_s": pl.min_horizontal(_elapsed_s, _stated_s).fill_null(0),
        "has_moved": ~(_is_quick_return(limits) | measured_nothing).fill_null(False),
        # Rounding explains only so much of a gap between the times and the stated duration.
        "most_duration_s": pl.max_horizontal("duration_s", _elapsed_s - resolution_s).fill_null(0),
        "is_public": pl.col("non_public").is_null(),
    }


def _is_quick_return(limits: GateSettings) -> pl.Expr:
    same_point = (pl.col("start_lat") == pl.col("end_lat")) & (
        pl.col("start_lon") == pl.col("end_lon")
    )
    same_place = pl.coalesce(_origin == _destination, same_point)
    return same_place & (pl.col("duration_s") < limits.shortest_round_trip_s)


def _first_failures(schema: pa.DataFrameSchema, facts: pl.DataFrame) -> pl.Series:
    """For each row, the reason of the first rule that pandera failed it on, or null."""
    failed: dict[str, pl.Series] = {}
    try:
        schema.validate(facts, lazy=True)
    except SchemaErrors as verdict:
        failed = {
            error.schema.name: ~error.check_output.to_series() for error in verdict.schema_errors
        }
    reasons = pl.Enum([column.title for column in schema.columns.values()])
    return pl.select(
        pl.coalesce(
            *(
                pl.when(failed[name]).then(pl.lit(column.title, reasons))
                for name, column in schema.columns.items()
                if name in failed
            ),
            pl.repeat(None, facts.height, dtype=reasons),
        )
    ).to_series()


def _offending_value(limits: GateSettings) -> pl.Expr:
    start, end = (time.dt.strftime("%Y-%m-%dT%H:%M:%SZ") for time in (_start, _end))

    def seconds(amount: pl.Expr) -> pl.Expr:
        return pl.format("{} s", amount.round(3).cast(pl.String).str.strip_suffix(".0"))

    place = pl.coalesce(_origin, pl.format("{}, {}", "start_lat", "start_lon"))
    values = {
        "malformed_row": pl.col("malformed"),
        "bad_time": pl.coalesce("unreadable_time", pl.format("{} to {}", start, end)),
        "negative_duration": seconds(pl.min_horizontal(_elapsed_s, _stated_s)),
        "zero_distance": pl.when(_is_quick_return(limits))
        .then(pl.format("{} at {}", seconds(pl.col("duration_s")), place))
        .otherwise(pl.format("{} m", "distance_m")),
        "too_long": seconds(pl.max_horizontal("duration_s", _elapsed_s)),
        "non_public": pl.col("non_public"),
    }
    return pl.coalesce(pl.when(pl.col("reason") == why).then(what) for why, what in values.items())
