"""The base of every table in `dockcast.toml` and in a mapping."""

import re
from typing import Any

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import PydanticCustomError

from dockcast.errors import UNKNOWN_KEY


class Section(BaseModel):
    # A mistyped key must not silently fall back to a default.
    # Tracebacks must not show values, which may be secrets.
    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True)

    @model_validator(mode="before")
    @classmethod
    def _has_known_keys(cls, table: Any) -> Any:
        """Pydantic's own refusal does not say which keys would have been valid."""
        if isinstance(table, dict) and (unknown := [k for k in table if k not in cls.model_fields]):
            fault = PydanticCustomError(UNKNOWN_KEY, "no such key", {"keys": [*cls.model_fields]})
            # A slip of punctuation makes the value part of its key, as in `{url:https://...}`.
            names = [re.sub(r"(?s)([:=]).+", r"\1...", str(key)) for key in unknown]
            raise ValidationError.from_exception_data(
                cls.__name__, [{"type": fault, "loc": (name,), "input": name} for name in names]
            )
        return table


def spelled(pattern: str, in_words: str) -> AfterValidator:
    """Like pydantic's `pattern`, with a message for people."""

    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(f"give {in_words}")
        return text

    return AfterValidator(check)
