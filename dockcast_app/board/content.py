"""What the board shows besides the plan itself, live or in a saved copy."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime

import polars as pl
from pydantic import BaseModel, Field

from dockcast.errors import DockcastError
from dockcast.forecast.result import Forecast
from dockcast.home import Home
from dockcast.mappings.catalog import load_mapping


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
    labels = {operator: operator for operator in operators}
    for operator in labels:
        # A broken mapping is still listed, and says what is wrong when it is chosen.
        with suppress(DockcastError):
            mapping = load_mapping(home, operator)
            labels[operator] = f"{mapping.city} · {mapping.title or operator}"
    choices = [OperatorChoice(operator=name, label=label) for name, label in labels.items()]
    return sorted(choices, key=lambda choice: choice.label)


def curves(forecast: Forecast) -> pl.DataFrame:
    """`station_id` and the fields of `ForecastHour`, in order of time."""
    return (
        forecast.hours.select("station_id", *ForecastHour.model_fields)
        .sort("hour")
        .with_columns(
            pl.col("hour").dt.convert_time_zone(forecast.timezone).dt.to_string("%FT%T%:z"),
            pl.col(pl.Float64).round(2),
        )
    )
