"""The one definition of each demand view, by its name in Feast."""

from collections.abc import Callable

import polars as pl

from dockcast.features.city import city_demand, city_roster
from dockcast.features.levels import station_demand, station_info
from dockcast.features.profiles import station_profile
from dockcast.features.window import Window

# Each gives a row per station with its `station_id`, or a single row for the city.
DEMAND_VIEWS: dict[str, Callable[[Window], pl.DataFrame]] = {
    "station_info": station_info,
    "station_demand": station_demand,
    "station_profile": station_profile,
    "city_demand": city_demand,
    "city_roster": city_roster,
}
