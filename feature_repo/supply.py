"""Dock supply in Feast: as last observed, and as it may be shown now."""

import inspect
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import polars as pl
from feast import FeatureStore, FeatureView, Field, OnDemandFeatureView, RequestSource
from feast.types import Bool, Float64, Int32, Int64, UnixTimestamp

from dockcast.home import Home
from dockcast.supply.ageing import as_of
from dockcast.supply.columns import COUNTS, FEATURES, FLAGS, TIMING
from dockcast.supply.directory import Directory
from dockcast.supply.freshness import LATE_AFTER_S, UNKNOWN_AFTER_S
from dockcast.supply.station import MAX_GAP_S
from dockcast.supply.tracker import RETIRED_AFTER_S
from feature_repo.entities import operator, station
from feature_repo.source import LakeSource
from feature_repo.store.codec import FEAST_TYPE_OF
from feature_repo.store.online import OnlineView

_MEASURES = [name for name in FEATURES if name not in TIMING]

station_supply = FeatureView(
    name="station_supply",
    entities=[operator, station],
    schema=[Field(name=name, dtype=FEAST_TYPE_OF[dtype]) for name, dtype in FEATURES.items()],
    source=LakeSource("station_supply"),
    ttl=timedelta(seconds=MAX_GAP_S),
    description="Each station as last observed, however long ago. `current_supply` checks the age.",
)

request_time = RequestSource(
    name="request_time", schema=[Field(name="request_time", dtype=UnixTimestamp)]
)


def _supply_at_request_time(inputs: dict[str, Any]) -> dict[str, Any]:
    from datetime import UTC

    def seconds(moment: Any) -> float:
        return float((moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp())

    def ages_of(moments: list[Any]) -> list[float | None]:
        return [
            None if then is None else max(seconds(asked) - seconds(then), 0.0)
            for then, asked in zip(moments, inputs["request_time"], strict=True)
        ]

    outputs: dict[str, Any] = {"supply_age_s": [], "supply_is_late": []}
    outputs |= {f"current_{name}": [] for name in COUNTS + FLAGS}
    ages = zip(ages_of(inputs["observed_at"]), ages_of(inputs["reported_at"]), strict=True)
    for row, (age, station_age) in enumerate(ages):
        # Feast infers types from a sample row that is silent but has only just reported.
        is_silent = bool(inputs["is_silent"][row]) and (
            station_age is None or station_age > LATE_AFTER_S
        )
        late_after_s = inputs["late_after_s"][row] or LATE_AFTER_S
        is_current = age is not None and age <= max(late_after_s, UNKNOWN_AFTER_S)
        outputs["supply_age_s"].append(station_age if is_silent and station_age else age)
        outputs["supply_is_late"].append(is_silent or age is None or age > late_after_s)
        for name in COUNTS + FLAGS:
            is_shown = is_current and (name in FLAGS or not is_silent)
            outputs[f"current_{name}"].append(inputs[name][row] if is_shown else None)
    return outputs


# Feast stores this text and runs it in readers that lack Dockcast, so it has to define everything
# that the function names.
TRANSFORMATION_SOURCE = f"""\
from typing import Any
LATE_AFTER_S, UNKNOWN_AFTER_S = {LATE_AFTER_S}, {UNKNOWN_AFTER_S}
COUNTS, FLAGS = {COUNTS}, {FLAGS}
{inspect.getsource(_supply_at_request_time)}"""

current_supply = OnDemandFeatureView(
    name="current_supply",
    sources=[station_supply, request_time],
    schema=[
        Field(name="supply_age_s", dtype=Float64),
        Field(name="supply_is_late", dtype=Bool),
        # Feast drops an output that is named like an input, and infers whole numbers as Int64.
        *(
            Field(name=f"current_{each.name}", dtype=Int64 if each.dtype == Int32 else each.dtype)
            for each in station_supply.features
            if each.name in _MEASURES
        ),
    ],
    mode="python",
    udf=_supply_at_request_time,  # type: ignore[arg-type]
    udf_string=TRANSFORMATION_SOURCE,
    description=f"Dock supply at `request_time`: late after {LATE_AFTER_S} s, unknown after "
    f"{UNKNOWN_AFTER_S} s, or up to a minute after a slower feed is due.",
)


def read_supply(store: FeatureStore, operator: str, now: datetime) -> pl.DataFrame:
    """Every station in the operator's feed, on the trips' station key. Old values are null."""
    directory = Directory.load(Home(Path(store.repo_path)).lake, operator)
    places = {"name": pl.String, "lat": pl.Float64, "lon": pl.Float64, "capacity": pl.Int32}
    stations = pl.DataFrame(
        [
            (directory.keys[key], entry.described_at, *map(entry.information.get, places))
            for key, entry in directory.entries.items()
        ],
        schema={"station_id": pl.String, "described_at": pl.Float64} | places,
        orient="row",
    )
    observed_s = pl.col("observed_at").dt.epoch("s")
    last_seen = pl.max_horizontal(observed_s, "described_at")
    return (
        OnlineView(store, station_supply)
        .read(operator, stations["station_id"].to_list())
        .join(stations, on="station_id")
        .filter(last_seen >= last_seen.max() - RETIRED_AFTER_S)
        .select("station_id", *places, *FEATURES)
        .pipe(as_of, now)
        .sort("station_id")
    )
