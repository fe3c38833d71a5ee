"""Many entities into and out of Feast's online store at once.

This follows Feast's published online store format for Redis, so any Feast client reads what is
written here. Feast's own writer converts value by value, cannot remove an entity, has no
transactions, and silently drops a write that is not newer than the last.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

import mmh3
import polars as pl
import redis
from feast import FeatureStore, FeatureView
from feast.infra.key_encoding_utils import serialize_entity_key
from feast.protos.feast.types.EntityKey_pb2 import EntityKey
from feast.protos.feast.types.Value_pb2 import Value
from google.protobuf.timestamp_pb2 import Timestamp

from dockcast.services.valkey import connect
from feature_repo.store.codec import decode_column, encode_column, scalar_encoder

Pipeline = redis.client.Pipeline

_client = lru_cache(maxsize=4)(connect)


def pipeline(store: FeatureStore, *, atomic: bool = False) -> Pipeline:
    """Commands for one round trip. No other client sees or changes part of an atomic one."""
    return _client(store.config.online_store.connection_string).pipeline(transaction=atomic)


class OnlineView:
    """One or more views of the same entity. Writes always replace: keep one writer per operator.

    A station id of None addresses the operator itself, in views that have no station.
    """

    def __init__(self, store: FeatureStore, *views: FeatureView) -> None:
        self._store = store
        self._project = store.project
        self._features = [feature for view in views for feature in view.features]
        self._fields = [
            mmh3.hash(f"{view.name}:{feature.name}", signed=False).to_bytes(4, "little")
            for view in views
            for feature in view.features
        ]
        self._time_fields = [f"_ts:{view.name}".encode() for view in views]
        self._encoders = [scalar_encoder(feature.dtype) for feature in self._features]

    def write(
        self,
        operator: str,
        station_ids: Sequence[str | None],
        rows: Iterable[Sequence[Any]],
        event_times: Iterable[float],
    ) -> None:
        """Write scalar rows in the features' order, each with its event time in epoch seconds."""
        encoded = (
            [encode(value) for encode, value in zip(self._encoders, row, strict=True)]
            for row in rows
        )
        commands = pipeline(self._store)
        self._queue_encoded(commands, operator, station_ids, encoded, event_times)
        commands.execute()

    def read(self, operator: str, station_ids: Sequence[str | None]) -> pl.DataFrame:
        """`station_id` and the features, in the order asked for; null where nothing is stored."""
        commands = pipeline(self._store)
        self.queue_read(commands, operator, station_ids)
        return self.decode(station_ids, commands.execute())

    def delete(self, operator: str, station_ids: Iterable[str | None]) -> None:
        commands = pipeline(self._store)
        self.queue_delete(commands, operator, station_ids)
        commands.execute()

    def queue_write(
        self, commands: Pipeline, operator: str, rows: pl.DataFrame, event_time: float
    ) -> None:
        """Add a frame of features, with `station_id` if the views have one."""
        station_ids = rows["station_id"].to_list() if "station_id" in rows else [None]
        columns = [encode_column(rows[each.name], each.dtype) for each in self._features]
        encoded = zip(*columns, strict=True)
        self._queue_encoded(commands, operator, station_ids, encoded, [event_time] * rows.height)

    def queue_delete(
        self, commands: Pipeline, operator: str, station_ids: Iterable[str | None]
    ) -> None:
        for station_id in station_ids:
            key = _key(self._project, operator, station_id)
            commands.execute_command("HDEL", key, *self._fields, *self._time_fields)

    def queue_read(
        self, commands: Pipeline, operator: str, station_ids: Iterable[str | None]
    ) -> None:
        """Add one command per station; pass their replies to `decode`."""
        for station_id in station_ids:
            key = _key(self._project, operator, station_id)
            commands.execute_command("HMGET", key, *self._fields)

    def decode(
        self, station_ids: Sequence[str | None], replies: Sequence[Sequence[bytes | None]]
    ) -> pl.DataFrame:
        columns = zip(*replies, strict=True) if replies else [()] * len(self._features)
        return pl.DataFrame(
            {
                "station_id": pl.Series(station_ids, dtype=pl.String),
                **{
                    feature.name: decode_column(column, feature.dtype)
                    for feature, column in zip(self._features, columns, strict=True)
                },
            }
        )

    def _queue_encoded(
        self,
        commands: Pipeline,
        operator: str,
        station_ids: Iterable[str | None],
        rows: Iterable[Sequence[bytes]],
        event_times: Iterable[float],
    ) -> None:
        pairs = list(chain.from_iterable((name, b"") for name in self._fields + self._time_fields))
        for station_id, row, event_time in zip(station_ids, rows, event_times, strict=True):
            pairs[1::2] = [*row, *[_encode_time(event_time)] * len(self._time_fields)]
            commands.execute_command("HSET", _key(self._project, operator, station_id), *pairs)


@lru_cache(maxsize=2**17)
def _key(project: str, operator: str, station_id: str | None) -> bytes:
    entity = EntityKey(join_keys=["operator"], entity_values=[Value(string_val=operator)])
    if station_id is not None:
        entity.join_keys.append("station_id")
        entity.entity_values.add(string_val=station_id)
    return bytes(serialize_entity_key(entity, 3) + project.encode())


@lru_cache(maxsize=1024)
def _encode_time(event_time: float) -> bytes:
    seconds, micros = divmod(round(event_time * 1e6), 1_000_000)
    return bytes(Timestamp(seconds=seconds, nanos=micros * 1000).SerializeToString())
