"""How far a van has come, from its earlier tour and from what is reported of it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from dockcast.settings.fleet import Position
from dockcast_models.plan.fleet import Duty
from dockcast_models.plan.instructions import VanReport
from dockcast_models.plan.model import Stop, Tour, TourStart


@dataclass(frozen=True)
class Progress:
    duty: Duty
    depot: Position
    # The place that it left last, or has yet to leave.
    place: Position
    # Of the stop that it made there, if any.
    station_id: str | None
    leave_at: datetime
    load: int
    # What is left of its earlier tour.
    remaining: tuple[Stop, ...] = ()
    # Whether it is on its way to the first of those.
    is_driving: bool = False


def position_of(place: Stop | TourStart) -> Position:
    return Position(lat=place.lat, lon=place.lon)


def progress_of(
    duty: Duty,
    depot: Position,
    earlier: Tour | None,
    report: VanReport,
    stations: Mapping[str, Position],
    at: datetime,
) -> Progress:
    """`earlier` is the van's tour for the same shift. Without one it is empty at its depot."""
    ready_at = max(at, duty.shift.start)
    progress = Progress(duty, depot, depot, None, ready_at, load=0)
    if earlier:
        made = [stop for stop in earlier.stops if stop.arrive_at <= at]
        last: Stop | TourStart = made[-1] if made else earlier.start
        remaining = tuple(earlier.stops[len(made) :])
        is_driving = bool(remaining) and last.leave_at < at
        leave_at = last.leave_at if is_driving else max(last.leave_at, ready_at)
        progress = replace(
            progress,
            # The settings may have moved the depot since.
            place=depot if earlier.start.is_depot and not made else position_of(last),
            station_id=last.station_id,
            leave_at=leave_at.astimezone(UTC),
            load=min(last.load, duty.van.size),
            remaining=remaining,
            is_driving=is_driving,
        )
    if report.load is not None:
        progress = replace(progress, load=report.load)
    if report.place is None:
        return progress
    progress = replace(progress, station_id=None, leave_at=ready_at)
    if isinstance(report.place, Position):
        return replace(progress, place=report.place)
    # A van at a station is not driving, and has made any stops of its tour up to that one.
    stops = earlier.stops if earlier else []
    ids = [stop.station_id for stop in stops]
    if report.place in ids:
        done = ids.index(report.place)
        load = min(stops[done].load, duty.van.size) if report.load is None else report.load
        progress = replace(progress, remaining=tuple(stops[done + 1 :]), load=load)
    return replace(progress, place=stations[report.place], is_driving=False)
