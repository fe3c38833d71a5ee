"""The quickest drives through a street network."""

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, dijkstra
from scipy.spatial import KDTree

from dockcast.geo import points_m
from dockcast_models.plan.queue import Floats, Ints

# A place farther than this from every street is out of a van's reach.
FARTHEST_FROM_STREET_M = 200
# Between a place and its street.
_OFF_STREET_M_PER_MINUTE = 150
# Long straight streets get extra points, so that a place beside one finds it.
_LONGEST_GAP_M = 50
# A smaller share of the largest network is a car park, or a one-way stub at the extract's edge.
_LEAST_NETWORK_SHARE = 0.02
_ORIGINS_AT_ONCE = 64


class StreetNetwork:
    def __init__(self, street_points: pl.DataFrame) -> None:
        """`street_points` is as `read_street_points` gives it."""
        self._rows, self._points, self._node = _with_extra_points(street_points)
        is_start = np.diff(self._rows["street"].to_numpy(), prepend=-1) != 0
        gap_m = np.linalg.norm(np.diff(self._points, axis=0, prepend=0), axis=1)
        m_per_minute = self._rows["limit_kmh"].to_numpy() * 1000 / 60
        self._clock = np.cumsum(np.where(is_start, 0, gap_m) / m_per_minute)
        self._is_junction = np.bincount(self._node) > 1

        graph, _ = self._graph(np.ones_like(self._is_junction))
        _, network = connected_components(graph, connection="strong")
        size = np.bincount(network)[network[self._node]]
        self._usable = np.flatnonzero(size >= max(_LEAST_NETWORK_SHARE * size.max(), 2))
        self._tree = KDTree(self._points[self._usable])

    def minutes(self, origins: Floats, destinations: Floats) -> NDArray[np.float32]:
        """[origin, destination] at the speed limits, infinite where there is no way.

        Places are as `points_m` gives them.
        """
        table = np.full((len(origins), len(destinations)), np.inf, np.float32)
        rows, starts, to_street = self._nearest(origins)
        columns, ends, from_street = self._nearest(destinations)
        # Bends between junctions are left out of the search, which makes it several times faster.
        kept = self._is_junction.copy()
        kept[starts] = kept[ends] = True
        graph, vertex = self._graph(kept)
        for first in range(0, len(rows), _ORIGINS_AT_ONCE):
            batch = slice(first, first + _ORIGINS_AT_ONCE)
            driving = dijkstra(graph, indices=vertex[starts[batch]])[:, vertex[ends]]
            table[np.ix_(rows[batch], columns)] = to_street[batch, None] + driving + from_street
        return table

    def _nearest(self, places: Floats) -> tuple[Ints, Ints, Floats]:
        """Which places lie by a street, each one's node, and the minutes to it."""
        metres, nearest = self._tree.query(places, distance_upper_bound=FARTHEST_FROM_STREET_M)
        found = np.flatnonzero(np.isfinite(metres))
        nodes = self._node[self._usable[nearest[found]]]
        return found, nodes, metres[found] / _OFF_STREET_M_PER_MINUTE

    def _graph(self, kept: NDArray[np.bool_]) -> tuple[csr_array, Ints]:
        """Minutes between the kept nodes that follow each other, and each node's vertex."""
        vertex, on_graph = np.cumsum(kept) - 1, kept[self._node]
        stretches = (
            self._rows.with_columns(end=vertex[self._node], clock=self._clock)
            .filter(on_graph)
            .with_columns(start=pl.col("end").shift(), minutes=pl.col("clock").diff())
            .filter(pl.col("street").diff() == 0)
        )
        along = stretches.filter("forward").select("minutes", "start", "end")
        against = stretches.filter("backward").select("minutes", start="end", end="start")
        # A sparse array would add up the times of two streets between the same junctions.
        edges = pl.concat([along, against]).group_by("start", "end").min()
        ends = edges["start"].to_numpy(), edges["end"].to_numpy()
        return csr_array((edges["minutes"].to_numpy(), ends), shape=(kept.sum(),) * 2), vertex


def _with_extra_points(street_points: pl.DataFrame) -> tuple[pl.DataFrame, Floats, Ints]:
    """Each point's street, place in space, and node, numbered from 0."""
    points = points_m(street_points["lat"].to_numpy(), street_points["lon"].to_numpy())
    continues = np.diff(street_points["street"].to_numpy(), append=-1) == 0
    to_next = np.diff(points, axis=0, append=0) * continues[:, None]
    pieces = (np.linalg.norm(to_next, axis=1) // _LONGEST_GAP_M).astype(np.int64) + 1
    source = np.repeat(np.arange(len(points)), pieces)
    piece = np.arange(len(source)) - (np.cumsum(pieces) - pieces)[source]
    ids, node = np.unique(street_points["node"].to_numpy(), return_inverse=True)
    return (
        street_points.select("street", "limit_kmh", "forward", "backward")[source],
        points[source] + to_next[source] * (piece / pieces[source])[:, None],
        np.where(piece == 0, node[source], len(ids) + np.cumsum(piece > 0) - 1),
    )
