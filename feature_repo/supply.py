"""Dock supply in Feast: as last observed, and as it may be shown now."""

from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import polars as pl
from feast import FeatureStore, FeatureView, Field, RequestSource
from feast.on_demand_feature_view import on_demand_feature_view
from feast.types import Bool, Float64, Int32, Int64, UnixTimestamp

from dockcast.home import Home
from dockcast.supply.columns import FEATURES
from dockcast.supply.directory import RETIRED_AFTER_S, Directory
from dockcast.supply.freshness import LATE_AFTER_S, UNKNOWN_AFTER_S
from dockcast.supply.station import MAX_GAP_S
from feature_repo.entities import operator, station
from feature_repo.source import LakeSource
from feature_repo.store.codec import TYPES
from feature_repo.store.online import OnlineView

_FEAST_TYPES = {polars_type: feast_type for feast_type, (_, polars_type) in TYPES.items()}
_MEASURES = [name for name in FEATURES if name != "observed_at"]

station_supply = FeatureView(
    name="station_supply",
    entities=[operator, station],
    schema=[Field(name=name, dtype=_FEAST_TYPES[dtype]) for name, dtype in FEATURES.items()],
    source=LakeSource("station_supply"),
    ttl=timedelta(seconds=MAX_GAP_S),
    description="Each station as last observed, however long ago. `current_supply` checks the age.",
)

request_time = RequestSource(
    name="request_time", schema=[Field(name="request_time", dtype=UnixTimestamp)]
)


@on_demand_feature_view(  # type: ignore[untyped-decorator]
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
    description="Dock supply at `request_time`: late after a minute, unknown after five.",
)
def current_supply(inputs: dict[str, Any]) -> dict[str, Any]:
    # Feast stores this function's text and runs it in readers that lack Dockcast, so it names
    # nothing outside itself. A test holds it to `read_supply`.
    from datetime import UTC

    def seconds(moment: Any) -> float:
        return float((moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp())

    ages = [
        None if observed is None else max(seconds(asked) - seconds(observed), 0.0)
        for observed, asked in zip(inputs["observed_at"], inputs["request_time"], strict=True)
    ]
    outputs: dict[str, Any] = {
        "supply_age_s": ages,
        "supply_is_late": [age is None or age > 60 for age in ages],
    }
    for name in (
        *("bikes_available", "ebikes_available", "docks_available", "fill_ratio"),
        *("is_renting", "is_returning", "net_flow_15m", "net_flow_60m"),
        *("minutes_empty_60m", "minutes_full_60m", "is_silent"),
    ):
        outputs[f"current_{name}"] = [
            None if age is None or age > 300 else value
            for age, value in zip(ages, inputs[name], strict=True)
        ]
    return outputs


SUPPLY_OBJECTS = [station_supply, current_supply]
SUPPLY_SERVICE_VIEWS = [current_supply]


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
    age = (now.timestamp() - observed_s).clip(lower_bound=0)
    return (
        OnlineView(store, station_supply)
        .read(operator, stations["station_id"].to_list())
        .join(stations, on="station_id")
        .filter(last_seen >= last_seen.max() - RETIRED_AFTER_S)
        .select(
            "station_id",
            *places,
            pl.when(age <= UNKNOWN_AFTER_S).then(pl.col(_MEASURES)),
            "observed_at",
            supply_age_s=age,
            supply_is_late=(age > LATE_AFTER_S).fill_null(True),
        )
        .sort("station_id")
    )
