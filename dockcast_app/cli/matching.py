"""How many of a dock feed's stations are missing from the operator's trips."""

from dockcast.home import Home
from dockcast.supply.directory import unmatched_share
from dockcast.trips.history import TripHistory


def unmatched_stations(home: Home, operator: str) -> float | None:
    trip_stations = TripHistory.load(home.lake, operator).stations()["station_id"]
    return unmatched_share(home.lake, operator, trip_stations.to_list())


def describe_unmatched(share: float) -> str:
    return f"{share:.1%} of the feed's stations match no station in the trips."
