"""Receiving and unpacking a body in bounded time and memory."""

import asyncio
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import Protocol

import zstandard
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from dockcast.settings.push import PushSettings
from streaming.push.quota import TokenBucket

MAX_SENT_BYTES = 1_000_000
# zstd cannot be told how much to put out, but this much input yields at most about 8 MB.
SLICE_BYTES = 256


class Decompressor(Protocol):
    @property
    def eof(self) -> bool: ...
    @property
    def unused_data(self) -> bytes: ...
    def decompress(self, data: bytes, /) -> bytes: ...


async def receive(request: Request, settings: PushSettings, meter: TokenBucket) -> bytes:
    too_large = HTTPException(413, f"A batch is at most {MAX_SENT_BYTES} bytes as sent. Split it.")
    if int(request.headers.get("content-length", 0)) > MAX_SENT_BYTES:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(settings.body_timeout_s):
            async for chunk in request.stream():
                body += chunk
                meter.spend(len(chunk))
                if len(body) > MAX_SENT_BYTES:
                    raise too_large
    except TimeoutError:
        reason = f"The body did not arrive within {settings.body_timeout_s:g} s."
        raise HTTPException(408, reason, {"Connection": "close"}) from None
    except ClientDisconnect:
        raise HTTPException(400, "The body was cut short.") from None
    return bytes(body)


def unpack(body: bytes, encoding: str, settings: PushSettings, meter: TokenBucket) -> bytes:
    """What is unpacked is metered even if the batch is then refused: the work was done."""
    text = bytearray()
    try:
        for piece in _pieces(body, encoding.lower()):
            text += piece
            if len(text) > settings.most_unpacked_bytes:
                raise HTTPException(
                    413, f"A batch unpacks to at most {settings.most_unpacked_bytes} bytes."
                )
    except (zlib.error, zstandard.ZstdError, EOFError) as error:
        raise HTTPException(400, f"The body is not whole, valid {encoding}: {error}") from None
    finally:
        meter.spend(max(0, len(text) - len(body)))
    return bytes(text)


def _pieces(body: bytes, encoding: str) -> Iterator[bytes]:
    if encoding == "identity":
        return iter([body])
    if encoding == "gzip":
        return _frames(body, partial(zlib.decompressobj, wbits=zlib.MAX_WBITS | 16))
    if encoding == "zstd":
        return _frames(body, zstandard.ZstdDecompressor().decompressobj)
    raise HTTPException(400, "Content-Encoding must be gzip or zstd, or left out.")


def _frames(body: bytes, new_decompressor: Callable[[], Decompressor]) -> Iterator[bytes]:
    position = 0
    while position < len(body):
        decompressor = new_decompressor()
        while not decompressor.eof:
            if not (piece := body[position : position + SLICE_BYTES]):
                raise EOFError("it ends early")
            yield decompressor.decompress(piece)
            position += len(piece) - len(decompressor.unused_data)
