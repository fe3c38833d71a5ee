"""The `[forecast]` table: training, weather and closed seasons."""

from datetime import date
from typing import Annotated

from pydantic import BeforeValidator, Field

from dockcast.settings.section import Section

OPEN_METEO = "open-meteo"


def _is_a_day(text: object) -> str:
    try:
        return f"{date.fromisoformat(f'2000-{text}'):%m-%d}"
    except ValueError:
        raise ValueError('give a month and day such as "11-05"') from None


MonthAndDay = Annotated[str, BeforeValidator(_is_a_day)]


class Closure(Section):
    """Days of every year on which the system is shut, both included. May run over New Year."""

    first: MonthAndDay
    last: MonthAndDay

    def holds(self, day: date) -> bool:
        today = f"{day:%m-%d}"
        if self.first <= self.last:
            return self.first <= today <= self.last
        return today >= self.first or today <= self.last


class ForecastSettings(Section):
    # The most covered days that a model learns from.
    training_days: int = Field(365, ge=28)
    # The last covered days, kept out of training to decide on promotion.
    promotion_days: int = Field(14, ge=1)
    # A forecast is marked as old once the trips are this many days later than they should be.
    old_after_days: int = Field(2, ge=1)
    # By operator: "open-meteo", or a CSV file's path, which may be relative to the home.
    weather: dict[str, str] = Field(default_factory=dict)
    open_meteo_forecast_url: str = "https://api.open-meteo.com/v1/forecast"
    open_meteo_archive_url: str = "https://archive-api.open-meteo.com/v1/archive"
    # By operator.
    closed: dict[str, Closure] = Field(default_factory=dict)
