"""A plan, as it is stored, printed and served."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field


class StationPlan(BaseModel):
    station_id: str
    name: str
    lat: float | None
    lon: float | None
    status: Literal["live", "no_supply", "closed", "no_forecast"] = Field(
        description="Only `live` stations have a risk and take part in moves."
    )
    capacity: int | None = Field(
        description="Bikes plus free docks now, else the listed capacity. Null if unknown."
    )
    bikes: int | None = Field(description="Now. Null without fresh supply.")
    docks: int | None = Field(description="Free now.")
    supply_age_s: float | None
    departures: float | None = Field(description="Expected in the rush.")
    arrivals: float | None
    target: int | None = Field(
        description="The best stock at the start of the rush; with unknown capacity, `safe_low`."
    )
    safe_low: int | None
    safe_high: int | None = Field(description="Null with unknown capacity.")
    free_docks_needed: int | None = Field(description="At the start of the rush, to be safe.")
    target_risk_empty: float | None = Field(description="`risk_empty`, starting at the target.")
    target_risk_full: float | None
    bikes_at_rush: float | None = Field(description="Expected at its start, with no moves.")
    risk_empty: float | None = Field(
        description="The chance that a rider in the rush finds no bike, with no moves."
    )
    risk_full: float | None = Field(description="The same for docks. Null with unknown capacity.")
    lost_trips: float | None = Field(
        description="Pickups and returns expected to fail by the end of the rush, with no moves."
    )
    change: int = Field(description="Bikes that the moves leave here, or take if negative.")


class Move(BaseModel):
    rank: int
    bikes: int
    from_station_id: str
    from_name: str
    to_station_id: str
    to_name: str
    distance_km: float = Field(description="In a straight line.")
    trips_saved: float = Field(description="Expected pickups and returns that no longer fail.")


class Plan(BaseModel):
    """Times carry the operator's local offset. Ages are as of `at`."""

    format_version: Literal[1] = 1
    operator: str
    city: str
    timezone: str
    at: datetime
    rush_start: datetime
    rush_end: datetime
    model: str = Field(description="What made the forecast.")
    data_through: datetime = Field(description="The end of the trips behind the forecast.")
    trips_late: bool = Field(description="Whether trips that are long overdue are missing.")
    supply_age_s: float | None = Field(description="Of the newest dock count.")
    supply_late_after_s: float
    supply_stale_after_s: float
    targets_only: str | None = Field(description="Why there can be no moves, if so.")
    notes: list[str]
    lost_trips: float | None = Field(description="Over all live stations, with no moves.")
    trips_saved: float
    moves: list[Move]
    stations: list[StationPlan]
