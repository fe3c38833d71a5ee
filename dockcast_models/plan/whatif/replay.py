"""A closed loop: vans drive their tours among real riders, and the stocks carry over."""

from collections.abc import Iterator
from datetime import date, datetime

import polars as pl
from pydantic import BaseModel, Field

from dockcast_models.plan.fleet import Fleet
from dockcast_models.plan.instructions import Instructions, VanReport
from dockcast_models.plan.model import Dispatch, Stop, Tour
from dockcast_models.plan.periods import HOUR, MINUTE
from dockcast_models.plan.stations import assess
from dockcast_models.plan.tours import TourPlanner
from dockcast_models.plan.whatif.docks import Docks
from dockcast_models.plan.whatif.scenario import Scenario

# As often as the `rebalance_plan` asset runs.
_REPLAN_EVERY = HOUR


class Outcome(BaseModel):
    vans: int
    trips: int
    lost: int = Field(description="Refused pickups plus refused returns.")
    lost_pickups: int
    lost_returns: int
    promised: float = Field(description="What the plans expected the stops made to save.")
    driving_hours: float
    stops: int
    bikes_moved: int
    lost_by_day: dict[date, int]


def replay(scenario: Scenario, planner: TourPlanner, *, replans: bool = True) -> Outcome:
    """Without `replans`, vans drive the tours made at the start of each shift to their end."""
    run = _Run(scenario, planner)
    lost_by_day: dict[date, int] = {}
    for day in scenario.days:
        for at in _planning_times(planner.fleet, scenario, day, replans):
            run.drive_until(at)
            run.plan(at, scenario.forecast_on(day))
        run.drive_until(scenario.calendar.end_of(day) if day < scenario.days[-1] else None)
        lost = run.docks.lost_pickups + run.docks.lost_returns
        lost_by_day[day] = lost - sum(lost_by_day.values())
    return Outcome(
        vans=len(planner.fleet.vans),
        trips=scenario.trips.height,
        lost=sum(lost_by_day.values()),
        lost_pickups=run.docks.lost_pickups,
        lost_returns=run.docks.lost_returns,
        promised=round(run.promised, 1),
        driving_hours=round(run.driving_minutes * MINUTE / HOUR, 2),
        stops=run.stops,
        bikes_moved=run.bikes_moved,
        lost_by_day=lost_by_day,
    )


def _planning_times(
    fleet: Fleet, scenario: Scenario, day: date, replans: bool
) -> Iterator[datetime]:
    at, midnight = scenario.calendar.start_of(day), scenario.calendar.end_of(day)
    while duties := fleet.duties(at):
        first = min(duty.shift for duty in duties)
        if (at := max(at, first.start)) >= midnight:
            return
        yield at
        at = min(at + _REPLAN_EVERY, first.end) if replans else first.end


class _Run:
    def __init__(self, scenario: Scenario, planner: TourPlanner) -> None:
        self._stations, self._planner = scenario.stations, planner
        self.docks = Docks(scenario.stations, scenario.trips)
        self._dispatch = Dispatch()
        self._to_make: list[tuple[Tour, Stop]] = []
        # Bikes that found no dock stay on board, into the next shift if need be.
        self._loads = {van.name: 0 for van in planner.fleet.vans}
        # By van and shift: the drive back to the depot, as last planned.
        self._return_minutes: dict[tuple[str, datetime], float] = {}
        self._minutes_to_stops = self.promised = 0.0
        self.stops = self.bikes_moved = 0

    @property
    def driving_minutes(self) -> float:
        return self._minutes_to_stops + sum(self._return_minutes.values())

    def plan(self, at: datetime, forecast: pl.DataFrame) -> None:
        bikes = pl.Series(self.docks.bikes)
        counted = self._stations.with_columns(
            bikes=bikes, docks=pl.col("capacity") - bikes, is_closed=False, supply_age_s=0.0
        )
        loads = Instructions({van: VanReport(load=load) for van, load in self._loads.items()})
        touring = self._planner.plan(assess(counted, forecast), forecast, at, self._dispatch, loads)
        self._dispatch = touring.dispatch
        for tour in self._dispatch.tours:
            self._minutes_to_stops += self._minutes_in_vain(tour, at)
            self._return_minutes[tour.van, tour.shift_start] = tour.return_minutes
        stops = [(tour, stop) for tour in self._dispatch.tours for stop in tour.stops]
        self._to_make = sorted(stops, key=lambda pair: pair[1].arrive_at)

    def drive_until(self, moment: datetime | None) -> None:
        while self._to_make and (not moment or self._to_make[0][1].arrive_at <= moment):
            self._make(*self._to_make.pop(0))
        self.docks.run_until(moment)

    def _minutes_in_vain(self, tour: Tour, at: datetime) -> float:
        """What the van has driven towards a stop that its new tour turns away from."""
        ahead = next((stop for old, stop in self._to_make if old.van == tour.van), None)
        if not ahead or tour.start.leave_at < at:
            return 0.0
        return max(ahead.driving_minutes - (ahead.arrive_at - at) / MINUTE, 0.0)

    def _make(self, tour: Tour, stop: Stop) -> None:
        """Riders may have changed the station since the plan, so the van does what it can."""
        self.docks.run_until(stop.arrive_at)
        load = self._loads[tour.van]
        left = self.docks.exchange(
            stop.station_id, min(max(stop.bikes, load - tour.van_bikes), load)
        )
        self._loads[tour.van] -= left
        self.stops += 1
        self.bikes_moved += max(left, 0)
        self.promised += stop.trips_saved
        self._minutes_to_stops += stop.driving_minutes
