"""Whether a delivery's trips are served. `dockcast.trips.selection` works this out."""

from datetime import datetime
from typing import Literal, NamedTuple

from pydantic import BaseModel

HoldCause = Literal[
    "another city",
    "cut short",
    "corrupt",
    "no ends",
    "repeats",
    "two layouts",
    "shrinks",
    "conflict",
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


class Tally(NamedTuple):
    """The trips that two deliveries have in some stretch of time."""

    earlier: int = 0
    later: int = 0
    # The earlier one's trips that the later one has too.
    common: int = 0

    @property
    def common_share(self) -> float:
        """Of the smaller side, so that a file and a part of it hold the same trips."""
        return min(self.common / max(min(self.earlier, self.later), 1), 1)


class Comparison(BaseModel, frozen=True):
    """What the trips of an earlier and a later delivery say about each other."""

    # Trips that the two have in the same hours, whether or not they are the same trips.
    overlap: int = 0
    whole: Tally = Tally()
    # In the time that both speak for.
    shared: Tally = Tally()
    # The time that the later one speaks for; None if that holds every trip of the earlier one.
    spans: tuple[Span, ...] | None = ()
    # Most of their common trips have another day or hour in the later one.
    is_retimed: bool = False
    # Most of their common trips agree in times and stations alone, and have different ids.
    has_only_lookalikes: bool = False
    # The later one's trips are the first of the earlier one's, in the same order.
    is_beginning: bool = False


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
