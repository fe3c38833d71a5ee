"""Training and forecasting for a large simulated city: `python -m benchmarks.forecast`."""

import argparse
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from datetime import date
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.simulated_counts import simulate_counts, store_counts
from dockcast.home import Home
from dockcast.mappings.catalog import load_mapping

OPERATOR = "citibike_nyc"


def _simulate(root: Path, stations: int, days: int) -> None:
    home = Home.open(root)
    mapping = load_mapping(home, OPERATOR)
    store_counts(home.lake, mapping, simulate_counts(mapping, stations, date(2024, 1, 1), days))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stations", type=int, default=2_200)
    parser.add_argument("--days", type=int, default=365)
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        # In a process of its own, so that its memory is not counted as training's.
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            pool.submit(_simulate, Path(folder), options.stations, options.days).result()
        started, cpu_started = time.perf_counter(), time.process_time()

        from dockcast_models.forecast.forecasting import forecast_demand
        from dockcast_models.forecast.training import train
        from dockcast_models.forecast.versions import Versions, save_versions
        from feature_repo.store.connection import open_store
        from feature_repo.store.publish import republish

        home = Home.open(Path(folder))
        mapping = load_mapping(home, OPERATOR)
        with open_store(home):
            version = train(home, mapping)
            print(
                f"Training on {options.days} days of {options.stations:,} stations: "
                f"{time.perf_counter() - started:.0f} s (target: 300), "
                f"{time.process_time() - cpu_started:.0f} CPU s, "
                f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6:.2f} GB (target: 4)"
            )
            # The learned model is the slower to run, so it is timed whether or not it won.
            in_service = Versions(models=[version.model_copy(update={"promoted": True})])
            save_versions(home.lake, OPERATOR, in_service)
            for label, work in (
                ("Computing and publishing the city's features", republish),
                ("Reading features and forecasting (target, with planning: 2 s)", forecast_demand),
            ):
                work(home, mapping)
                started, cpu_started = time.perf_counter(), time.process_time()
                work(home, mapping)
                seconds, cpu = time.perf_counter() - started, time.process_time() - cpu_started
                print(f"{label}: {seconds:.2f} s, {cpu:.2f} CPU s")


if __name__ == "__main__":
    main()
