"""Opening a home's Feast store."""

import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import redis
import yaml

from dockcast.errors import DockcastError
from dockcast.files import write_atomically
from dockcast.home import Home
from dockcast.services.valkey import running_valkey

if TYPE_CHECKING:
    from feast import FeatureStore

PROJECT = "dockcast"


def config_file(home: Home) -> Path:
    return home.root / "feature_store.yaml"


@contextmanager
def open_store(home: Home) -> Iterator["FeatureStore"]:
    """The home's store, with Valkey running and the registry up to date."""
    with running_valkey(home) as valkey:
        config = _describe_store(home, valkey.connection_string)
        path = config_file(home)
        if not path.exists() or path.read_text() != config:
            # It holds passwords.
            write_atomically(path, config.encode(), private=True)
        try:
            yield _connect(home, config)
        except redis.RedisError as error:
            raise DockcastError(
                f"Valkey at {valkey.host}:{valkey.port} failed ({error}). Run the command again."
            ) from error


def _describe_store(home: Home, connection_string: str) -> str:
    postgres = os.environ.get("DOCKCAST_POSTGRES_URL")
    registry = (
        # Feast rewrites a plain postgresql:// to psycopg 3, and Dagster brings psycopg 2.
        f"postgresql+psycopg2://{postgres.partition('://')[2]}"
        if postgres
        else f"sqlite:///{home.root / 'registry.db'}"
    )
    return yaml.safe_dump(
        {
            "project": PROJECT,
            "provider": "local",
            "registry": {"registry_type": "sql", "path": registry, "cache_ttl_seconds": 600},
            "online_store": {"type": "redis", "connection_string": connection_string},
            "offline_store": {
                "type": "feature_repo.offline.LakeOfflineStore",
                "home": str(home.root),
            },
            "entity_key_serialization_version": 3,
        },
        sort_keys=False,
    )


@lru_cache(maxsize=4)
def _connect(home: Home, config: str) -> "FeatureStore":
    from feast import FeatureStore, RepoConfig
    from feast.errors import FeastObjectNotFoundException
    from sqlalchemy.exc import OperationalError

    from feature_repo.definitions import OBJECTS, hourly_forecast

    store = FeatureStore(str(home.root), config=RepoConfig(**yaml.safe_load(config)))
    # Feast creates its tables on first use, which two processes must not do at once.
    with home.lake.lock("feast-registry"):
        try:
            registered = store.get_feature_service(hourly_forecast.name).tags
        except FeastObjectNotFoundException:
            registered = None
        except OperationalError as error:
            raise DockcastError(
                f"Feast's registry cannot be opened ({error.orig}). Check DOCKCAST_POSTGRES_URL, "
                f"or without one, that {home.root} is writable."
            ) from error
        if registered != hourly_forecast.tags:
            warnings.filterwarnings("ignore", "On demand feature view is an experimental")
            # The service goes last, as its tag says that everything else is registered.
            store.apply([each for each in OBJECTS if each is not hourly_forecast])
            store.apply(hourly_forecast)
    return store
