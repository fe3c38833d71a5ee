"""Hours that come round each week, such as a rush or a shift."""

from datetime import date, time
from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, Field, model_validator

from dockcast.errors import LOCAL_TIME_WANTED
from dockcast.settings.section import Section

Weekday = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
WEEKDAYS: tuple[Weekday, ...] = get_args(Weekday)


def _is_local(clock: time) -> time:
    if clock.tzinfo:
        raise ValueError(LOCAL_TIME_WANTED)
    return clock


LocalTime = Annotated[time, AfterValidator(_is_local)]


class WeeklyHours(Section):
    """An `end` that is not after `start` falls on the next day."""

    start: LocalTime
    end: LocalTime
    # The days on which it starts.
    days: tuple[Weekday, ...] = Field(WEEKDAYS, min_length=1)

    def starts_on(self, day: date) -> bool:
        return WEEKDAYS[day.weekday()] in self.days


class Rush(WeeklyHours):
    pass


class Shift(WeeklyHours):
    @model_validator(mode="after")
    def _has_a_length(self) -> Self:
        if self.start == self.end:
            raise ValueError("a shift must end at another time than it starts")
        return self
