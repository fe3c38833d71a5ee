"""One operator's HTTP client: who it says it is, where it may go, and who gets its keys."""

import ipaddress
from collections.abc import Mapping
from functools import cache
from urllib.parse import unquote, unquote_plus

import httpx

from streaming.poller.fetching import FeedError

_HEADERS = {"User-Agent": "Dockcast", "Accept": "application/json", "Accept-Encoding": "gzip"}
# A shorter value, such as a language, turns up in other addresses by chance.
_SHORTEST_KEY = 8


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
            request.url = _without_keys(url, origin, keys)

    return httpx.AsyncClient(
        headers=usual, timeout=None, verify=_tls_context(), event_hooks={"request": [prepare]}
    )


def _without_keys(url: httpx.URL, origin: httpx.URL, headers: Mapping[str, str]) -> httpx.URL:
    """A link or a redirect may repeat our query: as it was, renamed, or inside another address."""
    ours = origin.params.multi_items()
    values = [*(value for _, value in ours), origin.password, *headers.values()]
    keys = [value for value in values if len(value) >= _SHORTEST_KEY]
    keys += [f"{mark}{name}={value}" for name, value in ours for mark in "?&"]

    def has_key(parameter: str) -> bool:
        name, _, value = map(unquote_plus, parameter.partition("="))
        readings = (unquote(parameter), value, unquote_plus(value))
        return (name, value) in ours or any(key in text for key in keys for text in readings)

    # The others stay byte for byte, as they may be signed.
    kept = [each for each in url.query.decode().split("&") if not has_key(each)]
    return url.copy_with(query="&".join(kept).encode() or None)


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
