"""Training a model, and promoting it only if it does no worse than what is in service."""

from bisect import bisect_right
from datetime import UTC, date, datetime

import numpy as np
from feast import FeatureStore

from dockcast.features.cube import Floats
from dockcast.features.record import DemandRecord
from dockcast.features.schema import FEATURES_VERSION
from dockcast.home import Home
from dockcast.mappings.model import Mapping
from dockcast_models.forecast.examples import Examples
from dockcast_models.forecast.model import LearnedModel
from dockcast_models.forecast.result import SEASONAL, NoDemandError
from dockcast_models.forecast.training_sets import midnight_examples, training_examples
from dockcast_models.forecast.versions import (
    ModelVersion,
    add_model,
    load_model,
    load_versions,
    save_versions,
)
from dockcast_models.forecast.weather import weather_for
from feature_repo.store.connection import open_store

MIN_TRAINING_DAYS = 21
# Features of a history's first days are too thin to learn from.
_WARM_UP_DAYS = 7


def train(home: Home, mapping: Mapping) -> ModelVersion:
    """Store a new version. It is tested on the last days, which no version was trained on."""
    operator, settings = mapping.operator, home.settings.forecast
    with open_store(home) as store, home.lake.lock(f"{operator}.training"):
        record = DemandRecord.load(home, mapping)
        test_days = record.covered_days[-settings.promotion_days :]
        days = training_days(home, record, test_days[0]) if test_days else []
        if not days:
            needed = MIN_TRAINING_DAYS + settings.promotion_days + mapping.delivery_lag_days
            raise NoDemandError(
                f"{operator} has {len(record.covered_days)} days of trips, and training needs "
                f"{needed}. Until then it gets the seasonal forecast."
            )
        model = fit(home, store, record, days, settings.weather.get(operator))
        test = midnight_examples(store, record, test_days, sampled=True)
        versions = load_versions(home.lake, operator)
        rival = versions.in_service()
        rmse = _rmse(test, model.predict(test.cases))
        rival_rmse = _rmse(
            test, load_model(home.lake, rival).predict(test.cases) if rival else test.cases.seasonal
        )
        version = ModelVersion(
            number=len(versions.models) + 1,
            key=add_model(home.lake, operator, model),
            features_version=FEATURES_VERSION,
            trained_at=datetime.now(UTC),
            trained_through=days[-1],
            usable_from=record.stamps[-1],
            rmse=rmse,
            rival=rival.name if rival else SEASONAL,
            rival_rmse=rival_rmse,
            promoted=rmse <= rival_rmse,
        )
        versions.models.append(version)
        save_versions(home.lake, operator, versions)
    return version


def training_days(home: Home, record: DemandRecord, first_test_day: date) -> list[date]:
    """The days to learn from, all known by that day's midnight; none if they are too few."""
    known = bisect_right(record.stamps, record.calendar.start_of(first_test_day))
    if known < MIN_TRAINING_DAYS:
        return []
    return record.covered_days[_WARM_UP_DAYS:known][-home.settings.forecast.training_days :]


def fit(
    home: Home, store: FeatureStore, record: DemandRecord, days: list[date], weather: str | None
) -> LearnedModel:
    examples = training_examples(store, record, days)
    return LearnedModel.fit(
        examples, weather_for(home, weather, examples.cases) if weather else None
    )


def _rmse(examples: Examples, means: Floats) -> float:
    return float(
        np.sqrt(np.mean(np.square(means * examples.available - examples.trips, dtype=float)))
    )
