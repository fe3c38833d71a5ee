"""Checks that Feast serves what the lake's trips come to."""

from collections.abc import Iterator

from polars.testing import assert_frame_equal

from dockcast.features.record import DemandRecord
from dockcast.home import Home
from dockcast.mappings.model import Mapping
from feature_repo.demand import city_demand, station_demand, station_info
from feature_repo.store.connection import open_store
from feature_repo.store.publish import latest_features
from feature_repo.store.read_demand import read_online_demand

# The hourly profiles are left out: they also depend on dock history, which grows afterwards.
_FROM_TRIPS_ALONE = [
    feature.name
    for view in (station_info, station_demand, city_demand)
    for feature in view.features
]


def online_faults(home: Home, mapping: Mapping) -> Iterator[str]:
    operator = mapping.operator
    with open_store(home) as store, home.lake.lock(operator):
        record = DemandRecord.load(home, mapping)
        served = read_online_demand(store, operator)
    expected = served.clear()
    if record.covered_days:
        stations, city = latest_features(record)
        expected = stations.join(city, how="cross")
    served, expected = (
        table.select("station_id", *_FROM_TRIPS_ALONE).sort("station_id")
        for table in (served, expected)
    )
    try:
        assert_frame_equal(served, expected.cast(served.schema))
    except AssertionError:
        yield (
            f"Feast serves other features than the trips give ({served.height:,} stations, of "
            f"{expected.height:,}); run `dockcast rebuild {operator}`"
        )
