"""What a deployment knows of a city's calendar: days off, and events near stations."""

from datetime import date
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, NaiveDatetime, model_validator

from dockcast.settings.section import Section

_LEAP_YEAR = 2000


def _day_as_text(day: object) -> str:
    text = str(day)
    try:
        if len(text) == len("12-24"):
            return f"{date.fromisoformat(f'{_LEAP_YEAR}-{text}'):%m-%d}"
        return date.fromisoformat(text).isoformat()
    except ValueError:
        raise ValueError(
            f'{text} is not a day. Write 2027-12-24 for one, or "12-24" for every year\'s'
        ) from None


Day = Annotated[str, BeforeValidator(_day_as_text)]


class HolidayChanges(Section):
    add: tuple[Day, ...] = ()
    remove: tuple[Day, ...] = ()

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if both := set(self.add) & set(self.remove):
            raise ValueError(f"{min(both)} is in both add and remove. Keep one")
        return self

    def verdict(self, day: date) -> bool | None:
        """Whether it is a day off, if these say so. A full date outranks a day of every year."""
        for spelling in (day.isoformat(), f"{day:%m-%d}"):
            if spelling in self.add or spelling in self.remove:
                return spelling in self.add
        return None


class Event(Section):
    name: str = Field(min_length=1)
    # On the city's clocks.
    start: NaiveDatetime
    end: NaiveDatetime
    # It reaches the stations that are listed, and those near its place.
    stations: tuple[Annotated[str, Field(coerce_numbers_to_str=True)], ...] = ()
    lat: float | None = Field(None, ge=-90, le=90)
    lon: float | None = Field(None, ge=-180, le=180)
    radius_m: float = Field(500, gt=0)
    # Times the usual demand.
    departures: float = Field(1, ge=0, le=100)
    arrivals: float = Field(1, ge=0, le=100)

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.end <= self.start:
            raise ValueError("end must be after start")
        if (self.lat is None) != (self.lon is None) or (self.lat is None and not self.stations):
            raise ValueError("say where it is, with stations or with both lat and lon")
        if self.departures == self.arrivals == 1:
            raise ValueError("give its effect, such as departures = 2 for twice the usual")
        return self
