"""The operator's fleet at other sizes."""

from functools import partial

from dockcast.home import Home
from dockcast.mappings.model import Mapping
from dockcast.settings.fleet import VanSettings
from dockcast_models.plan.city import fleet_of, travel_in
from dockcast_models.plan.routing import route_vans
from dockcast_models.plan.tours import TourPlanner
from dockcast_models.plan.whatif.scenario import Scenario

# A replay makes hundreds of plans. This is all that one van's three-hour shift takes anyway.
_QUICK_STEPS = 300_000


def planner_with(
    home: Home,
    mapping: Mapping,
    scenario: Scenario,
    vans: int | None = None,
    *,
    thorough: bool = False,
) -> TourPlanner:
    """With the fleet's first `vans` vans, and copies of its last if it has too few."""
    settings = home.settings.plan_for(mapping.operator)
    if vans is not None:
        listed = settings.vans or (VanSettings(),)
        chosen = (*listed, *[listed[-1]] * vans)[:vans]
        unnamed = tuple(van.model_copy(update={"name": None}) for van in chosen)
        settings = settings.model_copy(update={"vans": unnamed})
    fleet = fleet_of(home, mapping, settings, scenario.stations.height)
    router = route_vans if thorough else partial(route_vans, most_steps=_QUICK_STEPS)
    return TourPlanner(fleet, travel_in(home, settings, scenario.stations), settings, router)
