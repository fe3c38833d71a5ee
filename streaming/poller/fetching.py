"""Fetching one GBFS file: conditionally, within a time and a size."""

import asyncio
import codecs
import hashlib
from contextlib import aclosing
from dataclasses import dataclass
from typing import Any

import httpx
import orjson

from dockcast.conditional_get import conditional_headers
from dockcast.retry_after import retry_after_s
from streaming.unpacking import BROKEN_PACKING, DECOMPRESSORS, forgivingly_unpacked

MAX_FILE_BYTES = 50_000_000
# Parsed, a value as short as `{}` takes about 70 bytes.
_MAX_JSON_VALUES = 2_000_000
# A server and the proxy before it may each pack an answer.
_MAX_PACKINGS = 2
_MAX_REDIRECTS = 10


class FeedError(Exception):
    """A poll failed. The text never holds a URL, which may carry a key."""

    def __init__(self, problem: str, retry_after_s: float = 0) -> None:
        super().__init__(problem)
        self.retry_after_s = retry_after_s


@dataclass
class FeedFile:
    name: str
    url: str
    _conditions: dict[str, str] | None = None
    _digest: bytes = b""

    async def fetch(self, client: httpx.AsyncClient, timeout_s: float) -> Any:
        """The parsed file, or None if it is the same as last time."""
        try:
            # One deadline for the whole answer, so that a trickle cannot hold it open.
            async with (
                asyncio.timeout(timeout_s),
                aclosing(await self._follow_redirects(client)) as response,
            ):
                if response.status_code == httpx.codes.NOT_MODIFIED:
                    return None
                if not response.is_success:
                    problem = f"{self.name} answered HTTP {response.status_code}"
                    if response.status_code in (httpx.codes.UNAUTHORIZED, httpx.codes.FORBIDDEN):
                        problem += ". If the feed needs a key, check the operator's gbfs_headers"
                    raise FeedError(problem, retry_after_s(response.headers))
                # As sent, because httpx would unpack it with no limit.
                sent = bytearray()
                async for chunk in response.aiter_raw():
                    self._append(sent, chunk)
        except TimeoutError as error:
            raise FeedError(f"{self.name} did not answer within {timeout_s:g} s") from error
        except httpx.UnsupportedProtocol:
            raise FeedError(f"the address of {self.name} must start with http(s)://") from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            # Other errors can quote a header or a URL, and so a key.
            cause = isinstance(error, httpx.NetworkError) and str(error)
            problem = f"{self.name} cannot be fetched: {cause or type(error).__name__}"
            raise FeedError(problem) from None
        encodings = response.headers.get_list("Content-Encoding", split_commas=True)
        body = await asyncio.to_thread(self._unpack, bytes(sent), encodings)
        if (digest := hashlib.sha256(body).digest()) == self._digest:
            return None
        try:
            parsed = orjson.loads(body.removeprefix(codecs.BOM_UTF8))
        except orjson.JSONDecodeError as error:
            raise FeedError(f"{self.name} is not JSON: {error}") from error
        self._digest = digest
        self._conditions = conditional_headers(response.headers)
        # A file that is just `null` must not pass for an unchanged one.
        return {} if parsed is None else parsed

    async def _follow_redirects(self, client: httpx.AsyncClient) -> httpx.Response:
        """Unlike httpx, this never reads the body of a redirect."""
        request = client.build_request("GET", self.url, headers=self._conditions)
        for _ in range(_MAX_REDIRECTS):
            response = await client.send(request, stream=True)
            if not response.next_request:
                return response
            await response.aclose()
            request = response.next_request
        raise FeedError(f"{self.name} redirects more than {_MAX_REDIRECTS} times")

    def _unpack(self, body: bytes, encodings: list[str]) -> bytes:
        packings = [name for each in encodings if (name := each.lower()) in DECOMPRESSORS]
        if len(packings) > _MAX_PACKINGS:
            raise FeedError(f"{self.name} is packed {len(packings)} times over")
        for packing in reversed(packings):
            unpacked = bytearray()
            try:
                for piece in forgivingly_unpacked(body, packing):
                    self._append(unpacked, piece)
            except BROKEN_PACKING as error:
                raise FeedError(f"{self.name} is not valid {packing}: {error}") from error
            body = bytes(unpacked)
        if sum(map(body.count, (b",", b"[", b"{"))) > _MAX_JSON_VALUES:
            raise FeedError(f"{self.name} has over {_MAX_JSON_VALUES:,} values")
        return body

    def _append(self, body: bytearray, piece: bytes) -> None:
        body += piece
        if len(body) > MAX_FILE_BYTES:
            raise FeedError(f"{self.name} is over {MAX_FILE_BYTES // 10**6} MB")
