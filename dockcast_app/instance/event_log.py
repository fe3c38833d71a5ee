"""Dagster's SQLite event log, with its connections kept open.

The stock class builds an engine, compiles the statement and checkpoints the database for every
event. A year of daily partitions is over a thousand events.
"""

import os
from contextlib import AbstractContextManager
from functools import lru_cache
from typing import Any, Self

import sqlalchemy
from dagster import EventLogEntry

# Private, so pyproject.toml pins Dagster. No public setting keeps the connections open.
from dagster._core.storage.event_log import SqliteEventLogStorage


class PooledEventLog(SqliteEventLogStorage):
    def __init__(self, base_dir: str, inst_data: Any = None) -> None:
        self._index = lru_cache(maxsize=1)(lambda: self._open("index"))
        self._run = lru_cache(maxsize=4)(self._open)
        super().__init__(base_dir, inst_data)

    @classmethod
    def from_config_value(cls, inst_data: Any, config_value: Any) -> Self:
        return cls(inst_data=inst_data, **config_value)

    def index_connection(self) -> AbstractContextManager[sqlalchemy.Connection]:
        return self._index().begin()

    def run_connection(self, run_id: str | None = None) -> Any:
        return self._run(run_id).begin()

    def has_table(self, table_name: str) -> bool:
        with self.index_connection() as connection:
            return sqlalchemy.inspect(connection).has_table(table_name)

    def store_event(self, event: EventLogEntry) -> None:
        super().store_event(event)
        # The UI follows a run by watching this file, which a write-ahead log leaves untouched.
        os.utime(self.path_for_shard(event.run_id))

    def _open(self, shard: str) -> sqlalchemy.Engine:
        # The stock connection creates the tables.
        with super().run_connection(shard):
            pass
        engine = sqlalchemy.create_engine(
            self.conn_string_for_shard(shard), connect_args={"timeout": 60}, max_overflow=-1
        )
        sqlalchemy.event.listen(engine, "connect", _flush_at_checkpoints_only)
        return engine


def _flush_at_checkpoints_only(connection: Any, _: object) -> None:
    # A power cut can then lose the last events, but cannot damage the database.
    connection.execute("PRAGMA synchronous = NORMAL")
