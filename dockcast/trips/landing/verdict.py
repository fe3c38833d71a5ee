"""Whether a delivery's trips are served. `dockcast.trips.selection` works this out."""

from datetime import datetime
from typing import Literal, NamedTuple

from pydantic import BaseModel

HoldCause = Literal[
    "another city", "cut short", "corrupt", "repeats", "two layouts", "shrinks", "conflict"
]


class Span(NamedTuple):
    """Times by which trips are filed. Both ends are included."""

    first: datetime
    last: datetime


class Hold(BaseModel, frozen=True):
    cause: HoldCause
    finding: str


class Replacement(BaseModel, frozen=True):
    """A later delivery takes the place of this one's trips."""

    by: int
    # None for all of them.
    spans: tuple[Span, ...] | None = None


class Comparison(BaseModel, frozen=True):
    """What the trips of an earlier and a later delivery say about each other."""

    # Trips that the two have in the same hours, whether or not they are the same trips.
    overlap: int = 0
    # The trips compared, and how many of them are in both.
    earlier_trips: int = 0
    later_trips: int = 0
    common: int = 0
    # The time that the later one speaks for; None if that holds every trip of the earlier one.
    spans: tuple[Span, ...] | None = ()

    @property
    def common_share(self) -> float:
        """Of the smaller side, so that a file and a part of it hold the same trips."""
        return self.common / max(min(self.earlier_trips, self.later_trips), 1)


class Verdict(BaseModel, frozen=True):
    holds: tuple[Hold, ...] = ()
    # The earlier delivery of which this one is only the beginning.
    cut_of: int | None = None
    replacements: tuple[Replacement, ...] = ()
    size_warning: str | None = None
    # By the earlier delivery's gated folder. Kept because each one reads two files' trips.
    comparisons: dict[str, Comparison] = {}

    @property
    def replaced_by(self) -> int | None:
        """The delivery that took the place of all of this one, if any did."""
        return next((one.by for one in self.replacements if one.spans is None), None)
