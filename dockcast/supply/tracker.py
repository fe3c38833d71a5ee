"""One operator's stations, kept in time order whatever order their messages come in."""

import pickle
from collections.abc import Callable
from dataclasses import fields
from operator import attrgetter

from dockcast.errors import DockcastError
from dockcast.supply.columns import FEATURES
from dockcast.supply.gbfs import BadRecordError, Station
from dockcast.supply.silence import silent_after_s
from dockcast.supply.station import Features, Slot, StationTrack

STATE_FORMAT = 2
MAX_STATIONS = 50_000
# Past the limit, room is made for many ids at once, so that each costs little.
KEPT_STATIONS = 45_000
# A station that the feed has left out for this long is retired.
RETIRED_AFTER_S = 7 * 86_400
# A repeat from further back is dropped anyway, as its timestamps are too old.
_REMEMBERED_MESSAGES = 2_000
# Two future timestamps this close together come from one fast clock, so their order is trusted.
_SAME_CLOCK_S = 300
_MAX_UNSAVED_SLOTS = 100_000

_as_tuple = attrgetter(*(field.name for field in fields(StationTrack)))


class SupplyTracker:
    def __init__(self) -> None:
        # By the feed's own station id.
        self.tracks: dict[str, StationTrack] = {}
        self.newest = 0.0
        self._ended: list[tuple[str, Slot]] = []
        self._unsaved: set[str] = set()
        self._seen: dict[bytes, None] = {}
        self._dropped: set[str] = set()

    def is_repeat(self, digest: bytes) -> bool:
        """Whether this very message was seen lately.

        Timestamps cannot reveal a repeat when two are equal, or one lay in the future.
        """
        if digest in self._seen:
            return True
        self._seen[digest] = None
        if len(self._seen) > _REMEMBERED_MESSAGES:
            del self._seen[next(iter(self._seen))]
        return False

    def observe(
        self,
        stations: list[Station],
        last_updated: float | None,
        received_at: float,
        is_described: Callable[[str], bool] = lambda _: False,
    ) -> dict[str, StationTrack]:
        """Apply normalised `station_status` entries. Returns the stations that were updated."""
        tracks, updated = self.tracks, {}
        if len(tracks) + len(stations) > MAX_STATIONS:
            self._make_room({status["station_id"] for status in stations}, is_described)
        default = last_updated or received_at
        silence_s = silent_after_s(stations, min(default, received_at))
        for status in stations:
            feed_id = status["station_id"]
            stated = status.get("last_updated", default)
            at = min(stated, received_at)
            track = tracks.get(feed_id)
            if track is None:
                track = tracks[feed_id] = StationTrack(at)
            elif at < track.observed_at or at < stated < track.stated_at < stated + _SAME_CLOCK_S:
                continue
            track.stated_at = stated
            for slot in track.observe(at, received_at - at, status, silence_s):
                self._ended.append((feed_id, slot))
            updated[feed_id] = track
            if at > self.newest:
                self.newest = at
        self._unsaved.update(updated)
        return updated

    def take_expired(self) -> set[str]:
        """Forget retired stations. Returns them, and those dropped to make room."""
        since = self.newest - RETIRED_AFTER_S
        self._drop([key for key, track in self.tracks.items() if track.observed_at < since])
        expired, self._dropped = self._dropped - self.tracks.keys(), set()
        return expired

    @property
    def should_save(self) -> bool:
        """Whether so much history is waiting, as after a backlog, that memory calls for a save."""
        return len(self._ended) > _MAX_UNSAVED_SLOTS

    def take_history(self) -> list[tuple[str, Slot]]:
        """The slots that changed since the last call, unfinished ones too."""
        slots = self._ended + [(key, self.tracks[key].open_slot()) for key in self._unsaved]
        self._ended, self._unsaved = [], set()
        return slots

    def dump(self) -> bytes:
        """Built-in types only, so that renaming a class cannot strand a savepoint."""
        tracks = {feed_id: _as_tuple(track) for feed_id, track in self.tracks.items()}
        return pickle.dumps(
            (STATE_FORMAT, tracks, self.newest, self._ended, self._unsaved, self._seen)
        )

    @classmethod
    def restore(cls, dumped: bytes) -> "SupplyTracker":
        state_format, *state = pickle.loads(dumped)
        if state_format > STATE_FORMAT:
            raise DockcastError(f"The checkpoint has format {state_format}. Upgrade Dockcast.")
        tracker = cls()
        tracks, tracker.newest, tracker._ended, tracker._unsaved, tracker._seen = state
        tracker.tracks = {feed_id: StationTrack(*values) for feed_id, values in tracks.items()}
        if state_format == 1:
            for track in tracker.tracks.values():
                track.features = _padded(track.features)
            for index, (key, slot) in enumerate(tracker._ended):
                start, known_s, empty_s, full_s, closed_s, features = slot
                tracker._ended[index] = (
                    key,
                    (start, known_s, empty_s, full_s, closed_s, _padded(features)),
                )
        return tracker

    def _make_room(self, arriving: set[str], is_described: Callable[[str], bool]) -> None:
        tracks = self.tracks
        if len(arriving) > MAX_STATIONS:
            raise BadRecordError(f"a message may have at most {MAX_STATIONS:,} stations")
        if (total := len(tracks) + sum(key not in tracks for key in arriving)) > MAX_STATIONS:
            others = [key for key in tracks if key not in arriving]
            others.sort(key=lambda key: (is_described(key), tracks[key].claim_to_stay))
            self._drop(others[: total - KEPT_STATIONS])

    def _drop(self, feed_ids: list[str]) -> None:
        for feed_id in feed_ids:
            track = self.tracks.pop(feed_id)
            if feed_id in self._unsaved:
                self._unsaved.remove(feed_id)
                self._ended.append((feed_id, track.open_slot()))
        self._dropped.update(feed_ids)


def _padded(features: Features) -> Features:
    return features + (None,) * (len(FEATURES) - len(features))
