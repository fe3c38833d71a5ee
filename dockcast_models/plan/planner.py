"""Stations and their forecast in, targets and moves out."""

from datetime import datetime

import numpy as np
import polars as pl

from dockcast.settings.plan import PlanSettings
from dockcast_models.plan.demand import demand_during
from dockcast_models.plan.model import Move, StationPlan
from dockcast_models.plan.moves import choose_hauls, places_km
from dockcast_models.plan.outlook import Outlook, outlook_at_rush, outlook_now
from dockcast_models.plan.queue import Demand, Ints, Stocks, most_riders
from dockcast_models.plan.rush import Period

# `bikes` and `docks` are null unless they are fresh.
STATION_STATE = pl.Schema(
    {
        "station_id": pl.String(),
        "name": pl.String(),
        "lat": pl.Float64(),
        "lon": pl.Float64(),
        "capacity": pl.Int64(),
        "bikes": pl.Int64(),
        "docks": pl.Int64(),
        "is_closed": pl.Boolean(),
        "supply_age_s": pl.Float64(),
    }
)

# Feeds give virtual stations capacities like 9999, meaning no limit.
MOST_DOCKS = 1000

NEEDS_CAPACITY = ("safe_high", "risk_full", "target_risk_full")
NEEDS_SUPPLY = ("bikes_at_rush", "risk_empty", "risk_full", "lost_trips")


def plan_stations(
    stations: pl.DataFrame,
    forecast: pl.DataFrame,
    at: datetime,
    rush: Period,
    settings: PlanSettings,
) -> tuple[list[StationPlan], list[Move]]:
    """Plan `STATION_STATE` rows on a forecast that runs from `at` to the end of the rush."""
    stations = _assess(stations, forecast)
    planned = stations.filter(pl.col("status").is_in(["live", "no_supply"]))
    live = (planned["status"] == "live").to_numpy()
    bikes = planned["bikes"].fill_null(0).clip(0, MOST_DOCKS).to_numpy()
    in_rush = demand_during(rush, forecast, planned["station_id"])
    lead_up = Period(at if live.any() else rush.start, rush.start)
    before_rush = demand_during(lead_up, forecast, planned["station_id"])

    # With no known limit, a station is modelled as too large for any rider to be refused.
    never_full = bikes + _most_riders(in_rush) + _most_riders(before_rush)
    stocks = Stocks(planned["capacity"].fill_null(pl.Series(never_full)).to_numpy())
    at_rush = outlook_at_rush(stocks, in_rush)
    now = outlook_now(stocks, before_rush, at_rush)

    places = places_km(planned["lat"].to_numpy(), planned["lon"].to_numpy())
    usable = live & np.isfinite(places).all(axis=1)
    hauls = choose_hauls(stocks, now.lost, bikes, places, usable, settings)
    change = np.zeros_like(bikes)
    for haul in hauls:
        change[haul.source] -= haul.bikes
        change[haul.destination] += haul.bikes

    figures = _targets(planned, stocks, at_rush, settings).with_columns(
        departures=in_rush.departures.sum(axis=1),
        arrivals=in_rush.arrivals.sum(axis=1),
        bikes_at_rush=stocks.at(now.stock_at_rush, bikes),
        risk_empty=stocks.at(now.risk_empty, bikes),
        risk_full=stocks.at(now.risk_full, bikes),
        lost_trips=stocks.at(now.lost, bikes),
        change=change,
    )
    rows = (
        stations.join(figures.with_columns(pl.col(pl.Float64).round(3)), "station_id", "left")
        .with_columns(pl.when(pl.col("capacity").is_not_null()).then(pl.col(NEEDS_CAPACITY)))
        .with_columns(pl.when(status="live").then(pl.col(NEEDS_SUPPLY)))
        .with_columns(pl.col("change").fill_null(0))
        .sort("station_id")
    )
    ids, names = planned["station_id"], planned["name"]
    moves = [
        Move(
            rank=rank,
            bikes=haul.bikes,
            from_station_id=ids[haul.source],
            from_name=names[haul.source],
            to_station_id=ids[haul.destination],
            to_name=names[haul.destination],
            distance_km=round(haul.distance_km, 2),
            trips_saved=round(haul.trips_saved, 2),
        )
        for rank, haul in enumerate(hauls, start=1)
    ]
    return [StationPlan.model_validate(row) for row in rows.iter_rows(named=True)], moves


def _assess(stations: pl.DataFrame, forecast: pl.DataFrame) -> pl.DataFrame:
    """Settle each station's status and capacity. Broken docks and bikes hold no rider's bike."""
    bikes, listed = pl.col("bikes"), pl.col("capacity")
    working = bikes + pl.col("docks")
    capacity = pl.coalesce(working, pl.when(listed > 0).then(pl.max_horizontal(listed, bikes)))
    return stations.sort("station_id").with_columns(
        name=pl.coalesce("name", "station_id"),
        capacity=pl.when(capacity <= MOST_DOCKS).then(capacity),
        status=pl.when(pl.col("is_closed") | (working == 0))
        .then(pl.lit("closed"))
        .when(~pl.col("station_id").is_in(forecast["station_id"].unique().implode()))
        .then(pl.lit("no_forecast"))
        .when(bikes.is_null())
        .then(pl.lit("no_supply"))
        .otherwise(pl.lit("live")),
    )


def _most_riders(demand: Demand) -> Ints:
    return most_riders((demand.departures + demand.arrivals).sum(axis=1))


def _targets(
    planned: pl.DataFrame, stocks: Stocks, at_rush: Outlook, settings: PlanSettings
) -> pl.DataFrame:
    low, high = stocks.near_best(at_rush.lost, settings.safe_margin_trips)
    target = np.where(planned["capacity"].is_null().to_numpy(), low, stocks.best(at_rush.lost))
    return planned.select("station_id").with_columns(
        target=target,
        safe_low=low,
        safe_high=high,
        free_docks_needed=stocks.capacity - high,
        target_risk_empty=stocks.at(at_rush.risk_empty, target),
        target_risk_full=stocks.at(at_rush.risk_full, target),
    )
