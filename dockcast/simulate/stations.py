"""A simulated city's stations: offices near the centre, homes around them."""

import zlib

import numpy as np
import polars as pl

from dockcast.geo import METRES_PER_DEGREE
from dockcast.mappings.layout import Layout
from dockcast.mappings.model import Mapping

_STREETS = (
    "Alder Birch Canal Foundry Garden Harbour Juniper Linden Market Mill Orchard Quarry River"
)
_PLACES = "Square Bridge Park Library Station Gate School Pier Corner Hall Museum"


def random_numbers(mapping: Mapping, seed: int, *stream: int) -> np.random.Generator:
    return np.random.default_rng([zlib.crc32(mapping.operator.encode()), seed, *stream])


def simulated_stations(
    mapping: Mapping, stations: int = 40, seed: int = 0, layout: Layout | None = None
) -> pl.DataFrame:
    """station_id, name, lat, lon and capacity, with the weights `homes` and `offices`.

    Ids are those that reading `layout` gives: by default the mapping's current one.
    """
    layout = layout or mapping.layouts[0]
    random = random_numbers(mapping, seed)
    # A sunflower spiral spaces stations evenly, about 400 m apart.
    rank = np.arange(stations)
    radius_m = 230 * np.sqrt(rank + 0.5)
    angle = rank * np.pi * (3 - np.sqrt(5)) + random.normal(0, 0.1, stations)
    centre_lat, centre_lon = mapping.centre or (45.0, 10.0)
    east = radius_m * np.cos(angle) / np.cos(np.radians(centre_lat))
    size = random.lognormal(0, 0.4, stations)
    centrality = np.exp(-4 * rank / stations)
    names = [_name(number) for number in range(stations)]
    has_ids = any(field.startswith("start_station") and "_id" in field for field in layout.fields)
    return pl.DataFrame(
        {
            "station_id": _ids(mapping, layout, stations) if has_ids else names,
            "name": names,
            "lat": (centre_lat + radius_m * np.sin(angle) / METRES_PER_DEGREE).round(6),
            "lon": (centre_lon + east / METRES_PER_DEGREE).round(6),
            "capacity": np.clip(size * (18 + 16 * centrality), 10, 60).astype(np.int32),
            "homes": size * (1.1 - centrality),
            "offices": size * (0.1 + centrality),
        }
    )


def _name(number: int) -> str:
    streets, places = _STREETS.split(), _PLACES.split()
    name = f"{streets[number % len(streets)]} {places[number % len(places)]}"
    repeat = number // (len(streets) * len(places))
    return f"{name} {repeat + 1}" if repeat else name


def _ids(mapping: Mapping, layout: Layout, stations: int) -> list[str]:
    spelling = layout.station_ids
    ids = (
        spelling.tidy(f"{number}.1" if spelling.decimals else str(number))
        for number in range(101, 2 * stations + 200)
    )
    return [text for text in ids if text and not mapping.non_public.includes(text)][:stations]
