"""A town whose riders go from homes to offices at every hour, so that tests hold at any time."""

import time
from datetime import datetime, timedelta
from itertools import product
from zoneinfo import ZoneInfo

from dockcast.supply.columns import FEATURES
from dockcast.supply.directory_update import update_directory
from feature_repo.store.connection import open_store
from feature_repo.store.online import OnlineView
from feature_repo.supply import station_supply
from tests.support.town import Town, trip

# Names that a page, a terminal or a spreadsheet could mistake for code.
HOMES = '<img src=x onerror="window.ran=1"></script> [red]Homes'
OFFICES = "=1+1 Kontorbygg Ærø"
STATIONS = {"H/1": (HOMES, 40.70), "O": (OFFICES, 40.71), "C": ("Closed Corner", 40.705)}
ZONE = ZoneInfo("America/New_York")


def commuter_town(home):
    """A week of trips, up to last midnight."""
    town = Town(home, gbfs={"station_field": "station_id"})
    midnight = datetime.combine(datetime.now(ZONE).date(), datetime.min.time())
    starts = [
        midnight - timedelta(days=day, hours=-hour, minutes=-minute)
        # The small hours are left out, as clocks change in them.
        for day, hour, minute in product(range(1, 8), range(4, 24), (5, 20, 35))
    ]
    ends = {"origin": "H/1", "destination": "O"}
    trips = [
        trip(n, start, **ends, origin_name=HOMES, destination_name=OFFICES)
        for n, start in enumerate(starts)
    ]
    town.ingest("trips.csv", trips)
    return town


def shift_ahead():
    """Settings with a whole shift still to come, whenever the tests run."""
    start = datetime.now(ZONE) + timedelta(hours=2)
    shift = f'{{start = "{start:%H:%M}", end = "{start + timedelta(hours=3):%H:%M}"}}'
    return f"[operators.town.plan]\nshifts = [{shift}]\n"


def count_docks(town, age_s=0):
    stations = [
        {"station_id": key, "name": name, "lat": lat, "lon": -74.0, "capacity": 30}
        | {"bikes": bikes, "is_renting": key != "C"}
        for (key, (name, lat)), bikes in zip(STATIONS.items(), (1, 28, 30), strict=True)
    ]
    store_supply(town.home, town.mapping, stations, age_s)


def store_supply(home, mapping, stations, age_s=0):
    """Put a feed's snapshot in the store, as the supply job would have `age_s` ago."""
    observed = int(time.time() - age_s)
    update_directory(home.lake, mapping, [(observed, station) for station in stations])
    rows = [
        dict.fromkeys(FEATURES)
        | {
            "bikes_available": station["bikes"],
            "docks_available": station["capacity"] - station["bikes"],
            "is_renting": station.get("is_renting"),
            "observed_at": observed,
        }
        for station in stations
    ]
    with open_store(home) as store:
        OnlineView(store, station_supply).write(
            mapping.operator,
            [station["station_id"] for station in stations],
            [tuple(row.values()) for row in rows],
            [observed] * len(rows),
        )
