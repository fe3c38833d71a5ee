"""Keeps the stored station history in step with the served files."""

from collections.abc import Collection
from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import polars as pl

from dockcast.errors import DamagedLakeError
from dockcast.lake.store import Lake
from dockcast.lake.tables import add_table, scan_tables
from dockcast.mappings.model import Mapping
from dockcast.reading.rows import STATION_ROWS
from dockcast.times import UTC_TIME
from dockcast.trips.history import STATIONS, TripHistory
from dockcast.trips.landing.ledger import Delivery
from dockcast.trips.manifest import Manifest
from dockcast.trips.published_ids import newer_id, with_newest_ids
from dockcast.trips.stations.periods import station_periods
from dockcast.trips.stations.renumbering import LAST_TRIPS, last_trips_days, renumberings

# Unbroken runs of days on which trips gave a station one name and place. `day` is the first.
_RUNS = pl.Schema(
    {
        "station_id": pl.String(),
        "id_space": pl.String(),
        "name": pl.String(),
        "lat": pl.Float64(),
        "lon": pl.Float64(),
        "day": pl.Date(),
        # The days of its last few trips.
        "last_days": pl.List(pl.Date()),
        "trips": pl.Int64(),
    }
)


def refresh_stations(
    lake: Lake, mapping: Mapping, draft: Manifest, changed_months: Collection[date] | None
) -> None:
    """Point `draft` at a new station history. Only the changed months are read; None means all."""
    runs = [pl.DataFrame(schema=_RUNS)]
    if draft.station_runs_key and changed_months is not None:
        is_changed = pl.col("day").dt.month_start().is_in(list(changed_months))
        runs.append(scan_tables(lake, draft.station_runs_key).filter(~is_changed).collect())
    days_of_trips = pl.col("day").repeat_by(pl.col("trips").clip(upper_bound=LAST_TRIPS))
    runs += [
        _as_runs(
            scan_tables(lake, month.observations_key)
            .with_columns(last_days=days_of_trips)
            .collect()
        )
        for first, month in draft.months.items()
        if changed_months is None or first in changed_months
    ]
    by_month = pl.concat(runs)
    in_trips, listed = _as_runs(by_month), _listed(lake, mapping, draft)
    periods = station_periods(in_trips.drop("last_days"), listed)
    draft.renumberings = renumbered = renumberings(periods, in_trips)
    if renumbered:
        # A new numbering is no break for a station that is known to have carried on.
        is_renumbered = newer_id("station_id", renumbered).is_not_null()
        in_trips = in_trips.with_columns(id_space=pl.when(~is_renumbered).then("id_space"))
        # A list with no date is taken to use an id in its present meaning.
        retired = [one for one in renumbered if one.until == date.max]
        is_undated = pl.col("day") == mapping.first_day
        in_trips, *lists = (
            with_newest_ids(table.lazy(), known, "station_id").collect()
            for table, known in (
                (in_trips.drop("last_days"), renumbered),
                (listed.filter(is_undated), retired),
                (listed.filter(~is_undated), renumbered),
            )
        )
        periods = station_periods(in_trips, pl.concat(lists))
    try:
        beliefs = TripHistory(lake, draft).station_beliefs()
    except (DamagedLakeError, pl.exceptions.PolarsError):
        # Raw cannot say what was once believed, so that record starts again.
        beliefs = TripHistory(lake, Manifest()).station_beliefs()
    prefix = f"merged/{mapping.operator}"
    draft.station_runs_key = add_table(lake, f"{prefix}/station-runs", by_month)
    draft.stations_key = add_table(lake, f"{prefix}/stations", _revised(beliefs, periods))


def _as_runs(observations: pl.DataFrame) -> pl.DataFrame:
    described = ["station_id", "id_space", "name", "lat", "lon"]
    return (
        observations.sort("station_id", "day")
        .group_by(pl.struct(described).rle_id().alias("run"), maintain_order=True)
        .agg(pl.first(*described, "day"), last_trips_days(), pl.sum("trips"))
        .drop("run")
    )


def _listed(lake: Lake, mapping: Mapping, draft: Manifest) -> pl.DataFrame:
    """The rows of all station lists, with the day from which each holds, oldest first."""
    lists: dict[tuple[date, str, str | None], list[str]] = {}
    names_seen: set[str] = set()
    for file in draft.files.values():
        if not (file.gated and file.gated.station_lists and _lists_count(file)):
            continue
        # A list with no date has always held, until a new version of it arrives.
        landed_on = file.landed_at.astimezone(ZoneInfo(mapping.timezone)).date()
        undated = landed_on if file.name in names_seen else mapping.first_day
        in_file: dict[tuple[date, str, str | None], list[str]] = {}
        for one in file.gated.station_lists:
            in_file.setdefault((one.stated_day or undated, file.name, file.folder), []).append(
                one.key
            )
        lists = {key: lists[key] for key in lists if key not in in_file} | in_file
        names_seen.add(file.name)
    return pl.concat(
        [
            pl.LazyFrame(schema={**STATION_ROWS, "day": pl.Date()}),
            *(
                scan_tables(lake, *keys).with_columns(day=pl.lit(day))
                for (day, *_), keys in sorted(lists.items(), key=lambda item: item[0][:2])
            ),
        ]
    ).collect()


def _lists_count(file: Delivery) -> bool:
    """A list that was served stays true of its own days, even once its file is replaced."""
    return file.state in ("served", "replaced") and not (file.verdict and file.verdict.holds)


def _revised(beliefs: pl.DataFrame, periods: pl.DataFrame) -> pl.DataFrame:
    """No row is lost: one that no longer holds is marked superseded, and a new one is added."""
    now = pl.lit(datetime.now(UTC), UTC_TIME)
    is_believed = pl.col("superseded_at").is_null()
    believed, columns = beliefs.filter(is_believed), STATIONS.names()
    return pl.concat(
        [
            beliefs.filter(~is_believed),
            believed.join(periods, columns, "semi", nulls_equal=True),
            believed.join(periods, columns, "anti", nulls_equal=True).with_columns(
                superseded_at=now
            ),
            periods.join(believed, columns, "anti", nulls_equal=True).with_columns(
                learned_at=now, superseded_at=pl.lit(None, UTC_TIME)
            ),
        ]
    ).sort("station_id", "valid_from", "learned_at")
