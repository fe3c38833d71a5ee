"""Asking an HTTP server for a file only if it has changed."""

from collections.abc import Mapping

_REQUEST_HEADER_FOR = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}


def conditional_headers(response_headers: Mapping[str, str]) -> dict[str, str]:
    """The headers that make the next GET answer 304 while the file stays as in this response."""
    return {
        condition: response_headers[validator]
        for validator, condition in _REQUEST_HEADER_FOR.items()
        if validator in response_headers
    }
