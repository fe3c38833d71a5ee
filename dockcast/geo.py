"""Distances on the earth, which is taken to be a sphere."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

EARTH_RADIUS_M = 6_371_000
METRES_PER_DEGREE = EARTH_RADIUS_M * np.pi / 180


def points_m(lat: ArrayLike, lon: ArrayLike) -> NDArray[np.float64]:
    """Places as points in space, with x, y and z on the last axis.

    The straight line between two is their distance: within 0.1% up to 900 km.
    """
    north, east = np.radians(lat), np.radians(lon)
    axes = np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)
    return np.asarray(EARTH_RADIUS_M * np.stack(axes, axis=-1))


def distance_m(
    lat: ArrayLike, lon: ArrayLike, other_lat: ArrayLike, other_lon: ArrayLike
) -> NDArray[np.float64]:
    gap = points_m(lat, lon) - points_m(other_lat, other_lon)
    return np.asarray(np.linalg.norm(gap, axis=-1))
