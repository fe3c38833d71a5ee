"""Gives each end of a trip that has only coordinates the nearest station, if one is near."""

import numpy as np
import polars as pl

from dockcast.geo import points_m
from dockcast.mappings.layout import ENDS
from dockcast.mappings.model import MatchByDistance
from dockcast.reading.stations import read_place

_STATIONS = {"station_id": pl.String, "name": pl.String, "lat": pl.Float64, "lon": pl.Float64}


class NearestStation:
    def __init__(self, matching: MatchByDistance) -> None:
        # Imported late, as few operators need it and it is slow to load.
        from scipy.spatial import KDTree

        self._within_m = matching.within_m
        stations = pl.DataFrame([one.model_dump() for one in matching.stations], _STATIONS)
        self._tree = KDTree(points_m(stations["lat"], stations["lon"]))
        # The tree answers "none" with the index after its last.
        self._stations = pl.concat([stations, stations.clear(1)])

    def with_stations(self, fields: pl.DataFrame) -> pl.DataFrame:
        """As if the file had named the stations, and given their own coordinates."""
        for end in ENDS:
            if not (place := read_place(fields, f"{end}_")):
                continue
            lat, lon = place
            has_place = lat.is_not_null().to_numpy()
            nearest = np.full(fields.height, self._tree.n)
            points = points_m(lat.drop_nulls(), lon.drop_nulls())
            nearest[has_place] = self._tree.query(points, distance_upper_bound=self._within_m)[1]
            found = self._stations[nearest]
            fields = fields.drop(f"{end}_point", strict=False).with_columns(
                found["station_id"].alias(f"{end}_station_id"),
                found["name"].alias(f"{end}_station_name"),
                found["lat"].fill_null(lat).alias(f"{end}_lat"),
                found["lon"].fill_null(lon).alias(f"{end}_lon"),
            )
        return fields
