"""Receiving and unpacking a body in bounded time and memory."""

import asyncio
from collections.abc import Iterator

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from dockcast.settings.push import PushSettings
from streaming.push.quota import TokenBucket
from streaming.unpacking import BROKEN_PACKING, unpacked_pieces

MAX_SENT_BYTES = 1_000_000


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
    except BROKEN_PACKING as error:
        raise HTTPException(400, f"The body is not whole, valid {encoding}: {error}") from None
    finally:
        meter.spend(max(0, len(text) - len(body)))
    return bytes(text)


def _pieces(body: bytes, encoding: str) -> Iterator[bytes]:
    if encoding == "identity":
        return iter([body])
    if encoding in ("gzip", "zstd"):
        return unpacked_pieces(body, encoding)
    raise HTTPException(400, "Content-Encoding must be gzip or zstd, or left out.")
