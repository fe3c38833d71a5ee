"""The base of every table in `dockcast.toml` and in a mapping."""

from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import PydanticCustomError

from dockcast.errors import UNKNOWN_KEY


class Section(BaseModel):
    # A mistyped key must not silently fall back to a default.
    model_config = ConfigDict(extra="forbid", frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _has_known_keys(cls, table: Any) -> Any:
        """Pydantic's own refusal does not say which keys would have been valid."""
        if isinstance(table, dict) and (unknown := [k for k in table if k not in cls.model_fields]):
            fault = PydanticCustomError(UNKNOWN_KEY, "no such key", {"keys": [*cls.model_fields]})
            raise ValidationError.from_exception_data(
                cls.__name__, [{"type": fault, "loc": (str(key),), "input": key} for key in unknown]
            )
        return table
