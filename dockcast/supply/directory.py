"""An operator's stations as its feed describes them, and the key that joins them to trips."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

import orjson

from dockcast.errors import DockcastError
from dockcast.lake.store import Lake
from dockcast.mappings.model import Mapping
from dockcast.supply.gbfs import BadRecordError, Station
from dockcast.supply.tracker import MAX_STATIONS

FORMAT = 1
# Marks a feed id that stands in where the trips' id is unknown, so it never joins a wrong station.
UNMATCHED_PREFIX = "gbfs:"
# A station that the feed has left out for this long is retired.
RETIRED_AFTER_S = 7 * 86_400


@dataclass(frozen=True)
class FeedStation:
    feed_id: str
    # The id that trips use.
    station_id: str
    # The normalised `station_information`, kept so that a mapping's fix can be applied to it.
    information: Station
    # Zero until `station_information` has described it.
    described_at: float


class Directory:
    """`entries` and `keys` go by feed id. A key is the `station_id` that Feast serves it under."""

    def __init__(self, entries: Iterable[FeedStation] = ()) -> None:
        self.entries = {entry.feed_id: entry for entry in entries}
        # When several feed stations map to one of the trips' ids, the one described last gets it.
        owners: dict[str, FeedStation] = {}
        for entry in self.entries.values():
            if entry.described_at > owners.setdefault(entry.station_id, entry).described_at:
                owners[entry.station_id] = entry
        self.keys = {feed_id: UNMATCHED_PREFIX + feed_id for feed_id in self.entries} | {
            entry.feed_id: station_id for station_id, entry in owners.items()
        }

    @classmethod
    def load(cls, lake: Lake, operator: str) -> "Directory":
        stored = lake.read(_key(operator))
        if stored is None:
            return cls()
        document = orjson.loads(stored)
        if document["format"] != FORMAT:
            raise DockcastError(f"{_key(operator)} has a newer format. Upgrade Dockcast.")
        return cls(FeedStation(**entry) for entry in document["stations"])


def update_directory(
    lake: Lake,
    mapping: Mapping,
    described: Iterable[tuple[float, Station]] = (),
    seen: Iterable[str] = (),
) -> Directory:
    """Add timed `station_information` entries, and ids seen only in `station_status`.

    The latest description of a station wins, so order and repeats do not matter.
    """
    with lake.lock(f"supply-stations-{mapping.operator}"):
        before = Directory.load(lake, mapping.operator)
        known = {key: (old.described_at, old.information) for key, old in before.entries.items()}
        for at, station in [*((0.0, {"station_id": key}) for key in seen), *described]:
            if at >= known.get(station["station_id"], (0.0,))[0]:
                known[station["station_id"]] = at, station
        if len(known) > MAX_STATIONS:
            raise BadRecordError(f"an operator may have at most {MAX_STATIONS:,} stations")
        after = Directory(
            FeedStation(
                key, mapping.trip_station_id(station) or UNMATCHED_PREFIX + key, station, at
            )
            for key, (at, station) in known.items()
        )
        if after.entries != before.entries:
            document = {"format": FORMAT, "stations": list(after.entries.values())}
            lake.write(_key(mapping.operator), orjson.dumps(document))
    return after


def unmatched_share(lake: Lake, operator: str, trip_station_ids: Collection[str]) -> float | None:
    """The share of the feed's stations that trips do not know; None without both."""
    directory = Directory.load(lake, operator)
    if not directory.entries or not len(trip_station_ids):
        return None
    newest = max(entry.described_at for entry in directory.entries.values())
    keys = {
        directory.keys[feed_id]
        for feed_id, entry in directory.entries.items()
        if not 0 < entry.described_at < newest - RETIRED_AFTER_S
    }
    return len(keys - set(trip_station_ids)) / len(keys)


def _key(operator: str) -> str:
    return f"supply/{operator}/stations.json"
