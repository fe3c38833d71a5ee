"""An operator's whole plan, with the ages and caveats that its reader needs."""

from collections import Counter
from zoneinfo import ZoneInfo

import polars as pl

from dockcast.mappings.model import Mapping
from dockcast.settings.plan import PlanSettings
from dockcast.supply.freshness import LATE_AFTER_S, UNKNOWN_AFTER_S
from dockcast_models.forecast.result import Forecast
from dockcast_models.plan.model import Plan, StationPlan
from dockcast_models.plan.planner import STATION_STATE, plan_stations
from dockcast_models.plan.rush import Period

PLACE = ("name", "lat", "lon", "capacity")


def plan_city(
    mapping: Mapping, settings: PlanSettings, rush: Period, forecast: Forecast, supply: pl.DataFrame
) -> Plan:
    """`supply` is each station's latest observation, as `read_supply` gives it."""
    state = _station_state(forecast.stations, supply)
    stations, moves = plan_stations(state, forecast.hours, forecast.at, rush, settings)
    supply_age_s = state.select(pl.col("supply_age_s").min()).item()
    targets_only = _why_no_moves(stations, supply_age_s)
    zone = ZoneInfo(mapping.timezone)
    return Plan(
        operator=mapping.operator,
        city=mapping.city,
        timezone=mapping.timezone,
        at=forecast.at.astimezone(zone).replace(microsecond=0),
        rush_start=rush.start.astimezone(zone),
        rush_end=rush.end.astimezone(zone),
        model=forecast.model,
        data_through=forecast.data_through.astimezone(zone),
        trips_late=forecast.is_old,
        supply_age_s=supply_age_s,
        supply_late_after_s=LATE_AFTER_S,
        supply_stale_after_s=UNKNOWN_AFTER_S,
        targets_only=targets_only,
        notes=[*forecast.notes, *_gaps(stations, has_moves=not targets_only)],
        lost_trips=None if targets_only else round(sum(s.lost_trips or 0 for s in stations), 2),
        trips_saved=round(sum(move.trips_saved for move in moves), 2),
        moves=moves,
        stations=stations,
    )


def _station_state(forecast_stations: pl.DataFrame, supply: pl.DataFrame) -> pl.DataFrame:
    fresh = pl.when(pl.col("supply_age_s") <= UNKNOWN_AFTER_S)
    return (
        supply.join(forecast_stations, on="station_id", how="full", coalesce=True, suffix="_trips")
        .select(
            "station_id",
            *(pl.coalesce(name, f"{name}_trips") for name in PLACE),
            bikes=fresh.then("bikes_available"),
            docks=fresh.then("docks_available"),
            is_closed=fresh.then(~pl.col("is_renting") | ~pl.col("is_returning")),
            supply_age_s=pl.col("supply_age_s").round(1),
        )
        .cast(STATION_STATE)
    )


def _why_no_moves(stations: list[StationPlan], supply_age_s: float | None) -> str | None:
    if supply_age_s is None:
        return "No dock counts are known for this time, so no moves can be planned."
    if supply_age_s > UNKNOWN_AFTER_S:
        return (
            f"Dock counts are stale: the newest is {supply_age_s / 60:,.0f} minutes old, "
            f"and moves need counts under {UNKNOWN_AFTER_S // 60} minutes old."
        )
    statuses = {station.status for station in stations}
    if "live" in statuses:
        return None
    if "no_forecast" in statuses:
        return (
            "No open station in the dock feed matches one in the trips. Check the mapping's gbfs."
        )
    return "The dock feed shows no open station with a count."


def _gaps(stations: list[StationPlan], has_moves: bool) -> list[str]:
    planned = [station for station in stations if station.target is not None]
    statuses = Counter(station.status for station in stations)
    left_out = {
        "closed": statuses["closed"],
        "with no fresh dock count": statuses["no_supply"],
        "with no trips to forecast from": statuses["no_forecast"],
        "with no position": sum(each.status == "live" and each.lat is None for each in planned),
    }
    notes = []
    if has_moves and any(left_out.values()):
        counts = ", ".join(f"{count} {why}" for why, count in left_out.items() if count)
        notes.append(f"Stations left out of moves: {counts}.")
    if unknown := sum(station.capacity is None for station in planned):
        notes.append(
            f"Capacity is unknown at {unknown} of {len(planned)} stations. "
            "Their target is the fewest bikes that are safe."
        )
    return notes
