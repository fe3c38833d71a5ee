"""What the board shows besides the plan itself, live or in a saved copy."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime

import polars as pl
from pydantic import BaseModel, Field

from dockcast.errors import DockcastError
from dockcast.home import Home
from dockcast.mappings.catalog import load_mapping
from dockcast.times import local_text
from dockcast_models.forecast.result import Forecast


class OperatorChoice(BaseModel):
    operator: str
    label: str


class ForecastHour(BaseModel):
    hour: datetime = Field(description="Its start, with the operator's local offset.")
    departures: float
    departures_low: float
    departures_high: float
    arrivals: float
    arrivals_low: float
    arrivals_high: float


def operator_choices(home: Home, operators: Iterable[str]) -> list[OperatorChoice]:
    """Each is labelled with its city, and with its name too where a city has several."""
    cities = {operator: operator for operator in operators}
    for operator in cities:
        # A broken mapping is still listed, and says what is wrong when it is chosen.
        with suppress(DockcastError):
            cities[operator] = load_mapping(home, operator).city
    systems = Counter(cities.values())
    choices = [
        OperatorChoice(operator=name, label=city if systems[city] == 1 else f"{city} ({name})")
        for name, city in cities.items()
    ]
    return sorted(choices, key=lambda choice: choice.label)


def curves(forecast: Forecast) -> pl.DataFrame:
    """`station_id` and the fields of `ForecastHour`, in order of time."""
    return (
        forecast.hours.select("station_id", *ForecastHour.model_fields)
        .sort("hour")
        .with_columns(
            local_text(pl.col("hour"), forecast.timezone),
            pl.col(pl.Float64).round(2),
        )
    )
