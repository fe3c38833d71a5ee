"""Finds stations that changed their id: the same name and place, beginning as the old id stops."""

from datetime import date

import polars as pl

from dockcast.geo import distance_m
from dockcast.trips.published_ids import Renumbering
from dockcast.trips.stations.periods import MOVED_M

# Both ids may be in use for this long, as docks are switched over.
_MOST_OVERLAP_DAYS = 7
# Fewer trips than this on an old id are stragglers, however late they come.
LAST_TRIPS = 3


def last_trips_days() -> pl.Expr:
    return pl.col("last_days").explode().top_k(LAST_TRIPS)


def renumberings(periods: pl.DataFrame, runs: pl.DataFrame) -> list[Renumbering]:
    """From `periods` and `runs` of trips, both by the ids that the files use."""
    tenures = _tenures(periods, runs)
    successors = _successors(tenures)
    station = tenures["station_id", "demand_since"].rows()
    for old in reversed(range(tenures.height - 1)):
        # It was only renamed and moved, and so goes where its next tenure does.
        if old not in successors and old + 1 in successors and station[old] == station[old + 1]:
            successors[old] = successors[old + 1]
    rows = tenures.rows(named=True)
    newest_ids: dict[int, str] = {}
    for old in successors:
        new = old
        while new in successors:
            new = successors[new]
        newest_ids[old] = rows[new]["station_id"]
        # A closed station whose id is taken over keeps its trips, under a name of its own.
        for closed in range(new - 1, -1, -1):
            if rows[closed]["station_id"] != newest_ids[old]:
                break
            if closed not in successors:
                newest_ids[closed] = "{station_id} (until {last_day})".format(**rows[closed])
    return [
        Renumbering(
            published_id=rows[old]["station_id"],
            since=rows[old]["since"],
            until=rows[old]["until"],
            last_trip_day=rows[old]["last_day"],
            station_id=newest_ids[old],
        )
        for old in sorted(newest_ids)
    ]


def _tenures(periods: pl.DataFrame, runs: pl.DataFrame) -> pl.DataFrame:
    """The stretches in which an id meant one station, with how each began and how it ended."""

    def changed(column: str) -> pl.Expr:
        return pl.col(column).ne_missing(pl.col(column).shift())

    is_elsewhere = changed("lat") | changed("lon") | pl.col("lat").is_null()
    is_new = changed("station_id") | changed("demand_since") | (changed("name") & is_elsewhere)
    described = pl.col("name").str.to_lowercase().fill_null(""), pl.col("lat"), pl.col("lon")
    tenures = (
        periods.sort("station_id", "valid_from")
        .group_by(is_new.cum_sum().alias("stretch"), maintain_order=True)
        .agg(
            pl.first("station_id", "demand_since"),
            *(column.first().name.prefix("first_") for column in described),
            *(column.last().name.prefix("last_") for column in described),
            since=pl.first("valid_from"),
            until=pl.last("valid_to").fill_null(date.max),
        )
    )
    with_trips = (
        tenures.join(runs.select("station_id", "day", "last_days"), on="station_id")
        .filter(pl.col("day").is_between("since", "until", closed="left"))
        .group_by("stretch")
        .agg(
            first_day=pl.min("day"),
            last_day=last_trips_days().max(),
            last_busy_day=last_trips_days().min(),
        )
    )
    return tenures.join(with_trips, on="stretch").sort("stretch").with_row_index("tenure")


def _successors(tenures: pl.DataFrame) -> dict[int, int]:
    """By tenure: the first one that takes up its name and place."""
    old = tenures.select("tenure", "first_day", pl.col("^last_.*$"))
    new = tenures.select(pl.all().name.prefix("new_"))
    overlap = (pl.col("last_day") - pl.col("new_first_day")).dt.total_days()
    outlasted = (pl.col("new_last_day") - pl.col("last_day")).dt.total_days()
    # Twin racks that both go on are told from a handover only in time.
    is_handover = (overlap < 0) | ((overlap <= _MOST_OVERLAP_DAYS) & (outlasted > overlap))
    has_only_stragglers = (pl.col("last_busy_day") <= pl.col("new_first_day")) & (
        (pl.col("new_last_busy_day") - pl.col("new_first_day")).dt.total_days() > _MOST_OVERLAP_DAYS
    )
    pairs = old.join(new, left_on="last_name", right_on="new_first_name").filter(
        pl.col("first_day") < pl.col("new_first_day"), is_handover | has_only_stragglers
    )
    apart_m = distance_m(*pairs["last_lat", "last_lon", "new_first_lat", "new_first_lon"])
    apart = pl.col("apart_m")
    return dict(
        pairs.with_columns(apart_m=pl.Series(apart_m, nan_to_null=True))
        # Where either has no place, the name must do, and be that of one station only.
        .filter((apart < MOVED_M).fill_null(pl.col("last_name") != ""))
        .sort("new_first_day", apart, "new_tenure")
        .unique("tenure", keep="first")
        .filter(apart.is_not_null() | pl.col("new_tenure").is_unique())
        .select("tenure", "new_tenure")
        .iter_rows()
    )
