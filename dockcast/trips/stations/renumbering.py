"""Finds stations that changed their id: the same name and place, beginning as the old id stops."""

from datetime import date

import polars as pl

from dockcast.geo import distance_m
from dockcast.trips.published_ids import Renumbering
from dockcast.trips.stations.periods import MOVED_M

# Both ids may be in use for this long, as docks are switched over.
_MOST_OVERLAP_DAYS = 7


def renumberings(periods: pl.DataFrame, runs: pl.DataFrame) -> list[Renumbering]:
    """From `periods` and `runs` of trips, both by the ids that the files use."""
    tenures = _tenures(periods, runs)
    successors = _successors(tenures)
    # An id cannot take over a history while it still has that of another station.
    while blocked := [
        old for old, new in successors.items() if _is_taken(new, tenures, successors)
    ]:
        successors = {old: new for old, new in successors.items() if old not in blocked}
    station = tenures["station_id", "demand_since"].rows()
    for old in reversed(range(tenures.height - 1)):
        # It was only renamed and moved, and so goes where its next tenure does.
        if old not in successors and old + 1 in successors and station[old] == station[old + 1]:
            successors[old] = successors[old + 1]
    found = []
    for old in sorted(successors):
        new = old
        while new in successors:
            new = successors[new]
        tenure = tenures.row(old, named=True)
        found.append(
            Renumbering(
                published_id=tenure["station_id"],
                since=tenure["since"],
                until=tenure["until"],
                last_trip_day=tenure["last_day"],
                station_id=tenures["station_id"][new],
            )
        )
    return found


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
        tenures.join(runs.select("station_id", "day", "last_day"), on="station_id")
        .filter(pl.col("day").is_between("since", "until", closed="left"))
        .group_by("stretch")
        .agg(first_day=pl.min("day"), last_day=pl.max("last_day"))
    )
    return tenures.join(with_trips, on="stretch").sort("stretch").with_row_index("tenure")


def _successors(tenures: pl.DataFrame) -> dict[int, int]:
    """By tenure: the first one that takes up its name and place."""
    old = tenures.select("tenure", "first_day", pl.col("^last_.*$"))
    new = tenures.select(pl.all().name.prefix("new_"))
    overlap = (pl.col("last_day") - pl.col("new_first_day")).dt.total_days()
    outlasted = (pl.col("new_last_day") - pl.col("last_day")).dt.total_days()
    pairs = old.join(new, left_on="last_name", right_on="new_first_name").filter(
        pl.col("first_day") < pl.col("new_first_day"),
        overlap <= _MOST_OVERLAP_DAYS,
        # Twin racks that both go on are told from a handover only in time.
        (overlap < 0) | (outlasted > overlap),
    )
    apart_m = distance_m(*pairs["last_lat", "last_lon", "new_first_lat", "new_first_lon"])
    apart = pl.col("apart_m")
    return dict(
        pairs.with_columns(apart_m=pl.Series(apart_m, nan_to_null=True))
        # Where either has no place, the name must do.
        .filter((apart < MOVED_M).fill_null(pl.col("last_name") != ""))
        .sort("new_first_day", apart, "new_tenure")
        .unique("tenure", keep="first")
        .select("tenure", "new_tenure")
        .iter_rows()
    )


def _is_taken(tenure: int, tenures: pl.DataFrame, successors: dict[int, int]) -> bool:
    ids = tenures["station_id"]
    return tenure > 0 and ids[tenure - 1] == ids[tenure] and tenure - 1 not in successors
