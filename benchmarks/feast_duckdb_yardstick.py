"""Times Feast's own DuckDB store on the files in a folder. `feast_paths` runs this."""

import sys
import time
from datetime import timedelta
from pathlib import Path

import pandas as pd
from feast import Entity, FeatureStore, FeatureView, FileSource, RepoConfig, ValueType
from feast.data_format import ParquetFormat


def main(folder: Path) -> None:
    config = RepoConfig(
        project="yardstick",
        registry=str(folder / "duckdb-registry.pb"),
        offline_store={"type": "duckdb"},
        online_store={"type": "sqlite", "path": str(folder / "unused.db")},
        entity_key_serialization_version=3,
    )
    store = FeatureStore(str(folder), config=config)
    entities = [Entity(name=key, value_type=ValueType.STRING) for key in ("operator", "station_id")]
    source = FileSource(
        path=str(folder / "history.parquet"),
        timestamp_field="event_timestamp",
        file_format=ParquetFormat(),
    )
    # Its best case: with no TTL it joins each row to all earlier days before it keeps the last.
    view = FeatureView(name="demand", entities=entities, source=source, ttl=timedelta(days=1))
    store.apply([*entities, view])
    references = [f"demand:{feature.name}" for feature in view.features]
    asked = pd.read_parquet(folder / "entities.parquet")
    started = time.perf_counter()
    result = store.get_historical_features(asked, references).to_df()
    seconds = time.perf_counter() - started
    result.to_parquet(folder / "result.parquet")
    print(seconds)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
