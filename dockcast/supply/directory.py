"""An operator's stations as its feed describes them, and the key that joins them to trips."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

import orjson

from dockcast.errors import DockcastError
from dockcast.lake.store import Lake
from dockcast.supply.gbfs import Station
from dockcast.supply.tracker import RETIRED_AFTER_S

FORMAT = 1
# Marks a feed id that stands in where the trips' id is unknown, so it never joins a wrong station.
UNMATCHED_PREFIX = "gbfs:"


# The whole directory, and a short list of what has changed since, which is cheap to rewrite.
_WHOLE, _RECENT = "stations", "recent-stations"


@dataclass(frozen=True)
class FeedStation:
    feed_id: str
    # The id that trips use.
    station_id: str
    # The normalised `station_information`, kept so that a mapping's fix can be applied to it.
    information: Station
    # Zero until `station_information` has described it.
    described_at: float
    # It belongs to another system that shares the feed.
    is_foreign: bool = False


class Directory:
    """`entries` and `keys` go by feed id. A key is the `station_id` that Feast serves it under."""

    def __init__(self, entries: Iterable[FeedStation] = ()) -> None:
        self.entries: dict[str, FeedStation] = {}
        self.keys: dict[str, str] = {}
        # Kept apart, only so that their statuses can be turned away.
        self.foreign: dict[str, FeedStation] = {}
        self._owners: dict[str, str] = {}
        for entry in entries:
            self.put(entry)

    def put(self, entry: FeedStation) -> dict[str, str]:
        """Add an entry, unless there is a later one. Returns the former keys of those that moved.

        When several feed stations map to one of the trips' ids, the one described last gets it.
        """
        feed_id, wanted, keys = entry.feed_id, entry.station_id, self.keys
        old = self.entries.get(feed_id) or self.foreign.get(feed_id)
        if old and old.described_at > entry.described_at:
            return {}
        if old and self._owners.get(old.station_id) == feed_id:
            del self._owners[old.station_id]
        if entry.is_foreign:
            self.foreign[feed_id] = entry
            return {feed_id: keys.pop(feed_id)} if self.entries.pop(feed_id, None) else {}
        self.foreign.pop(feed_id, None)
        self.entries[feed_id] = entry
        former = {}
        rival = self._owners.get(wanted)
        if rival and self.entries[rival].described_at >= entry.described_at:
            wanted = UNMATCHED_PREFIX + feed_id
        else:
            self._owners[wanted] = feed_id
            if rival:
                former[rival], keys[rival] = wanted, UNMATCHED_PREFIX + rival
        if keys.get(feed_id, wanted) != wanted:
            former[feed_id] = keys[feed_id]
        keys[feed_id] = wanted
        return former

    @classmethod
    def load(cls, lake: Lake, operator: str) -> "Directory":
        # In the reverse order of `save`, so that no entry is missed in between.
        recent = _read(lake, operator, _RECENT)
        return cls([*_read(lake, operator, _WHOLE), *recent])

    def save(self, lake: Lake, operator: str) -> None:
        _write(lake, operator, _WHOLE, self.everything())
        save_recent(lake, operator, [])

    def is_described(self, feed_id: str) -> bool:
        return feed_id in self.entries and self.entries[feed_id].described_at > 0

    def everything(self) -> list[FeedStation]:
        return [*self.entries.values(), *self.foreign.values()]

    def current(self) -> list[FeedStation]:
        """The entries that are not retired."""
        entries = self.entries.values()
        since = max((entry.described_at for entry in entries), default=0) - RETIRED_AFTER_S
        return [entry for entry in entries if not 0 < entry.described_at < since]


def save_recent(lake: Lake, operator: str, entries: Iterable[FeedStation]) -> None:
    _write(lake, operator, _RECENT, entries)


def unmatched_share(lake: Lake, operator: str, trip_station_ids: Collection[str]) -> float | None:
    """The share of the feed's stations that trips do not know; None without both."""
    directory = Directory.load(lake, operator)
    if not directory.entries or not len(trip_station_ids):
        return None
    keys = {directory.keys[entry.feed_id] for entry in directory.current()}
    return len(keys - set(trip_station_ids)) / len(keys)


def _read(lake: Lake, operator: str, name: str) -> list[FeedStation]:
    if (stored := lake.read(key := _key(operator, name))) is None:
        return []
    document = orjson.loads(stored)
    if document["format"] != FORMAT:
        raise DockcastError(f"{key} has a newer format. Upgrade Dockcast.")
    return [FeedStation(**entry) for entry in document["stations"]]


def _write(lake: Lake, operator: str, name: str, entries: Iterable[FeedStation]) -> None:
    lake.write(_key(operator, name), orjson.dumps({"format": FORMAT, "stations": list(entries)}))


def _key(operator: str, name: str) -> str:
    return f"supply/{operator}/{name}.json"
