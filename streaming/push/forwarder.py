"""Forwards batches to Kafka, and applies back-pressure when it is slow."""

import asyncio
import logging
import math
import time

from dockcast.settings.push import PushSettings
from streaming.producer import SendError, SupplyProducer
from streaming.push.answers import try_later

log = logging.getLogger(__name__)

RETRY_S = 2
# An acknowledgement slower than this, or a failure, counts as pressure for a while.
SLOW_ACK_S = 1
PRESSURE_S = 10


class Forwarder:
    def __init__(self, producer: SupplyProducer, settings: PushSettings) -> None:
        self._producer = producer
        self._max_backlog_bytes = settings.most_backlog_bytes
        self.backlog_bytes = 0
        self._failed_at = self._slow_at = -math.inf

    def pressure_s(self) -> float:
        """How long senders should hold back their low-priority lines; 0 if not at all."""
        if self.backlog_bytes > self._max_backlog_bytes / 2:
            return PRESSURE_S
        return max(0, self._slow_at + PRESSURE_S - time.monotonic())

    async def send(self, operator: str, messages: list[bytes]) -> None:
        """Return only once Kafka has acknowledged every message."""
        started = time.monotonic()
        # Right after a failure, senders need not wait out the time-out to hear the same.
        if started < self._failed_at + RETRY_S or self.backlog_bytes > self._max_backlog_bytes:
            raise try_later(503, "Kafka cannot take the batch. Send it again.", RETRY_S)
        size = sum(map(len, messages))
        self.backlog_bytes += size
        try:
            await asyncio.wrap_future(self._producer.send(operator, messages))
        except SendError as error:
            if time.monotonic() > self._failed_at + RETRY_S:
                log.error("%s", error)
            self._failed_at = time.monotonic()
            raise try_later(503, "Kafka did not take the batch. Send it again.", RETRY_S) from error
        finally:
            self.backlog_bytes -= size
            if (now := time.monotonic()) > started + SLOW_ACK_S:
                self._slow_at = now
