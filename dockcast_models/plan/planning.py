"""A plan from the store: the forecast from demand features, and stocks from dock supply."""

import math
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import polars as pl
from feast import FeatureStore

from dockcast.home import Home
from dockcast.mappings.model import Mapping
from dockcast.supply.freshness import UNKNOWN_AFTER_S
from dockcast.supply.history import supply_observations
from dockcast_models.forecast.forecasting import forecast_demand
from dockcast_models.forecast.result import Forecast
from dockcast_models.plan.city import PLACE, plan_city
from dockcast_models.plan.demand import HOUR
from dockcast_models.plan.model import Plan
from dockcast_models.plan.rush import next_rush
from feature_repo.store.connection import open_store
from feature_repo.supply import read_supply

# The least that is forecast, so that a station's curve shows a whole day.
DAY_HOURS = 24


def plan_next_rush(
    home: Home, mapping: Mapping, at: datetime | None = None
) -> tuple[Plan, Forecast]:
    """The plan as of `at`, or now, and the forecast that it rests on."""
    at = (at or datetime.now(UTC)).astimezone(UTC)
    rushes = home.settings.operator(mapping.operator).rushes
    rush = next_rush(rushes, ZoneInfo(mapping.timezone), at)
    # The forecast begins with the hour that holds `at`.
    hours = max(DAY_HOURS, math.ceil((rush.end - at) / HOUR) + 1)
    with open_store(home) as store:
        forecast = forecast_demand(home, mapping, at, hours)
        supply = _supply_at(home, store, mapping.operator, at)
    return plan_city(mapping, home.settings.plan, rush, forecast, supply), forecast


def _supply_at(home: Home, store: FeatureStore, operator: str, at: datetime) -> pl.DataFrame:
    live = read_supply(store, operator, at)
    if (datetime.now(UTC) - at).total_seconds() <= UNKNOWN_AFTER_S:
        return live
    # Today's counts say nothing of a past morning.
    return (
        supply_observations(home.lake, operator, at - timedelta(days=1), at)
        .group_by("station_id")
        .agg(pl.all().sort_by("observed_at").last())
        .join(live.select("station_id", *PLACE), on="station_id", how="left")
        .with_columns(supply_age_s=at.timestamp() - pl.col("observed_at").dt.epoch("s"))
    )
