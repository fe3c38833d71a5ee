"""Which stations a station borrows from."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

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
    north, east = lat[order], lon[order] * np.cos(np.radians(np.median(lat[order])))
    for start in range(0, len(order), _BAND):
        own, near = slice(start, start + _BAND), slice(max(start - _BAND, 0), start + 2 * _BAND)
        distances = (north[own, None] - north[near]) ** 2 + (east[own, None] - east[near]) ** 2
        distances[order[own, None] == order[near]] = np.inf
        neighbours[order[own]] = order[near][np.argpartition(distances, count)[:, :count]]
    return neighbours
