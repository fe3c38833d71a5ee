"""Reading the streets that a van may use from an OpenStreetMap file."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from pathlib import Path

import osmium
import polars as pl

from dockcast.errors import DockcastError

# By `highway`, where no `maxspeed` is tagged. Any other kind of way is closed to vans.
_USUAL_LIMIT_KMH = {
    "motorway": 80,
    "trunk": 60,
    "primary": 50,
    "secondary": 50,
    "tertiary": 40,
    "unclassified": 30,
    "residential": 30,
    "road": 30,
    "service": 15,
    "living_street": 10,
}
# The most specific tag that is present decides.
_ACCESS_TAGS = ("motorcar", "motor_vehicle", "vehicle", "access")
_NO_ACCESS = {"no", "private", "agricultural", "forestry", "emergency", "psv", "bus"}
_KMH_PER_MPH = 1.609

# A row for each node of each street, in the street's order.
_POINTS = pl.Schema(
    {
        "street": pl.Int64(),
        "node": pl.Int64(),
        "lat": pl.Float64(),
        "lon": pl.Float64(),
        "limit_kmh": pl.Float64(),
        "forward": pl.Boolean(),
        "backward": pl.Boolean(),
    }
)


def read_street_points(file: Path) -> pl.DataFrame:
    try:
        points = pl.DataFrame(_points(file), _POINTS, orient="row")
    except (RuntimeError, ValueError, osmium.InvalidLocationError) as error:
        raise DockcastError(
            f"{file} cannot be read as an OpenStreetMap extract ({error}). "
            "Set `streets` to a .osm.pbf or .osm file."
        ) from error
    if points.is_empty():
        raise DockcastError(f"{file} holds no street that a van may use. Check `streets`.")
    return points


def _points(file: Path) -> Iterator[tuple[int, int, float, float, float, bool, bool]]:
    ways = (
        osmium.FileProcessor(file, osmium.osm.NODE | osmium.osm.WAY)
        .with_locations()
        .with_filter(osmium.filter.EntityFilter(osmium.osm.WAY))
        .with_filter(osmium.filter.KeyFilter("highway"))
    )
    street = 0
    for way in ways:
        assert isinstance(way, osmium.osm.Way)
        tags = dict(way.tags)
        if not (limit := _limit_kmh(tags)):
            continue
        directions = _directions(tags)
        # A way that leaves the extract lacks those nodes, and its pieces must not be joined.
        for is_inside, nodes in groupby(way.nodes, lambda node: node.location.valid()):
            if is_inside:
                street += 1
                for node in nodes:
                    yield street, node.ref, node.lat, node.lon, limit, *directions


def _limit_kmh(tags: Mapping[str, str]) -> float | None:
    """None for a way that is closed to vans."""
    usual = _USUAL_LIMIT_KMH.get(tags["highway"].removesuffix("_link"))
    access = next((tags[key] for key in _ACCESS_TAGS if key in tags), "yes")
    if not usual or access in _NO_ACCESS or tags.get("oneway") == "reversible":
        return None
    if stated := re.fullmatch(r"([1-9]\d*) ?(mph)?", tags.get("maxspeed", "")):
        return int(stated[1]) * (_KMH_PER_MPH if stated[2] else 1)
    return usual


def _directions(tags: Mapping[str, str]) -> tuple[bool, bool]:
    """Whether a van may drive in the order of the way's nodes, and against it."""
    implied = tags["highway"] == "motorway" or tags.get("junction") in ("roundabout", "circular")
    oneway = tags.get("oneway", "yes" if implied else "no")
    return oneway != "-1", oneway not in ("yes", "true", "1")
