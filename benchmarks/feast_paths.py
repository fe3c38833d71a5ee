"""Dockcast's three paths through Feast, beside Feast's own: `python -m benchmarks.feast_paths`."""

import argparse
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import feast
import numpy as np
import polars as pl
from feast import FeatureStore, FeatureView, FileSource, RepoConfig
from polars.testing import assert_frame_equal

from benchmarks.simulated_counts import simulate_counts, store_counts
from dockcast.features.record import DemandRecord
from dockcast.home import Home
from dockcast.mappings.catalog import load_mapping
from dockcast.mappings.model import Mapping
from feature_repo.demand import STATION_VIEWS, city_demand, station_demand
from feature_repo.entities import operator, station
from feature_repo.source import EVENT_TIME
from feature_repo.store.connection import open_store
from feature_repo.store.publish import latest_features, write_demand
from feature_repo.store.read_demand import read_online_demand

FIRST_DAY = date(2024, 1, 1)


def best_of(runs: int, work: Callable[[], object]) -> float:
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)


def report(work: str, ours: float, yardstick: str, theirs: float, target: int) -> None:
    print(f"{work}: {ours:.3f} s; {yardstick}: {theirs:.3f} s", end="; ")
    print(f"{theirs / ours:.1f} times as fast (target: {target})", flush=True)


def publishing(store: FeatureStore, record: DemandRecord, total: int, folder: Path) -> None:
    """Both start from computed features in a Parquet file and write them to the same Valkey."""
    stations, city = latest_features(record)
    copies = -(-total // stations.height)
    rows = pl.concat(stations.with_columns(operator=pl.lit(f"city_{n}")) for n in range(copies))
    now, file = datetime.now(UTC), folder / "stations.parquet"
    rows.head(total).with_columns(pl.lit(now).alias(EVENT_TIME)).write_parquet(file)

    def publish() -> None:
        for (name,), one_city in pl.read_parquet(file).group_by("operator"):
            write_demand(store, name, one_city, city)

    config = RepoConfig(
        project="yardstick",
        registry=str(folder / "registry.pb"),
        online_store=store.config.online_store,
        entity_key_serialization_version=3,
    )
    plain = FeatureStore(str(folder), config=config)
    # One view, which costs `materialize` less than the three that Dockcast writes.
    view = FeatureView(
        name="stations",
        entities=[operator, station],
        schema=[feature for each in STATION_VIEWS for feature in each.features],
        source=FileSource(path=str(file), timestamp_field=EVENT_TIME),
    )
    plain.apply([operator, station, view])
    with redirect_stdout(sys.stderr):
        theirs = best_of(1, lambda: plain.materialize(now - timedelta(days=1), datetime.now(UTC)))
    report(f"Publishing {total:,} stations", best_of(1, publish), "materialize", theirs, 3)


def reading(store: FeatureStore, record: DemandRecord) -> None:
    name = record.mapping.operator
    write_demand(store, name, *latest_features(record))
    ours = read_online_demand(store, name)
    entities = {"operator": [name] * ours.height, "station_id": ours["station_id"].to_list()}
    references = [f"{v.name}:{f.name}" for v in (*STATION_VIEWS, city_demand) for f in v.features]

    def plain() -> object:
        return store.get_online_features(references, entities).to_df()

    assert_frame_equal(pl.from_pandas(plain()).select(ours.columns).cast(ours.schema), ours)
    seconds = best_of(5, lambda: read_online_demand(store, name))
    work = f"Reading {ours.height:,} stations, values equal"
    report(work, seconds, "get_online_features(...).to_df()", best_of(5, plain), 2)


def training_set(store: FeatureStore, record: DemandRecord, rows: int, folder: Path) -> None:
    """Feast's store is handed the features ready-made in Parquet; Dockcast's computes them."""
    references = [f"{station_demand.name}:{feature.name}" for feature in station_demand.features]
    history = (
        record.stations.select("station_id", operator=pl.lit(record.mapping.operator))
        .join(pl.DataFrame({EVENT_TIME: record.stamps}), how="cross")
        .to_pandas()
    )
    pl.DataFrame(store.get_historical_features(history, references).to_arrow()).write_parquet(
        folder / "history.parquet"
    )
    random = np.random.default_rng(0)
    entities = history.iloc[random.choice(len(history), rows, replace=rows > len(history))]
    seconds_later = random.integers(1, 80_000, rows).astype("timedelta64[s]")
    entities = entities.assign(**{EVENT_TIME: entities[EVENT_TIME] + seconds_later})
    entities = entities.drop_duplicates().reset_index(drop=True)
    entities.to_parquet(folder / "entities.parquet")
    found = []
    ours = best_of(
        1, lambda: found.append(store.get_historical_features(entities, references).to_df())
    )
    script = Path(__file__).with_name("feast_duckdb_yardstick.py")
    theirs = float(subprocess.check_output([_yardstick_python(), script, folder]).split()[-1])
    mine = pl.from_pandas(found[0])
    reference = pl.read_parquet(folder / "result.parquet").select(mine.columns).cast(mine.schema)
    assert_frame_equal(mine, reference, check_row_order=False)
    report(
        f"A training set of {len(entities):,} rows, values equal",
        ours,
        "Feast's DuckDB store",
        theirs,
        2,
    )


def _yardstick_python() -> Path:
    """Feast's DuckDB store needs DuckDB 1, so it gets an environment of its own, built once."""
    tools = Path(__file__).parents[1] / ".tools"
    environment = tools / f"feast-duckdb-{feast.__version__}"
    if not (environment / "ready").exists():
        uv = shutil.which("uv", path=tools / "bin") or "uv"
        subprocess.run([uv, "venv", "--clear", "--python", sys.executable, environment], check=True)
        package = f"feast[duckdb]=={feast.__version__}"
        subprocess.run([uv, "pip", "install", "-q", "--python", environment, package], check=True)
        (environment / "ready").touch()
    return environment / "bin" / "python"


def _simulated_city(home: Home, mapping: Mapping, stations: int, days: int) -> DemandRecord:
    counts = simulate_counts(mapping, stations, FIRST_DAY, days)
    return DemandRecord.of(home, mapping, store_counts(home.lake, mapping, counts))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--published", type=int, default=30_000, help="stations of all cities")
    parser.add_argument("--stations", type=int, default=2_200, help="stations of one city")
    parser.add_argument("--days", type=int, default=365)
    parser.add_argument("--rows", type=int, default=1_000_000, help="rows of the training set")
    parser.add_argument("--only", choices=["publishing", "reading", "training-set"])
    options = parser.parse_args()
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        home = Home.open(folder / "home")
        record = _simulated_city(
            home, load_mapping(home, "citibike_nyc"), options.stations, options.days
        )
        with open_store(home) as store:
            if options.only in (None, "reading"):
                reading(store, record)
            if options.only in (None, "training-set"):
                training_set(store, record, options.rows, folder)
            if options.only in (None, "publishing"):
                publishing(store, record, options.published, folder)


if __name__ == "__main__":
    main()
