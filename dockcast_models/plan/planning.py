"""A plan from the store: the forecast from demand features, and stocks from dock supply."""

import math
from datetime import UTC, datetime, timedelta

import polars as pl
from feast import FeatureStore

from dockcast.home import Home
from dockcast.lake.documents import editing
from dockcast.mappings.model import Mapping
from dockcast.supply.ageing import as_of
from dockcast.supply.freshness import UNKNOWN_AFTER_S
from dockcast.supply.history import supply_observations
from dockcast_models.forecast.forecasting import forecast_demand
from dockcast_models.forecast.result import MOST_HOURS, Forecast
from dockcast_models.plan.city import fleet_of, plan_city
from dockcast_models.plan.fleet import working_period
from dockcast_models.plan.gains import horizon_of
from dockcast_models.plan.instructions import InstructionError, Instructions
from dockcast_models.plan.model import Dispatch, Plan
from dockcast_models.plan.periods import HOUR, next_rush
from dockcast_models.plan.stations import PLACE
from feature_repo.store.connection import open_store
from feature_repo.supply import read_supply


def make_plan(
    home: Home,
    mapping: Mapping,
    at: datetime | None = None,
    instructions: Instructions | None = None,
    earlier: Dispatch | None = None,
) -> tuple[Plan, Forecast]:
    """The plan, and the forecast that it rests on.

    A plan for now continues the tours in force, and its own take their place. A plan as of `at`
    neither reads nor changes those. Either continues `earlier` instead, if that is given; an empty
    `Dispatch()` starts afresh.
    """
    instructions = instructions or Instructions()
    if at:
        return _plan_at(home, mapping, at.astimezone(UTC), earlier or Dispatch(), instructions)
    with editing(home.lake, f"tours/{mapping.operator}.json", Dispatch) as in_force:
        now = datetime.now(UTC).replace(microsecond=0)
        plan, forecast = _plan_at(home, mapping, now, earlier or in_force, instructions)
        # Vans drive on while the dock feed is down.
        if not plan.targets_only:
            for name in Dispatch.model_fields:
                setattr(in_force, name, getattr(plan, name))
    return plan, forecast


def _plan_at(
    home: Home, mapping: Mapping, at: datetime, earlier: Dispatch, instructions: Instructions
) -> tuple[Plan, Forecast]:
    if isinstance(earlier, Plan):
        _check_earlier(earlier, mapping.operator, at)
    with open_store(home) as store:
        forecast = forecast_demand(home, mapping, at, _hours_needed(home, mapping, at))
        supply = _supply_at(home, store, mapping.operator, at)
    return plan_city(home, mapping, forecast, supply, earlier, instructions), forecast


def _check_earlier(earlier: Plan, operator: str, at: datetime) -> None:
    if earlier.operator != operator:
        raise InstructionError(f"The earlier plan is for {earlier.operator}, not {operator}.")
    if earlier.at > at:
        raise InstructionError(
            f"The earlier plan is as of {earlier.at.isoformat()}, which is later than this one."
        )


def _hours_needed(home: Home, mapping: Mapping, at: datetime) -> int:
    # Assumed vans all have the same shifts, so their number does not matter here.
    fleet = fleet_of(home, mapping, home.settings.plan_for(mapping.operator), stations=1)
    horizon = horizon_of(working_period(fleet.duties(at), at))
    end = max(horizon.end, next_rush(fleet.rushes, fleet.zone, at).end)
    # The forecast begins with the hour that holds `at`.
    return min(math.ceil((end - at) / HOUR) + 1, MOST_HOURS)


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
        .pipe(as_of, at)
    )
