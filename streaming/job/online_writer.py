"""Writing one operator's stations to Feast, under the ids that its trips use."""

import logging
import time
from collections.abc import Iterable, Mapping

import redis
from tenacity import before_sleep_log, retry, retry_if_exception_type, stop_after_delay, wait_fixed

from dockcast.errors import DockcastError
from dockcast.home import Home
from dockcast.mappings.catalog import load_mapping
from dockcast.supply.directory import update_directory
from dockcast.supply.freshness import NOTE_EVERY_S, newest_observation, note_observation
from dockcast.supply.gbfs import BadRecordError, Station
from dockcast.supply.station import StationTrack
from feature_repo.store.online import OnlineView

# Waiting out a Valkey restart is far cheaper than restarting the job.
_retry_through_restart = retry(
    retry=retry_if_exception_type((redis.ConnectionError, redis.TimeoutError)),
    wait=wait_fixed(0.5),
    stop=stop_after_delay(60),
    before_sleep=before_sleep_log(logging.getLogger(__name__), logging.WARNING),
    reraise=True,
)


class OnlineWriter:
    def __init__(self, home: Home, view: OnlineView, operator: str) -> None:
        self._home, self._view, self._operator = home, view, operator
        self._keys = self._update_directory((), ())
        self._newest_noted = min(newest_observation(home.lake, operator) or 0.0, time.time())
        # A restored job replays messages that Feast already has, and must not overwrite newer ones.
        served = _retry_through_restart(view.read)(operator, list(self._keys.values()))
        times = zip(self._keys, served["observed_at"].dt.epoch("s"), strict=True)
        self._served_at = {key: at for key, at in times if at is not None and at <= time.time()}

    def serve(self, tracks: Mapping[str, StationTrack]) -> None:
        if not tracks.keys() <= self._keys.keys():
            self.describe({}, seen=tracks)
        if self._served_at:
            tracks = {
                key: track for key, track in tracks.items() if self._has_caught_up(key, track)
            }
        if not tracks:
            return
        keys = [self._keys[feed_id] for feed_id in tracks]
        rows = [track.features for track in tracks.values()]
        times = [track.observed_at for track in tracks.values()]
        try:
            self._view.write(self._operator, keys, rows, times)
        except redis.RedisError:
            _retry_through_restart(self._view.write)(self._operator, keys, rows, times)
        if (newest := max(times)) >= self._newest_noted + NOTE_EVERY_S:
            note_observation(self._home.lake, self._operator, newest)
            self._newest_noted = newest

    def describe(
        self,
        tracks: Mapping[str, StationTrack],
        described: Iterable[tuple[float, Station]] = (),
        seen: Iterable[str] = (),
    ) -> None:
        """Update the directory, and rewrite any of `tracks` whose station id changes."""
        before = self._keys
        self._keys = self._update_directory(described, seen)
        rekeyed = [key for key in tracks if before.get(key) != self._keys.get(key)]
        for feed_id in rekeyed:
            self._served_at.pop(feed_id, None)
        self.serve({feed_id: tracks[feed_id] for feed_id in rekeyed})

    def _update_directory(
        self, described: Iterable[tuple[float, Station]], seen: Iterable[str]
    ) -> dict[str, str]:
        try:
            mapping = load_mapping(self._home, self._operator)
        except DockcastError as error:
            # One operator's missing or broken mapping must not stop the job for the others.
            raise BadRecordError(str(error)) from error
        return update_directory(self._home.lake, mapping, described, seen).keys

    def _has_caught_up(self, feed_id: str, track: StationTrack) -> bool:
        if track.observed_at < self._served_at.get(feed_id, 0):
            return False
        self._served_at.pop(feed_id, None)
        return True
