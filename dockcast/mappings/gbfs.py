"""A mapping's `gbfs` section: the facts about an operator's dock feed."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from dockcast.settings.operator import Headers
from dockcast.settings.section import Section


class Area(Section):
    south: float = Field(ge=-90, le=90)
    north: float = Field(ge=-90, le=90)
    west: float = Field(ge=-180, le=180)
    east: float = Field(ge=-180, le=180)

    @model_validator(mode="after")
    def _is_a_box(self) -> Self:
        if self.south >= self.north or self.west >= self.east:
            raise ValueError("south must be less than north, and west less than east")
        return self


class FeedPart(Section):
    """The stations that have one of these `region_id`s, and those that lie in this area."""

    regions: tuple[Annotated[str, Field(coerce_numbers_to_str=True)], ...] = ()
    area: Area | None = None

    @model_validator(mode="after")
    def _picks_something(self) -> Self:
        if not (self.regions or self.area):
            raise ValueError("give regions, an area, or both")
        return self

    def holds(self, station: dict[str, Any]) -> bool:
        if station.get("region_id") in self.regions:
            return True
        if not self.area or "lat" not in station:
            return False
        box, lat, lon = self.area, station["lat"], station["lon"]
        return bool(box.south <= lat <= box.north and box.west <= lon <= box.east)


class Gbfs(Section):
    url: str | None = None
    # The field of station_information that holds the trip files' station id.
    station_field: str = "station_id"
    # Text that starts the field's values and is no part of the id.
    prefix: str = ""
    # What the feed asks every client to send. Keys belong in the deployment's `gbfs_headers`.
    headers: Headers = Field(default_factory=dict)
    # For a feed that several systems share.
    only: FeedPart | None = None
    without: FeedPart | None = None
    # Riders may lock a bike beside a full station.
    returns_when_full: bool = False

    @property
    def is_shared(self) -> bool:
        return bool(self.only or self.without)

    def includes(self, station: dict[str, Any]) -> bool:
        """Whether this normalised entry of `station_information` may be the operator's own."""
        if "lat" not in station and "region_id" not in station:
            return True
        if self.without and self.without.holds(station):
            return False
        return not self.only or self.only.holds(station)
