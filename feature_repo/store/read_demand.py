"""A city's demand features, now or in the past, in the one shape that forecasts take."""

from datetime import datetime

import polars as pl
from feast import FeatureStore

from feature_repo.demand import CITY_VIEWS, STATION_VIEWS, city_demand, city_roster
from feature_repo.source import EVENT_TIME
from feature_repo.store.online import OnlineView, pipeline


def read_online_demand(store: FeatureStore, operator: str) -> pl.DataFrame:
    """A row per station with its own and its city's features, all of one publication."""
    station_views, city_views = OnlineView(store, *STATION_VIEWS), OnlineView(store, *CITY_VIEWS)
    station_ids: list[str] = []
    while True:
        commands = pipeline(store, atomic=True)
        city_views.queue_read(commands, operator, [None])
        station_views.queue_read(commands, operator, station_ids)
        city_reply, *replies = commands.execute()
        city = city_views.decode([None], [city_reply])
        roster = city.row(0, named=True)["station_ids"] or []
        # The first round only learns the roster; a third follows if it changed in between.
        if roster == station_ids:
            stations = station_views.decode(station_ids, replies)
            return stations.join(city.select(f.name for f in city_demand.features), how="cross")
        station_ids = roster


def rosters_as_of(store: FeatureStore, operator: str, times: list[datetime]) -> pl.DataFrame:
    """`event_timestamp` and `station_id` of each station that had features at each time."""
    asked = pl.DataFrame({EVENT_TIME: times}).with_columns(
        pl.col(EVENT_TIME).dt.convert_time_zone("UTC")
    )
    found = _retrieve(store, operator, asked, [f"{city_roster.name}:station_ids"])
    return found.select(EVENT_TIME, station_id="station_ids").explode("station_id").drop_nulls()


def read_past_demand(store: FeatureStore, operator: str, asked: pl.DataFrame) -> pl.DataFrame:
    """`asked` (`station_id`, `event_timestamp`, anything else) with the features known by then."""
    views = (*STATION_VIEWS, city_demand)
    references = [f"{view.name}:{feature.name}" for view in views for feature in view.features]
    return _retrieve(store, operator, asked, references)


def _retrieve(
    store: FeatureStore, operator: str, asked: pl.DataFrame, references: list[str]
) -> pl.DataFrame:
    entities = asked.select(pl.col(f"^(station_id|{EVENT_TIME})$"), operator=pl.lit(operator))
    found = store.get_historical_features(entities.to_pandas(), references).to_arrow()
    return asked.hstack(pl.DataFrame(found.drop_columns(entities.columns)))
