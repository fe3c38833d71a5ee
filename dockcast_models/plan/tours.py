"""Tours for a fleet, from stations' counts and their forecast."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

import polars as pl

from dockcast.settings.plan import PlanSettings
from dockcast_models.plan.demand import HourlyDemand
from dockcast_models.plan.fleet import Duty, Fleet, working_period
from dockcast_models.plan.gains import horizon_of, stop_gains
from dockcast_models.plan.instructions import Instructions, VanReport
from dockcast_models.plan.model import Dispatch, Tour
from dockcast_models.plan.periods import MINUTE, Period
from dockcast_models.plan.progress import Progress, progress_of
from dockcast_models.plan.routing import route_vans
from dockcast_models.plan.stations import has_position, stocks_of
from dockcast_models.plan.streets.network import FARTHEST_FROM_STREET_M
from dockcast_models.plan.timetable import Timetable
from dockcast_models.plan.travel import Travel, positions

Router = Callable[
    [Timetable, Sequence[Progress], datetime, Collection[str], Collection[str]], list[Tour]
]


@dataclass(frozen=True)
class Touring:
    dispatch: Dispatch
    # By live station: trips expected to be lost over the horizon, if no van comes.
    lost_trips: dict[str, float]
    why_no_stops: str | None
    notes: list[str]


@dataclass(frozen=True)
class TourPlanner:
    fleet: Fleet
    travel: Travel
    settings: PlanSettings
    router: Router = route_vans

    def plan(
        self,
        stations: pl.DataFrame,
        forecast: pl.DataFrame,
        at: datetime,
        earlier: Dispatch,
        instructions: Instructions,
    ) -> Touring:
        """`stations` are assessed. Of `earlier`, only tours for the same shift count."""
        positioned = stations.filter(has_position())
        places = dict(zip(positioned["station_id"], positions(positioned), strict=True))
        instructions.check(self.fleet, places)
        duties = self.fleet.duties(at)
        continued = _same_shift(earlier, duties)
        pinned, excluded = _station_lists(earlier, continued, instructions, at)

        live = stations.filter(status="live")
        reachable = [key for key, place in places.items() if self.travel.is_by_a_street(place)]
        live = live.with_columns(is_reachable=pl.col("station_id").is_in(reachable))
        # With the reachable first, a station has one number in the gains and in the timetable.
        live = live.sort("is_reachable", "station_id", descending=[True, False])
        timetable = self._timetable(live, forecast, at, duties)

        centre = self.travel.central_station()
        vans = [
            progress_of(
                duty,
                depot,
                continued.get(duty.van.name),
                instructions.vans.get(duty.van.name, VanReport()),
                places,
                at,
            )
            for duty in duties
            if (depot := duty.van.depot or centre)
        ]
        tours = self.router(timetable, vans, at, pinned, excluded) if vans else []
        dispatch = Dispatch(tours=tours, pinned=pinned, excluded=excluded)
        notes = self.notes(stations) if duties else []
        return Touring(
            dispatch,
            dict(zip(live["station_id"], timetable.gains.lost.tolist(), strict=True)),
            self._why_no_stops(tours, timetable, duties, at),
            [*notes, *self._van_notes(vans, continued, instructions, at), *_list_notes(dispatch)],
        )

    def notes(self, stations: pl.DataFrame) -> list[str]:
        """What holds for every plan of these stations."""
        notes = [*self.fleet.assumptions(), self.travel.note]
        places = positions(stations.filter(has_position()))
        if off_street := sum(not self.travel.is_by_a_street(place) for place in places):
            notes.append(
                f"No van goes to the {off_street} stations that are over "
                f"{FARTHEST_FROM_STREET_M} m from the extract's streets."
            )
        if unknown := self.settings.priority.keys() - set(stations["station_id"]):
            notes.append(f"`priority` names unknown stations: {', '.join(sorted(unknown))}.")
        return notes

    def _timetable(
        self, live: pl.DataFrame, forecast: pl.DataFrame, at: datetime, duties: list[Duty]
    ) -> Timetable:
        work = working_period(duties, at)
        reach = max((duty.van.size for duty in duties), default=0)
        demand = HourlyDemand.of(forecast, live["station_id"])
        riders = demand.during(Period(at, horizon_of(work).end))
        stocks, bikes = stocks_of(live, riders, spare_docks=reach)
        gains = stop_gains(stocks, bikes, demand, at, work, reach)
        limited = live.with_columns(most_taken=bikes, most_left=stocks.capacity - bikes)
        return Timetable(
            limited.filter("is_reachable"),
            gains,
            work.start,
            self.travel,
            self.settings,
            self.fleet.zone,
        )

    def _van_notes(
        self,
        vans: list[Progress],
        continued: dict[str, Tour],
        instructions: Instructions,
        at: datetime,
    ) -> list[str]:
        notes = [
            f"Van {van.duty.van.name} or its depot is off the extract's streets. "
            "Check `depots` and `streets`."
            for van in vans
            if not self.travel.is_by_a_street(van.place)
            or (van.duty.van.returns_to_depot and not self.travel.is_by_a_street(van.depot))
        ]
        if off_duty := instructions.vans.keys() - {van.duty.van.name for van in vans}:
            notes.append(f"Vans reported, but not on this shift: {', '.join(sorted(off_duty))}.")
        unreported = [
            van.duty.van.name
            for van in vans
            if van.duty.shift.start < at and van.duty.van.name not in instructions.vans
        ]
        if on_time := [name for name in unreported if name in continued]:
            notes.append(f"Vans taken to have kept to their earlier tours: {', '.join(on_time)}.")
        if at_depot := [name for name in unreported if name not in continued]:
            notes.append(f"Vans taken to be empty at their depots now: {', '.join(at_depot)}.")
        return notes

    def _why_no_stops(
        self, tours: list[Tour], timetable: Timetable, duties: list[Duty], at: datetime
    ) -> str | None:
        if any(tour.stops for tour in tours):
            return None
        if not self.fleet.vans:
            return "The fleet has no vans. Set `vans` in dockcast.toml."
        if not duties:
            return "No van has a shift. Set `shifts` in dockcast.toml."
        if timetable.stations.height < 2:
            count = "Only one station" if timetable.stations.height else "No station"
            return f"{count} is open, counted and within a van's reach, and a tour needs two."
        minutes = max(duty.shift.end - max(duty.shift.start, at) for duty in duties) / MINUTE
        if minutes < 2 * timetable.stop_minutes(self.settings.fewest_bikes):
            return f"The shift has {minutes:.0f} min left, too little to take bikes and leave them."
        return f"No stop that fits the shift's {minutes:.0f} min saves enough trips to be worth it."


def _same_shift(earlier: Dispatch, duties: list[Duty]) -> dict[str, Tour]:
    starts = {duty.van.name: duty.shift.start for duty in duties}
    return {tour.van: tour for tour in earlier.tours if starts.get(tour.van) == tour.shift_start}


def _station_lists(
    earlier: Dispatch, continued: dict[str, Tour], instructions: Instructions, at: datetime
) -> tuple[list[str], list[str]]:
    """The pinned and the excluded. A new instruction overrules an old one; a visit ends a pin."""
    pinned, excluded = instructions.pinned, instructions.excluded
    if pinned is None:
        stops = [stop for tour in continued.values() for stop in tour.stops]
        ended = {stop.station_id for stop in stops if stop.arrive_at <= at}.union(excluded or ())
        pinned = set(earlier.pinned if continued else ()) - ended
    if excluded is None:
        excluded = set(earlier.excluded if continued else ()).difference(pinned)
    return sorted(set(pinned)), sorted(set(excluded))


def _list_notes(dispatch: Dispatch) -> list[str]:
    visited = {stop.station_id for tour in dispatch.tours for stop in tour.stops}
    lists = {
        "Excluded for this shift": dispatch.excluded,
        "Pinned, but no van can serve them": [s for s in dispatch.pinned if s not in visited],
    }
    return [f"{label}: {', '.join(ids)}." for label, ids in lists.items() if ids]
