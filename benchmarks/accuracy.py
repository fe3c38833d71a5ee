"""Forecast accuracy on the shared real histories: `python -m benchmarks.accuracy [OPERATOR...]`."""

import argparse
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from dockcast.features.record import DemandRecord
from dockcast.home import Home
from dockcast.mappings.catalog import load_mapping
from dockcast.mappings.model import Mapping
from dockcast_models.forecast.backtesting import backtest
from dockcast_models.forecast.training import training_days
from feature_repo.store.connection import open_store

WINDOW_DAYS, WINDOWS = 28, 3


def observed_weather(data: Path, operator: str) -> pl.DataFrame | None:
    """The shared observations in Dockcast's layout, where they cover the operator's windows."""
    folder = data / "weather" / operator
    if (file := folder / "weather_hist.csv.gz").exists():
        return pl.read_csv(file, infer_schema_length=None).select(
            time="timestamp",
            temperature_c=(pl.col("temp") - 32) / 1.8,
            precipitation_mm=pl.col("precip") * 25.4,
        )
    if (file := folder / "historical_weather.csv.gz").exists():
        return pl.read_csv(file, infer_schema=False).select(
            time="datetime", temperature_c="temp", precipitation_mm="precip"
        )
    if (file := folder / "Bergen_weather_data_24h.csv.gz").exists():
        _, _, ends, temperature, rain, *_ = pl.read_csv(file, separator=";", infer_schema=False)[
            :-1
        ]
        starts = ends.str.to_datetime("%d.%m.%Y %H:%M").dt.offset_by("-1h")
        return pl.select(
            time=starts.dt.strftime("%FT%T+01:00"),
            temperature_c=temperature.cast(pl.Float64, strict=False),
            precipitation_mm=rain.cast(pl.Float64, strict=False),
        )
    return None


def evaluate(home: Home, mapping: Mapping, weather: str | None) -> Iterator[dict[str, object]]:
    record = DemandRecord.load(home, mapping)
    for window in range(WINDOWS):
        days = record.covered_days[: -window * WINDOW_DAYS or None][-WINDOW_DAYS:]
        if not days or not training_days(home, record, days[0]):
            return
        scores = backtest(home, mapping, WINDOW_DAYS, days[-1], weather).scores
        by_method = scores.rows_by_key("method", named=True, unique=True)
        learned, plain = by_method["learned"], by_method["mean_4w"]
        gains = {name: 100 * (1 - row["rmse"] / plain["rmse"]) for name, row in by_method.items()}
        yield {
            "operator": mapping.operator,
            "last_day": days[-1],
            "rmse": learned["rmse"],
            "mean_4w_rmse": plain["rmse"],
            "gain_%": gains["learned"],
            "seasonal_gain_%": gains["seasonal"],
            "pinball_gain_%": 100 * (1 - learned["pinball"] / plain["pinball"]),
            "coverage_%": 100 * learned["coverage"],
            "observed_weather_gain_%": gains.get("learned_with_observed_weather"),
        }


def evaluate_histories(home: Home, data: Path, operators: list[str]) -> pl.DataFrame:
    rows = []
    for operator in operators:
        mapping = load_mapping(home, operator)
        if not DemandRecord.load(home, mapping).covered_days:
            ingest = [Path(sys.executable).with_name("dockcast"), "ingest", operator]
            environment = {**os.environ, "DOCKCAST_HOME": str(home.root)}
            subprocess.run(
                [*ingest, data / "history" / operator],
                env=environment,
                stdout=sys.stderr,
                check=True,
            )
        weather = None
        if (observed := observed_weather(data, operator)) is not None:
            observed.write_csv(weather := str(home.root / f"{operator}-weather.csv"))
        rows += evaluate(home, mapping, weather)
    return pl.DataFrame(rows, infer_schema_length=None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("operators", nargs="*")
    parser.add_argument("--data", type=Path, default=Path(__file__).parents[2] / "shared" / "data")
    parser.add_argument("--home", help="keep the ingested histories here for the next run")
    options = parser.parse_args()
    operators = options.operators or sorted(p.name for p in (options.data / "history").iterdir())
    with nullcontext(options.home) if options.home else TemporaryDirectory() as folder:
        home = Home.open(Path(folder))
        with open_store(home):
            windows = evaluate_histories(home, options.data, operators)
    systems = windows.drop("last_day").group_by("operator", maintain_order=True).mean()
    with pl.Config(tbl_rows=-1, tbl_cols=-1, tbl_width_chars=200, float_precision=3):
        print("Gains are over the four-week hour-of-week mean, and a Poisson around it.")
        print(windows, systems, sep="\n")
    print(f"Mean gain of the systems: {systems['gain_%'].mean():.1f}% (target: 10%)")
    print(f"Worst window: {windows['gain_%'].min():.1f}% (target: 0%)")


if __name__ == "__main__":
    main()
