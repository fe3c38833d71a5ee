"""One operator's allowance of batches, lines, bytes and open uploads."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from dockcast.settings.push import PushSettings
from streaming.push.answers import try_later

# With less than this share of its lines or bytes left, an operator is under pressure.
RESERVE = 0.25


class TokenBucket:
    """A token bucket that can go into debt, as a batch's size is known only once it is read."""

    def __init__(self, per_s: float, burst_s: float, clock: Callable[[], float]) -> None:
        self._per_s = per_s
        self.size = max(1, per_s * burst_s)
        self._clock = clock
        self._full_at = clock()

    def spend(self, amount: float) -> None:
        self._full_at = max(self._full_at, self._clock()) + amount / self._per_s

    def wait_s(self, amount: float) -> float:
        """How long until it holds `amount`."""
        return max(0, self._full_at - self._clock() - (self.size - amount) / self._per_s)


class Quota:
    def __init__(self, settings: PushSettings, clock: Callable[[], float] = time.monotonic) -> None:
        self.batches = TokenBucket(settings.batches_per_s, settings.burst_s, clock)
        self.lines = TokenBucket(settings.lines_per_s, settings.burst_s, clock)
        self.bytes = TokenBucket(settings.bytes_per_s, settings.burst_s, clock)
        self._free_uploads = settings.uploads_at_once
        self._largest_batch = settings.most_unpacked_bytes

    @contextmanager
    def upload(self) -> Iterator[None]:
        """Admit one batch, or refuse it at no cost to the quota."""
        self._refuse_for(max(each.wait_s(1) for each in (self.batches, self.lines, self.bytes)))
        if not self._free_uploads:
            raise try_later(429, "This operator has too many uploads open.", 1)
        self.batches.spend(1)
        self._free_uploads -= 1
        try:
            yield
        finally:
            self._free_uploads += 1

    def check_debt(self) -> None:
        """Uploads admitted together may overdraw the quota by one batch, not by one each."""
        if self.bytes.wait_s(-self._largest_batch):
            self._refuse_for(self.bytes.wait_s(1))

    def pressure_s(self) -> float:
        """How long until there is quota to spare for low-priority lines."""
        return max(bucket.wait_s(bucket.size * RESERVE) for bucket in (self.lines, self.bytes))

    def _refuse_for(self, wait_s: float) -> None:
        if wait_s:
            raise try_later(429, "This operator is over its quota.", wait_s)
