"""Each station's nearest neighbours, whose trips stand in where it has few of its own."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from dockcast.geo import points_m

NEIGHBOURS = 6
# Stations are compared with this many on either side in order of latitude, not with all others.
_BAND = 512


def nearest_stations(places: NDArray[np.float64]) -> NDArray[np.intp]:
    """From [station, (lat, lon)] to [station, neighbour]: the rows of the nearest other stations.

    A station with no known place gets stations from all over the list.
    """
    return _nearest(places.tobytes())


# Places seldom change from one day to the next.
@lru_cache(maxsize=2)
def _nearest(places: bytes) -> NDArray[np.intp]:
    lat, lon = np.frombuffer(places).reshape(-1, 2).T
    placed = np.flatnonzero(np.isfinite(lat + lon))
    count = max(min(NEIGHBOURS, len(lat) - 1), 1)
    neighbours = np.tile(np.linspace(0, len(lat) - 1, count).astype(np.intp), (len(lat), 1))
    if len(placed) <= count:
        return neighbours
    order = placed[np.argsort(lat[placed], kind="stable")]
    axes = points_m(lat[order], lon[order]).T
    for start in range(0, len(order), _BAND):
        own, near = slice(start, start + _BAND), slice(max(start - _BAND, 0), start + 2 * _BAND)
        distances = np.sum([(axis[own, None] - axis[near]) ** 2 for axis in axes], axis=0)
        distances[order[own, None] == order[near]] = np.inf
        neighbours[order[own]] = order[near][np.argpartition(distances, count)[:, :count]]
    return neighbours
