"""One operator's HTTP client: who it says it is, where it may go, and who gets its keys."""

import ipaddress
from collections.abc import Mapping
from functools import cache

import httpx

from streaming.poller.fetching import FeedError

_HEADERS = {"User-Agent": "Dockcast", "Accept": "application/json", "Accept-Encoding": "gzip"}


def feed_client(
    discovery_url: str,
    public_headers: Mapping[str, str] | None = None,
    private_headers: Mapping[str, str] | None = None,
) -> httpx.AsyncClient:
    """It refuses a feed's links and redirects to private hosts.

    `private_headers`, and the query and password of `discovery_url`, go to that URL's server alone.
    """
    keys = {name: value.strip() for name, value in (private_headers or {}).items()}
    usual = httpx.Headers(_HEADERS)
    usual.update(public_headers)

    async def prepare(request: httpx.Request) -> None:
        origin, url = httpx.URL(discovery_url), request.url
        if url.host != origin.host and _is_private(url.host):
            raise FeedError(f"the feed points at {url.host}, which is not a public host")
        if _is_same_server(origin, url):
            request.headers.update(keys)
            if origin.userinfo:
                next(httpx.BasicAuth(origin.username, origin.password).auth_flow(request))
            if missing := {k: v for k, v in origin.params.items() if k not in url.params}:
                request.url = url.copy_merge_params(missing)
        else:
            # A redirect inherits the headers of the request before it.
            for name in keys:
                request.headers.pop(name, None)
            request.headers.update(usual)

    return httpx.AsyncClient(
        headers=usual, timeout=None, verify=_tls_context(), event_hooks={"request": [prepare]}
    )


def _is_same_server(origin: httpx.URL, url: httpx.URL) -> bool:
    # From http to https is safe. The other way would send keys in the clear.
    return (url.host, url.port) == (origin.host, origin.port) and (
        url.scheme in (origin.scheme, "https")
    )


def _is_private(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host.rstrip(".")


# Loading the system's CA certificates is slow, so all operators share them.
_tls_context = cache(httpx.create_ssl_context)
