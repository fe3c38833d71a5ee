"""How long a van takes between places: along the streets if they are known, else in a line."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from dockcast.geo import points_m
from dockcast.settings.fleet import Position
from dockcast.settings.plan import PlanSettings
from dockcast_models.plan.queue import Floats
from dockcast_models.plan.solver.problem import Roads
from dockcast_models.plan.stations import has_position
from dockcast_models.plan.streets.cache import CachedStreets


def positions(stations: pl.DataFrame) -> list[Position]:
    return [Position(lat=lat, lon=lon) for lat, lon in stations.select("lat", "lon").iter_rows()]


class Travel:
    """Drives may start anywhere, and end at one of the `stations` or at a depot."""

    def __init__(
        self, stations: pl.DataFrame, settings: PlanSettings, streets: CachedStreets | None = None
    ) -> None:
        self._settings, self._streets = settings, streets
        self._stations = positions(
            stations.filter(has_position()).unique(["lat", "lon"]).sort("lat", "lon")
        )
        known = list(dict.fromkeys([*self._stations, *settings.depots.values()]))
        self._index = {place: index for index, place in enumerate(known)}
        self._points = _points(known)
        # From places that are neither stations nor depots, such as where a van was reported.
        self._other_rows: dict[Position, NDArray[np.float32]] = {}
        self._table = streets.minutes_between(self._points) if streets and known else None

    @property
    def note(self) -> str:
        settings = self._settings
        if self._streets:
            return (
                f"Driving times follow the streets of {self._streets.file.name} "
                "(© OpenStreetMap contributors)."
            )
        return (
            f"Driving times are straight lines times {settings.detour:g}, at "
            f"{settings.speed_kmh:g} km/h. Set `streets` for real ones."
        )

    def is_by_a_street(self, place: Position) -> bool:
        if self._table is None:
            return True
        if (index := self._index.get(place)) is not None:
            return bool(np.isfinite(self._table[index, index]))
        return bool(np.isfinite(self._from(place)).any())

    def central_station(self) -> Position | None:
        """The one nearest to the median place, which a stray position cannot pull far."""
        if not (reachable := list(filter(self.is_by_a_street, self._stations))):
            return None
        points = _points(reachable)
        return reachable[int(np.linalg.norm(points - np.median(points, axis=0), axis=1).argmin())]

    def minutes(self, origin: Position, destination: Position) -> float:
        """Infinite where the streets do not connect them."""
        if origin == destination:
            return 0.0
        if self._table is None:
            return straight_km(origin, destination) * self._settings.minutes_per_km
        return float(self._from(origin)[self._index[destination]])

    def roads(self, stations: Sequence[Position], others: Sequence[Position]) -> Roads:
        """For the solver, which numbers the stations first and then the other places."""
        settings, places = self._settings, [*stations, *others]
        points = _points(places) / 1000 * settings.minutes_per_km
        longest_hop = (settings.longest_move_km or np.inf) * settings.minutes_per_km
        if self._table is None:
            return Roads(np.zeros((0, 0), np.float32), points, longest_hop)
        # No drive ends where a van only starts, so any column will do for such a place.
        columns = np.array([self._index.get(place, 0) for place in places])
        minutes = np.stack([self._from(place)[columns] for place in places])
        count = len(stations)
        minutes[:count, :count][cdist(points[:count], points[:count]) > longest_hop] = np.inf
        return Roads(minutes, points, longest_hop)

    def _from(self, origin: Position) -> NDArray[np.float32]:
        assert self._streets and self._table is not None
        if (index := self._index.get(origin)) is not None:
            row = self._table[index].copy()
            row[index] = 0
        elif (row := self._other_rows.get(origin)) is None:
            (row,) = self._streets.network.minutes(_points([origin]), self._points)
            self._other_rows[origin] = row
        return np.asarray(row / self._settings.speed_limit_share, np.float32)


def straight_km(one: Position, other: Position) -> float:
    return float(np.linalg.norm(np.subtract(*_points([one, other])))) / 1000


def _points(places: Sequence[Position]) -> Floats:
    return points_m([place.lat for place in places], [place.lon for place in places])
