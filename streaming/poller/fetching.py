"""Fetching one GBFS file: conditionally, within a time and a size."""

import asyncio
import codecs
import hashlib
import ipaddress
import time
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any

import httpx
import orjson

from dockcast.conditional_get import conditional_headers

MAX_FILE_BYTES = 50_000_000
_MAX_RETRY_AFTER_S = 86_400


class FeedError(Exception):
    """A poll failed. The text never holds a URL, which may carry a key."""

    def __init__(self, problem: str, retry_after_s: float = 0) -> None:
        super().__init__(problem)
        self.retry_after_s = retry_after_s


def feed_client(discovery_url: str) -> httpx.AsyncClient:
    """A client for one operator. It refuses a feed's links and redirects to private hosts."""

    async def refuse_private_hosts(request: httpx.Request) -> None:
        if request.url.host != httpx.URL(discovery_url).host and _is_private(request.url.host):
            raise FeedError(f"the feed points at {request.url.host}, which is not a public host")

    return httpx.AsyncClient(
        headers={"User-Agent": "Dockcast", "Accept": "application/json"},
        follow_redirects=True,
        timeout=None,
        verify=_tls_context(),
        event_hooks={"request": [refuse_private_hosts]},
    )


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
                client.stream("GET", self.url, headers=self._conditions) as response,
            ):
                if response.status_code == httpx.codes.NOT_MODIFIED:
                    return None
                if not response.is_success:
                    problem = f"{self.name} answered HTTP {response.status_code}"
                    raise FeedError(problem, _retry_after_s(response))
                body = bytearray()
                async for chunk in response.aiter_bytes():
                    body += chunk
                    if len(body) > MAX_FILE_BYTES:
                        raise FeedError(f"{self.name} is over {MAX_FILE_BYTES // 10**6} MB")
        except TimeoutError as error:
            raise FeedError(f"{self.name} did not answer within {timeout_s:g} s") from error
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            cause = str(error) or type(error).__name__
            raise FeedError(f"{self.name} cannot be fetched: {cause}") from error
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


def _retry_after_s(response: httpx.Response) -> float:
    text = response.headers.get("Retry-After", "")
    try:
        wait_s = (
            int(text) if text.isdecimal() else parsedate_to_datetime(text).timestamp() - time.time()
        )
    except ValueError:
        return 0
    return min(wait_s, _MAX_RETRY_AFTER_S)


def _is_private(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host.rstrip(".")


# Loading the system's CA certificates is slow, so all operators share them.
_tls_context = cache(httpx.create_ssl_context)
