"""An operator's models in the lake: every version, and which were promoted."""

from datetime import date, datetime
from functools import lru_cache
from pathlib import Path
from uuid import uuid4

from pydantic import BaseModel, TypeAdapter

from dockcast.features.schema import FEATURES_VERSION
from dockcast.lake import documents
from dockcast.lake.store import Lake
from dockcast_models.forecast.model import LearnedModel

_MODEL = TypeAdapter(LearnedModel)


class ModelVersion(BaseModel):
    number: int
    key: str
    features_version: int
    trained_at: datetime
    trained_through: date
    # When the last day that it was judged on became known. No earlier forecast may use it.
    usable_from: datetime
    rmse: float
    # What was in service, and its RMSE on the same days.
    rival: str
    rival_rmse: float
    promoted: bool

    @property
    def name(self) -> str:
        return f"v{self.number}"

    @property
    def verdict(self) -> str:
        outcome = "is promoted" if self.promoted else f"is not promoted, and {self.rival} stays"
        return (
            f"{self.name} {outcome}: RMSE {self.rmse:.4f} against {self.rival_rmse:.4f} for "
            f"{self.rival}, on the days after {self.trained_through}."
        )


class Versions(BaseModel):
    models: list[ModelVersion] = []

    def in_service(self, at: datetime | None = None) -> ModelVersion | None:
        """The last promoted model that knows nothing from after `at`."""
        usable = [
            model
            for model in self.models
            if model.promoted
            and model.features_version == FEATURES_VERSION
            and (at is None or model.usable_from <= at)
        ]
        return usable[-1] if usable else None


def load_versions(lake: Lake, operator: str) -> Versions:
    return documents.load(lake, f"models/{operator}/versions.json", Versions)


def save_versions(lake: Lake, operator: str, versions: Versions) -> None:
    documents.save(lake, f"models/{operator}/versions.json", versions)


def add_model(lake: Lake, operator: str, model: LearnedModel) -> str:
    key = f"models/{operator}/{uuid4().hex}.json"
    with lake.scratch() as scratch:
        (scratch / "model").write_bytes(_MODEL.dump_json(model))
        lake.add(key, scratch / "model")
    return key


def load_model(lake: Lake, version: ModelVersion) -> LearnedModel:
    return _read_model(lake.path(version.key))


@lru_cache(maxsize=64)
def _read_model(path: Path) -> LearnedModel:
    return _MODEL.validate_json(path.read_bytes())
