"""The gate's rules. Each is a named pandera check on the trips, and a new one is added here."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import pandera.polars as pa
import polars as pl
from pandera.config import ValidationDepth, config_context, set_config
from pandera.errors import SchemaErrors

from dockcast.reading.rows import TripBatch
from dockcast.settings.gate import GateSettings

# The checks are Polars expressions. A context cannot choose the backend, so this is set for good.
set_config(use_narwhals_backend=False)

# Before any automated system. Clocks that were never set read 1969, 1970 or 1980.
EARLIEST_POSSIBLE = datetime(1995, 1, 1, tzinfo=UTC)
# Allows for an operator's clock, or stated zone, being wrong.
_CLOCK_SLACK = timedelta(days=2)

_start, _end = pl.col("started_at"), pl.col("ended_at")
_duration_s, _stated_s = pl.col("duration_s"), pl.col("stated_duration_s")
_elapsed_s = (_end - _start).dt.total_microseconds() / 1e6
_origin, _destination = pl.col("start_station_id"), pl.col("end_station_id")


class Rule(NamedTuple):
    # The check's name, and the reason that a quarantined row is given.
    reason: str
    # A row passes where this is true or null.
    passes: pl.Expr
    # What a person is shown of a row that fails.
    value: pl.Expr


class Split(NamedTuple):
    # The batch's columns, and `duration_s`.
    passed: pl.DataFrame
    # The same, with `reason` and `value`.
    quarantined: pl.DataFrame


def rules(limits: GateSettings, resolution_s: int, landed_at: datetime) -> list[Rule]:
    """In order of precedence. After changing one, raise `RULES_VERSION` in `gating.py`."""
    latest = landed_at.astimezone(UTC) + _CLOCK_SLACK
    good_start, good_end = (time.is_between(EARLIEST_POSSIBLE, latest) for time in (_start, _end))
    # The bike left, and was not seen to return anywhere.
    has_no_end = _end.is_null() & pl.col("unreadable_time").is_null() & _destination.is_null()
    start, end = (time.dt.strftime("%Y-%m-%dT%H:%M:%SZ") for time in (_start, _end))
    least_s = pl.min_horizontal(_elapsed_s, _stated_s)
    same_point = (pl.col("start_lat") == pl.col("end_lat")) & (
        pl.col("start_lon") == pl.col("end_lon")
    )
    same_place = pl.coalesce(_origin == _destination, same_point)
    is_quick_return = same_place & (_duration_s < limits.shortest_round_trip_s)
    reached_another_station = _destination.is_not_null() & _destination.ne_missing(_origin)
    measured_nothing = (pl.col("distance_m") <= 0) & ~reached_another_station & ~has_no_end
    place = pl.coalesce(_origin, pl.format("{}, {}", "start_lat", "start_lon"))
    return [
        Rule("malformed_row", pl.col("malformed").is_null(), pl.col("malformed")),
        Rule(
            "bad_time",
            (good_start & (good_end | has_no_end)).fill_null(False),
            pl.coalesce("unreadable_time", pl.format("{} to {}", start, end.fill_null("no time"))),
        ),
        Rule("negative_duration", least_s >= 0, _seconds(least_s)),
        Rule(
            "zero_distance",
            ~(is_quick_return | measured_nothing),
            pl.when(is_quick_return)
            .then(pl.format("{} at {}", _seconds(_duration_s), place))
            .otherwise(pl.format("{} m", "distance_m")),
        ),
        Rule(
            "too_long",
            # Rounding explains only so much of a gap between the times and the stated duration.
            pl.max_horizontal(_duration_s, _elapsed_s - resolution_s) <= limits.longest_trip_s,
            _seconds(pl.max_horizontal(_duration_s, _elapsed_s)),
        ),
        Rule("non_public", pl.col("non_public").is_null(), pl.col("non_public")),
    ]


def judge(batch: TripBatch, limits: GateSettings, landed_at: datetime) -> Split:
    resolution_s = batch.part.time_resolution_s
    duration_s = pl.coalesce(_stated_s, _elapsed_s) if resolution_s > 1 else _elapsed_s
    rows = batch.rows.with_columns(duration_s=duration_s)
    in_force = rules(limits, resolution_s, landed_at)
    reasons = _first_failures(in_force, rows)
    is_bad = reasons.is_not_null()
    value = pl.coalesce(pl.when(pl.col("reason") == r.reason).then(r.value) for r in in_force)
    quarantined = rows.filter(is_bad).with_columns(reason=reasons.drop_nulls())
    return Split(rows.filter(~is_bad), quarantined.with_columns(value=value))


def _check(rule: Rule) -> pa.Check:
    def passes(trips: pa.PolarsData) -> pl.LazyFrame:
        return trips.lazyframe.select(rule.passes)

    # pandera turns each failure case that it keeps into JSON, and only its verdicts are needed.
    return pa.Check(passes, name=rule.reason, n_failure_cases=1)


def _first_failures(in_force: Sequence[Rule], rows: pl.DataFrame) -> pl.Series:
    """For each row, the reason of the first rule that pandera failed it on, or null."""
    schema = pa.DataFrameSchema(checks=[_check(rule) for rule in in_force], name="trips")
    failed: dict[str, pl.Series] = {}
    try:
        # PANDERA_* variables, perhaps set for another program, would otherwise open the gate.
        with config_context(True, ValidationDepth.SCHEMA_AND_DATA):
            schema.validate(rows, lazy=True)
    except SchemaErrors as verdict:
        for error in verdict.schema_errors:
            if error.check_output is None:
                raise
            failed[error.check.name] = ~error.check_output.to_series()
    reasons = pl.Enum([rule.reason for rule in in_force])
    return pl.select(
        pl.coalesce(
            *(
                pl.when(failed[rule.reason]).then(pl.lit(rule.reason, reasons))
                for rule in in_force
                if rule.reason in failed
            ),
            pl.repeat(None, rows.height, dtype=reasons),
        )
    ).to_series()


def _seconds(amount: pl.Expr) -> pl.Expr:
    return pl.format("{} s", amount.round(3).cast(pl.String).str.strip_suffix(".0"))
