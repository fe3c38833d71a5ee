"""Replay real weekday rushes against station capacities, restocking before each.

Each station meets its real pickups and returns in their real order. It loses a pickup when it is
empty and a return when it is full. Targets come from forecasts made at local midnight.
`predicted` is the loss that the model expected at its targets, and `bikes` the bikes they take.
"""

import argparse
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import polars as pl
from dockcast_models.plan.rush import Period, rush_on

from dockcast.home import Home
from dockcast.mappings.catalog import load_mapping
from dockcast.mappings.model import Mapping
from dockcast.settings.operator import OperatorSettings
from dockcast.trips import export
from dockcast.trips.history import TripHistory, operators_with_trips
from dockcast_models.forecast.backtesting import backtest
from dockcast_models.forecast.result import NoDemandError
from dockcast_models.plan.demand import demand_during
from dockcast_models.plan.outlook import outlook_at_rush
from dockcast_models.plan.queue import Ints, Stocks

WINDOW_DAYS = 28
# A system and window count towards the pooled figure only where there is something to win.
FEWEST_LOST = 100
ASSUMED_DOCKS = 20
FORECASTS = {"learned": "", "seasonal": "seasonal_"}


def rider_events(history: TripHistory, mapping: Mapping) -> pl.DataFrame:
    """Where times tie, a return comes before a pickup."""
    trips = pl.concat(export.trips(history, mapping), how="vertical_relaxed")
    events = pl.concat(
        trips.select(station_id=f"{end}_station_id", at=f"{end}ed_at", step=pl.lit(step))
        for end, step in (("start", -1), ("end", 1))
    )
    in_utc = events.drop_nulls().with_columns(pl.col("at").dt.convert_time_zone("UTC"))
    return in_utc.sort("at", "step", descending=[False, True])


def trips_lost(start: Ints, capacity: Ints, events: pl.DataFrame) -> int:
    stock, lost = start.copy(), 0
    for station, step in events.select("station", "step").iter_rows():
        if 0 <= stock[station] + step <= capacity[station]:
            stock[station] += step
        else:
            lost += 1
    return lost


def replay_rush(
    rush: Period, hours: pl.DataFrame, stations: pl.DataFrame, events: pl.DataFrame
) -> dict[str, float]:
    capacity = stations["capacity"].cast(pl.Int64).to_numpy()
    stocks = Stocks(capacity)
    riders = events.filter(pl.col("at").is_between(rush.start, rush.end, closed="left")).join(
        stations.with_row_index("station"), on="station_id", maintain_order="left"
    )
    result: dict[str, float] = {"riders": riders.height, "half_bikes": (capacity // 2).sum()}
    result["half"] = trips_lost(capacity // 2, capacity, riders)
    for name, prefix in FORECASTS.items():
        forecast = hours.with_columns(
            departures=f"{prefix}departures", arrivals=f"{prefix}arrivals"
        )
        lost = outlook_at_rush(stocks, demand_during(rush, forecast, stations["station_id"])).lost
        target = stocks.best(lost)
        result[name] = trips_lost(target, capacity, riders)
        if name == "learned":
            result["predicted"] = stocks.at(lost, target).sum()
            result["bikes"] = target.sum()
    return result


def capacities(history: TripHistory, listed: Path | None, day: date) -> pl.DataFrame:
    """As last listed by `day`, else as first listed. With no list at all, `ASSUMED_DOCKS` each."""
    if listed:
        known = pl.read_csv(listed, schema_overrides={"station_id": pl.String})
    else:
        since = pl.col("valid_from")
        known = (
            history.stations()
            .filter(pl.col("capacity") > 0)
            .sort(since > day, (since - day).abs())
            .unique("station_id", keep="first")
        )
    if known.is_empty():
        every = history.stations().select(pl.col("station_id").unique())
        return every.with_columns(capacity=ASSUMED_DOCKS, docks=pl.lit("assumed"))
    return known.select("station_id", "capacity", docks=pl.lit("listed"))


def replay_system(
    home: Home, operator: str, listed: Path | None, windows: int
) -> Iterator[dict[str, object]]:
    mapping, history = load_mapping(home, operator), TripHistory.load(home.lake, operator)
    events, covered, zone = (
        rider_events(history, mapping),
        history.covered_days(),
        ZoneInfo(mapping.timezone),
    )
    for last_day in covered[::-WINDOW_DAYS][:windows]:
        try:
            hours = backtest(home, mapping, WINDOW_DAYS, last_day).hours
        except NoDemandError as error:
            print(f"{operator}, to {last_day}: {error}")
            continue
        stations = capacities(history, listed, last_day)
        for day in (last_day - timedelta(back) for back in range(WINDOW_DAYS)):
            if day.weekday() < 5 and day in covered:
                for rush in OperatorSettings().rushes:
                    result = replay_rush(rush_on(day, rush, zone), hours, stations, events)
                    yield {
                        "docks": stations["docks"][0],
                        "system": operator,
                        "to": last_day,
                    } | result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("operators", nargs="*", help="default: all with trips in DOCKCAST_HOME")
    parser.add_argument("--windows", type=int, default=3, help="of 28 days, back from the last")
    parser.add_argument(
        "--capacities",
        nargs="*",
        default=[],
        metavar="OPERATOR=CSV",
        help="station_id and capacity, for an operator whose trip files list none",
    )
    arguments = parser.parse_args()
    lists = {
        name: Path(file) for name, file in (each.split("=", 1) for each in arguments.capacities)
    }
    home = Home.open()
    rushes = pl.DataFrame(
        row
        for operator in arguments.operators or operators_with_trips(home.lake)
        for row in replay_system(home, operator, lists.get(operator), arguments.windows)
    )
    windows = rushes.group_by("docks", "system", "to").sum().sort("docks", "system", "to")
    pooled = (
        windows.filter(pl.col("half") >= FEWEST_LOST).drop("system", "to").group_by("docks").sum()
    )
    fewer = [
        (100 - 100 * pl.col(name) / pl.col("half")).alias(f"{name}_%_fewer") for name in FORECASTS
    ]
    with pl.Config(
        tbl_rows=-1,
        tbl_cols=-1,
        tbl_width_chars=200,
        float_precision=1,
        tbl_hide_column_data_types=True,
    ):
        print(windows.with_columns(fewer))
        print(f"Pooled where half full loses at least {FEWEST_LOST}. Target: 20% fewer.")
        print(pooled.with_columns(fewer))


if __name__ == "__main__":
    main()
