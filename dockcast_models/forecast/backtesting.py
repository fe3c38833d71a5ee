"""Forecasting past days as they would have been, by a model that never saw them."""

from dataclasses import dataclass
from datetime import date

import numpy as np
import polars as pl

from dockcast.features.calendar import Calendar
from dockcast.features.cube import Floats
from dockcast.features.record import DemandRecord
from dockcast.features.schema import DIRECTIONS, STATION_INFO
from dockcast.home import Home
from dockcast.mappings.model import Mapping
from dockcast_models.forecast.baselines import four_week_mean, last_week
from dockcast_models.forecast.examples import Examples
from dockcast_models.forecast.intervals import POISSON, NegativeBinomial
from dockcast_models.forecast.model import LearnedModel
from dockcast_models.forecast.result import NoDemandError, with_intervals
from dockcast_models.forecast.scores import METHODS, score
from dockcast_models.forecast.training import fit, training_days
from dockcast_models.forecast.training_sets import midnight_examples
from dockcast_models.forecast.weather import weather_for
from feature_repo.store.connection import open_store


@dataclass(frozen=True)
class Backtest:
    calendar: Calendar
    days: list[date]
    # How many days the model learned from. With none, the learned forecast is the seasonal one.
    training_days: int
    # A forecast's columns for each of `scores.METHODS`, then `actual_` and `available_` ones.
    hours: pl.DataFrame
    # As last described: `station_id`, `name`, `lat`, `lon`, `capacity`.
    stations: pl.DataFrame
    scores: pl.DataFrame


def backtest(
    home: Home,
    mapping: Mapping,
    days: int = 28,
    last_day: date | None = None,
    weather: str | None = None,
) -> Backtest:
    """The last covered days up to `last_day`, each forecast at its local midnight.

    A `weather` source adds a method of its own, as observed weather flatters a forecast.
    """
    record = DemandRecord.load(home, mapping)
    test_days = [
        day
        for day in record.covered_days
        if day <= (last_day or date.max) and record.stamps[0] <= record.calendar.start_of(day)
    ][-days:]
    if not test_days:
        raise NoDemandError(
            f"{mapping.operator} has no day that could have been forecast from earlier trips. "
            "Ingest more days."
        )
    learned_from = training_days(home, record, test_days[0])
    with open_store(home) as store:
        model = fit(home, store, record, learned_from, weather) if learned_from else None
        test = midnight_examples(store, record, test_days)
    methods = _forecasts(record, test, model)
    if model and weather:
        with_weather = model.predict(test.cases, weather_for(home, weather, test.cases))
        methods["learned_with_observed_weather"] = with_weather, model.spread
    hours = test.cases.keys()
    for method, (means, spread) in methods.items():
        columns = with_intervals(test.cases, means, spread).drop("station_id", "hour")
        hours = hours.hstack(columns.select(pl.all().name.prefix(METHODS[method])))
    for index, way in enumerate(DIRECTIONS):
        hours = hours.with_columns(
            pl.Series(f"actual_{way}", test.trips[:, index].astype(np.int32)),
            pl.Series(f"available_{way}", test.available[:, index]),
        )
    stations = test.cases.features.select("station_id", *STATION_INFO)
    return Backtest(
        calendar=record.calendar,
        days=test_days,
        training_days=len(learned_from),
        hours=hours.sort("station_id", "hour"),
        stations=stations.unique("station_id", keep="last").sort("station_id"),
        scores=score(hours, record.calendar, home.settings.operator(mapping.operator).rushes),
    )


def _forecasts(
    record: DemandRecord, test: Examples, model: LearnedModel | None
) -> dict[str, tuple[Floats, NegativeBinomial]]:
    seasonal = test.cases.seasonal, NegativeBinomial()
    return {
        "learned": (model.predict(test.cases), model.spread) if model else seasonal,
        "seasonal": seasonal,
        "mean_4w": (four_week_mean(test.cases), POISSON),
        "last_week": (last_week(record, test.cases), POISSON),
    }
