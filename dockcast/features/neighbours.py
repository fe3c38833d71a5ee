"""Which stations a station borrows from."""

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.spatial import KDTree

NEIGHBOURS = 6


def nearest_stations(stations: pl.DataFrame) -> NDArray[np.intp]:
    """[station, neighbour]: row numbers of the nearest other stations.

    A station with no known place gets stations from all over the list.
    """
    count = max(min(NEIGHBOURS, stations.height - 1), 1)
    spread = np.linspace(0, stations.height - 1, count).astype(np.intp)
    neighbours = np.tile(spread, (stations.height, 1))
    lat, lon = np.radians(stations.select("lat", "lon").to_numpy()).T
    placed = np.flatnonzero(np.isfinite(lat + lon))
    if len(placed) > count:
        points = np.column_stack(
            [np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)]
        )
        # The first match is the station itself.
        _, found = KDTree(points[placed]).query(points[placed], k=range(2, count + 2))
        neighbours[placed] = placed[found]
    return neighbours
