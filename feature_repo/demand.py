"""The demand views. Their values come from `dockcast.features`, online and offline alike."""

from datetime import timedelta

import polars as pl
from feast import Entity, FeatureView, Field
from feast.types import String

from dockcast.features import schema
from feature_repo.entities import operator, station
from feature_repo.source import LakeSource
from feature_repo.store.codec import FEAST_TYPE_OF


def _view(name: str, entities: list[Entity], features: pl.Schema, description: str) -> FeatureView:
    return FeatureView(
        name=name,
        entities=entities,
        schema=[
            *(Field(name=entity.join_key, dtype=String) for entity in entities),
            *(Field(name=name, dtype=FEAST_TYPE_OF[dtype]) for name, dtype in features.items()),
        ],
        source=LakeSource(name),
        # Demand never expires. Its age is in `data_through`.
        ttl=timedelta(0),
        description=description,
    )


station_info = _view(
    "station_info", [operator, station], schema.STATION_INFO, "Name, place and capacity."
)
station_demand = _view(
    "station_demand",
    [operator, station],
    schema.STATION_DEMAND,
    "Trips a day lately, trend, rider and bike mix, and how far the data reaches.",
)
station_profile = _view(
    "station_profile",
    [operator, station],
    schema.STATION_PROFILE,
    "Trips in each local hour of the week, from Monday 00:00, and recent departures from them.",
)
city_demand = _view(
    "city_demand", [operator], schema.CITY_DEMAND, "The whole system's level, trend and mix."
)
city_roster = _view(
    "city_roster",
    [operator],
    schema.CITY_ROSTER,
    "The stations that have demand features, and the revision of the trips they come from.",
)

STATION_VIEWS = (station_info, station_demand, station_profile)
CITY_VIEWS = (city_demand, city_roster)
