"""How every in-memory DuckDB connection is set up."""

from collections.abc import Callable
from contextlib import AbstractContextManager

import duckdb

Connect = Callable[[], AbstractContextManager[duckdb.DuckDBPyConnection]]

# Past the limit DuckDB spills to disk, so memory does not grow with the file.
DUCKDB_CONFIG = {
    "memory_limit": "700MB",
    "preserve_insertion_order": "false",
    "autoinstall_known_extensions": "false",
}


def in_memory() -> duckdb.DuckDBPyConnection:
    return duckdb.connect(config=dict(DUCKDB_CONFIG))
