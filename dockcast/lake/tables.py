"""Derived tables in the lake, each under a key that is never used again."""

from uuid import uuid4

import polars as pl

from dockcast.lake.store import Lake


def add_table(lake: Lake, prefix: str, table: pl.DataFrame) -> str:
    key = f"{prefix}-{uuid4().hex}.parquet"
    with lake.scratch() as scratch:
        table.write_parquet(scratch / "table", compression_level=1)
        lake.add(key, scratch / "table")
    return key


def scan_tables(lake: Lake, *keys: str) -> pl.LazyFrame:
    return pl.scan_parquet([lake.path(key) for key in keys], glob=False, hive_partitioning=False)
