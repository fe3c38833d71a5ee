"""Compressed answers are read, within a limit."""

import gzip
import tracemalloc
import zlib

import pytest

from streaming.poller.fetching import FeedError
from tests.support.docks import gbfs_file, gbfs_server, status
from tests.support.polling import encoded, poll


def packed(content, times, code=200, **headers):
    for _ in range(times):
        content = gzip.compress(content, 1)
    return encoded(content, ", ".join(["gzip"] * times), code, **headers)


@pytest.mark.parametrize("times", [1, 2])
def test_a_packed_answer_is_read(times):
    with gbfs_server(station_status=packed(gbfs_file([status()]).encode(), times)) as feed:
        assert poll(feed.url)[0].stations == [status()]


@pytest.mark.parametrize(
    ("encoding", "pack"),
    [
        ("gzip", lambda text: gzip.compress(text) + b"\n"),
        ("gzip", lambda text: gzip.compress(text) + bytes(600)),
        ("gzip", lambda text: gzip.compress(text)[:-8]),
        ("gzip", lambda text: gzip.compress(text[:9]) + gzip.compress(text[9:]) + b"\r\n"),
        ("deflate", zlib.compress),
        ("deflate", lambda text: zlib.compress(text, wbits=-15) + b"\n"),
    ],
)
def test_a_loosely_packed_answer_is_read_but_not_half_of_one(encoding, pack):
    body = pack(gbfs_file([status()]).encode())
    with gbfs_server(station_status=encoded(body, encoding)) as feed:
        assert poll(feed.url)[0].stations == [status()]
        feed.files["station_status"] = encoded(body[:50], encoding)
        with pytest.raises(FeedError, match="is not JSON"):
            poll(feed.url)


@pytest.mark.parametrize(
    ("piece", "millions", "options", "problem"),
    [
        (b" ", 200, {"times": 2}, "is over 50 MB"),
        (b" ", 200, {"times": 2, "code": 302, "Location": "/missing"}, "HTTP 404"),
        (b"{},", 10, {"times": 1}, "has over 2,000,000 values"),
        (b" ", 1, {"times": 3}, "packed 3 times"),
    ],
)
def test_a_small_answer_cannot_take_much_memory(piece, millions, options, problem):
    with gbfs_server(station_status=packed(piece * millions * 10**6, **options)) as feed:
        tracemalloc.start()
        with pytest.raises(FeedError, match=problem):
            poll(feed.url)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    assert peak < 100_000_000
