"""The base of every table in `dockcast.toml`."""

from pydantic import BaseModel, ConfigDict


class Section(BaseModel):
    # A mistyped key must not silently fall back to a default.
    model_config = ConfigDict(extra="forbid", frozen=True)
