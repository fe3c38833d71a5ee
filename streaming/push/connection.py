"""Limits that hold before a request reaches the application, or after it has been refused.

Uvicorn has no setting for how long headers may take, so its private protocol class is extended and
pyproject.toml pins its version.
"""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

# Everything in a request but its body: the request line, headers and chunk sizes.
MAX_FRAMING_BYTES = 256_000


def bounded_protocol(request_timeout_s: float) -> type[HttpToolsProtocol]:
    class BoundedProtocol(HttpToolsProtocol):
        """Uvicorn alone waits for headers for ever, and keeps any amount of them."""

        _cutoff: asyncio.TimerHandle | None = None
        _framing_bytes = 0

        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            self._start_clock()

        def connection_lost(self, exc: Exception | None) -> None:
            self._stop_clock()
            super().connection_lost(exc)

        def data_received(self, data: bytes) -> None:
            self._start_clock()
            self._framing_bytes += len(data)
            super().data_received(data)
            if self._framing_bytes > MAX_FRAMING_BYTES:
                self.transport.abort()

        def on_message_begin(self) -> None:
            self._stop_clock()
            self._start_clock()
            super().on_message_begin()

        def on_body(self, body: bytes) -> None:
            self._framing_bytes -= len(body)
            super().on_body(body)

        def on_message_complete(self) -> None:
            self._framing_bytes = 0
            # After an early refusal, no other timer would close an idle connection.
            if not self.cycle.response_complete:
                self._stop_clock()
            super().on_message_complete()

        def _start_clock(self) -> None:
            self._cutoff = self._cutoff or self.loop.call_later(
                request_timeout_s, self.transport.abort
            )

        def _stop_clock(self) -> None:
            if self._cutoff:
                self._cutoff.cancel()
                self._cutoff = None

    return BoundedProtocol
