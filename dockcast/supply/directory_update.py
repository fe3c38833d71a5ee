"""Bringing a whole directory up to date with the feed, the mapping and the trips."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from dockcast.lake.store import Lake
from dockcast.mappings.model import Mapping
from dockcast.supply.directory import UNMATCHED_PREFIX, Directory, FeedStation
from dockcast.supply.gbfs import Station
from dockcast.supply.matching import Stations, match_stations
from dockcast.supply.station import StationTrack
from dockcast.supply.tracker import KEPT_STATIONS, MAX_STATIONS


def directory_lock(operator: str) -> str:
    return f"supply-stations-{operator}"


def declared_entry(mapping: Mapping, at: float, station: Station) -> FeedStation:
    """An entry under the id that the mapping reads from it."""
    feed_id = station["station_id"]
    station_id = mapping.trip_station_id(station) or UNMATCHED_PREFIX + feed_id
    is_foreign = mapping.gbfs is not None and not mapping.gbfs.includes(station)
    return FeedStation(feed_id, station_id, station, at, is_foreign)


def update_directory(
    lake: Lake,
    mapping: Mapping,
    described: Iterable[tuple[float, Station]] = (),
    seen: Iterable[str] = (),
    trips: Stations | None = None,
    expired: Collection[str] = (),
    tracks: dict[str, StationTrack] | None = None,
) -> Directory:
    """Add timed `station_information` entries, and ids seen only in `station_status`.

    The latest description of a station wins, so order and repeats do not matter. An `expired` id
    is removed unless it was described or has trips, as its entry is what names its history.
    """
    trips = trips or {}
    news = [*((0.0, {"station_id": key}) for key in seen), *described]
    with lake.lock(directory_lock(mapping.operator)):
        before = Directory.load(lake, mapping.operator)
        stored = [(old.described_at, old.information) for old in before.everything()]
        declared = Directory(declared_entry(mapping, *each) for each in stored + news)
        entries = [
            entry
            for entry in [*_matched(declared, before, trips), *declared.foreign.values()]
            if entry.feed_id not in expired or entry.described_at or entry.station_id in trips
        ]
        if len(entries) > MAX_STATIONS:
            entries = _most_needed(entries, trips, {s["station_id"] for _, s in news}, tracks or {})
        after = Directory(entries)
        if after.entries != before.entries or news:
            after.save(lake, mapping.operator)
    return after


def _most_needed(
    entries: list[FeedStation], trips: Stations, new: set[str], tracks: dict[str, StationTrack]
) -> list[FeedStation]:
    def need(entry: FeedStation) -> tuple[bool, bool, bool, tuple[bool, float]]:
        track = tracks.get(entry.feed_id)
        claim = track.claim_to_stay if track else (False, entry.described_at)
        return entry.station_id in trips, entry.feed_id in new, entry.described_at > 0, claim

    return sorted(entries, key=need)[-KEPT_STATIONS:]


def _matched(declared: Directory, before: Directory, trips: Stations) -> list[FeedStation]:
    own, current = declared.entries, declared.current()
    found = match_stations(
        {entry.feed_id: entry.information for entry in current},
        {entry.feed_id: entry.station_id for entry in current},
        trips,
    )
    # A retired station's history stays with the trips that it was matched to.
    for key in own.keys() - {entry.feed_id for entry in current}:
        if key in before.entries and before.entries[key].station_id in trips:
            found[key] = before.entries[key].station_id
    return [
        replace(entry, station_id=found[key] or UNMATCHED_PREFIX + key) if key in found else entry
        for key, entry in own.items()
    ]
