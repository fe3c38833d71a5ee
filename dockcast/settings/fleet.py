"""An operator's vans and depots, within its `plan` table."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from dockcast.settings.section import Section
from dockcast.settings.weekly import Shift

MOST_VANS = 200

VanBikes = Annotated[int, Field(ge=2, le=200)]


class Position(Section):
    lat: float = Field(ge=-90, le=90)
    lon: float = Field(ge=-180, le=180)


class VanSettings(Section):
    """What is not set is as for the whole fleet."""

    # Default: its number in the fleet, from 1.
    name: str | None = Field(None, min_length=1)
    bikes: VanBikes | None = None
    # Default: the first of `depots`.
    depot: str | None = None
    return_to_depot: bool | None = None
    shifts: tuple[Shift, ...] | None = None


def _from_count(vans: Any) -> Any:
    if isinstance(vans, list | tuple):
        return vans
    if type(vans) is not int or not 0 <= vans <= MOST_VANS:
        raise ValueError(f"give a number from 0 to {MOST_VANS}, or a list of vans")
    return [VanSettings()] * vans


Vans = Annotated[tuple[VanSettings, ...], Field(max_length=MOST_VANS), BeforeValidator(_from_count)]


def van_names(vans: tuple[VanSettings, ...]) -> list[str]:
    return [van.name or str(number) for number, van in enumerate(vans, start=1)]
