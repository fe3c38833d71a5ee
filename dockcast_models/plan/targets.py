"""Each station's best stock for the next rush, and its risks if no van comes."""

from datetime import datetime

import numpy as np
import polars as pl

from dockcast.settings.plan import PlanSettings
from dockcast_models.plan.demand import HourlyDemand
from dockcast_models.plan.outlook import Outlook, outlook_at_rush, outlook_now
from dockcast_models.plan.periods import Period
from dockcast_models.plan.queue import Stocks
from dockcast_models.plan.stations import stocks_of

NEEDS_CAPACITY = ("safe_high", "risk_full", "target_risk_full")
NEEDS_SUPPLY = ("bikes_at_rush", "risk_empty", "risk_full")


def with_targets(
    stations: pl.DataFrame,
    forecast: pl.DataFrame,
    at: datetime,
    rush: Period,
    settings: PlanSettings,
) -> pl.DataFrame:
    """Assessed stations with the columns of `StationPlan` that concern the rush."""
    planned = stations.filter(pl.col("status").is_in(["live", "no_supply"]))
    demand = HourlyDemand.of(forecast, planned["station_id"])
    lead_up = Period(at if "live" in planned["status"] else rush.start, rush.start)
    stocks, bikes = stocks_of(planned, demand.during(Period(lead_up.start, rush.end)))
    in_rush = demand.during(rush)
    at_rush = outlook_at_rush(stocks, in_rush)
    now = outlook_now(stocks, demand.during(lead_up), at_rush)
    figures = _targets(planned, stocks, at_rush, settings).with_columns(
        departures=in_rush.departures.sum(axis=1),
        arrivals=in_rush.arrivals.sum(axis=1),
        bikes_at_rush=stocks.at(now.stock_at_rush, bikes),
        risk_empty=stocks.at(now.risk_empty, bikes),
        risk_full=stocks.at(now.risk_full, bikes),
    )
    return (
        stations.join(figures.with_columns(pl.col(pl.Float64).round(3)), "station_id", "left")
        .with_columns(pl.when(pl.col("capacity").is_not_null()).then(pl.col(NEEDS_CAPACITY)))
        .with_columns(pl.when(status="live").then(pl.col(NEEDS_SUPPLY)))
    )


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
