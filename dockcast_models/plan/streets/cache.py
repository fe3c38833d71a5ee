"""Street times, kept in the home so that an extract is read and searched only once."""

import hashlib
from collections.abc import Callable
from functools import cached_property
from io import BytesIO
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from dockcast.errors import DockcastError
from dockcast.files import write_atomically
from dockcast.home import Home
from dockcast.lake.cache import trim_cache
from dockcast_models.plan.queue import Floats
from dockcast_models.plan.streets.extract import read_street_points
from dockcast_models.plan.streets.network import StreetNetwork

# Raise this when the same extract would give other times.
_VERSION = 1
_LARGEST_EXTRACT_MB = 200
_MOST_CACHED_BYTES = 500e6


class CachedStreets:
    def __init__(self, home: Home, extract: str) -> None:
        self.file = home.root / Path(extract).expanduser()
        if not self.file.is_file():
            raise DockcastError(
                f"The street extract {self.file} does not exist. Fix `streets` in dockcast.toml."
            )
        if self.file.stat().st_size > _LARGEST_EXTRACT_MB * 1e6:
            raise DockcastError(
                f"The street extract {self.file} is over {_LARGEST_EXTRACT_MB} MB. "
                "Cut it to the city, as with `osmium extract --bbox`, and save it as .osm.pbf."
            )
        self._folder = home.folder("streets")

    @cached_property
    def network(self) -> StreetNetwork:
        def read(target: BytesIO) -> None:
            read_street_points(self.file).write_parquet(target)

        return StreetNetwork(pl.read_parquet(self._cached(b"", ".parquet", read)))

    def minutes_between(self, places: Floats) -> NDArray[np.float32]:
        def search(target: BytesIO) -> None:
            np.save(target, self.network.minutes(places, places))

        table: NDArray[np.float32] = np.load(self._cached(places.tobytes(), ".npy", search))
        return table

    def _cached(self, question: bytes, suffix: str, write: Callable[[BytesIO], None]) -> Path:
        status = self.file.stat()
        extract = f"{_VERSION} {self.file} {status.st_size} {status.st_mtime_ns}"
        path = self._folder / (hashlib.sha256(extract.encode() + question).hexdigest() + suffix)
        if path.exists():
            path.touch()
        else:
            write(content := BytesIO())
            write_atomically(path, content.getvalue())
            trim_cache(self._folder, _MOST_CACHED_BYTES)
        return path
