"""Feast's Redis store, at the address that the home's Valkey has at present."""

from typing import Literal

import yaml
from feast.infra.online_stores.redis import RedisOnlineStore, RedisOnlineStoreConfig
from pydantic import Field

from dockcast.home import Home
from feature_repo.store.connection import config_file


def _present_address() -> str:
    path = config_file(Home.open())
    if not path.exists():
        raise SystemExit(f"{path} does not exist yet. Run `dockcast up` first.")
    return str(yaml.safe_load(path.read_text())["online_store"]["connection_string"])


class HomeOnlineStoreConfig(RedisOnlineStoreConfig):
    type: Literal["feature_repo.cli.home_valkey.HomeOnlineStore"]  # type: ignore[assignment]
    connection_string: str = Field(default_factory=_present_address)


class HomeOnlineStore(RedisOnlineStore):
    pass
