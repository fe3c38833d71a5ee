"""An operator's vans, with what its settings leave open filled in, and which are on duty."""

from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from dockcast.settings.fleet import Position, VanSettings, van_names
from dockcast.settings.plan import PlanSettings
from dockcast.settings.weekly import Rush, Shift
from dockcast_models.plan.periods import HOUR, Period, periods_around

STATIONS_PER_VAN = 100
ASSUMED_SHIFT_HOURS = 3


@dataclass(frozen=True)
class Van:
    name: str
    size: int
    # None if the operator names no depot.
    depot: Position | None
    returns_to_depot: bool
    # None for a shift before each rush.
    shifts: tuple[Shift, ...] | None


@dataclass(frozen=True)
class Duty:
    van: Van
    shift: Period


@dataclass(frozen=True)
class Fleet:
    vans: tuple[Van, ...]
    rushes: tuple[Rush, ...]
    zone: ZoneInfo
    is_assumed: bool

    @classmethod
    def of(
        cls, settings: PlanSettings, rushes: tuple[Rush, ...], zone: ZoneInfo, stations: int
    ) -> "Fleet":
        listed = settings.vans
        if listed is None:
            listed = (VanSettings(),) * max(int(stations / STATIONS_PER_VAN + 0.5), 1)
        first_depot = next(iter(settings.depots.values()), None)
        vans = tuple(
            Van(
                name=name,
                size=van.bikes or settings.van_bikes,
                depot=first_depot if van.depot is None else settings.depots[van.depot],
                returns_to_depot=(
                    settings.return_to_depot if van.return_to_depot is None else van.return_to_depot
                ),
                shifts=settings.shifts if van.shifts is None else van.shifts,
            )
            for name, van in zip(van_names(listed), listed, strict=True)
        )
        return cls(vans, rushes, zone, is_assumed=settings.vans is None)

    def duties(self, at: datetime) -> list[Duty]:
        """The shift under way, or else the next, with every van whose own shift overlaps it."""
        coming = [Duty(van, shift) for van in self.vans if (shift := self._shift(van, at))]
        if not coming:
            return []
        first = min(duty.shift for duty in coming)
        return [duty for duty in coming if duty.shift.start < first.end]

    def assumptions(self) -> list[str]:
        """A note on what the settings did not say, if anything."""
        assumed = {}
        if self.is_assumed:
            count = "1 van" if len(self.vans) == 1 else f"{len(self.vans)} vans"
            assumed["vans"] = f"{count} (one for {STATIONS_PER_VAN} stations)"
        if any(van.shifts is None for van in self.vans):
            assumed["shifts"] = f"a {ASSUMED_SHIFT_HOURS}-hour shift before each rush"
        if any(van.depot is None for van in self.vans):
            assumed["depots"] = "a depot at the most central station"
        if not assumed:
            return []
        keys = ", ".join(f"`{key}`" for key in assumed)
        return [f"Assumed: {'; '.join(assumed.values())}. Set {keys} in dockcast.toml."]

    def _shift(self, van: Van, at: datetime) -> Period | None:
        if van.shifts is None:
            rushes = periods_around(self.rushes, self.zone, at)
            shifts = [Period(r.start - ASSUMED_SHIFT_HOURS * HOUR, r.start) for r in rushes]
        else:
            shifts = periods_around(van.shifts, self.zone, at)
        # A clock change can swallow a short shift whole.
        return next((shift for shift in shifts if shift.end > max(at, shift.start)), None)


def working_period(duties: list[Duty], at: datetime) -> Period:
    """From when the first van can leave until the last must stop."""
    start = min((duty.shift.start for duty in duties), default=at)
    return Period(max(start, at), max((duty.shift.end for duty in duties), default=at))
