"""The `[plan]` table, any key of which `[operators.<name>.plan]` can set for one city."""

from typing import Annotated, Self

from pydantic import ConfigDict, Field, NonNegativeFloat, PositiveFloat, PositiveInt

from dockcast.settings.fleet import Position, VanBikes, Vans, van_names
from dockcast.settings.section import Section
from dockcast.settings.weekly import Shift


class PlanSettings(Section):
    model_config = ConfigDict(allow_inf_nan=False)

    # Without `vans` or `shifts`, the plan assumes some, and says so.
    vans: Vans | None = None
    shifts: tuple[Shift, ...] | None = None
    van_bikes: VanBikes = 20
    depots: dict[str, Position] = Field(default_factory=dict)
    return_to_depot: bool = False
    stop_minutes: float = Field(2.0, ge=0.1)
    bike_minutes: NonNegativeFloat = 0.5

    # An OpenStreetMap extract. The path may be relative to the home.
    streets: str | None = None
    # Lights, turns and traffic keep a van to this share of a street's speed limit.
    speed_limit_share: float = Field(0.6, gt=0, le=1)
    # Without streets, a drive is `detour` times the straight line, at this speed.
    speed_kmh: float = Field(20.0, ge=1)
    detour: float = Field(1.3, ge=1)

    # By station id: how many times a trip saved there counts.
    priority: dict[str, Annotated[float, Field(gt=0, le=100)]] = Field(default_factory=dict)
    # At a stop.
    fewest_bikes: PositiveInt = 2
    # Between two stops, in a straight line.
    longest_move_km: PositiveFloat | None = None
    # What work must save to be worth doing. A move is two stops, and handles each bike twice.
    trips_per_move: NonNegativeFloat = 0.25
    trips_per_km: NonNegativeFloat = 0.1
    trips_per_bike: NonNegativeFloat = 0.02
    # What new tours must save beyond the earlier ones, to replace them.
    replan_gain_trips: NonNegativeFloat = 1.5
    # How many of the tours' moves a plan lists.
    most_moves: PositiveInt | None = None
    # A stock is safe if it loses at most this many trips more than the best stock does.
    safe_margin_trips: PositiveFloat = 0.5

    @property
    def minutes_per_km(self) -> float:
        """Of straight line."""
        return 60 * self.detour / self.speed_kmh

    def overridden_by(self, own: Self) -> Self:
        return self.model_copy(update={key: getattr(own, key) for key in own.model_fields_set})

    def conflict(self) -> str | None:
        """Which keys disagree. They may come from two tables, so neither can be checked alone."""
        vans = self.vans or ()
        if any(self.fewest_bikes > (van.bikes or self.van_bikes) for van in vans):
            return "fewest_bikes is more than a van holds"
        if not vans and self.fewest_bikes > self.van_bikes:
            return "fewest_bikes is more than van_bikes"
        if len(set(van_names(vans))) < len(vans):
            return "two vans have the same name"
        for van in vans:
            if van.depot is not None and van.depot not in self.depots:
                return f"a van's depot, {van.depot!r}, is not one of `depots`"
        return None
