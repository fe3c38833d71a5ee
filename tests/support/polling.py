"""Polls local GBFS servers, and gives them odd answers."""

import asyncio
from contextlib import suppress

from dockcast.supply.messages import decode_message
from streaming.poller import schedule
from streaming.poller.client import feed_client
from streaming.poller.feed import Feed
from streaming.poller.schedule import feed_sources, poll_operator


def poll(url, times=1, timeout_s=30, gbfs=None):
    sent = []

    async def send(_, messages):
        sent.extend(map(decode_message, messages))

    async def run():
        async with feed_client(url) as client:
            feed = Feed("city", url, client, send, timeout_s, gbfs)
            for _ in range(times):
                await feed.poll()

    asyncio.run(run())
    return sent


def answer(code, **headers):
    def respond(handler):
        handler.send_response(code)
        for name, value in headers.items():
            handler.send_header(name.replace("_", "-"), value)
        handler.end_headers()

    return respond


def encoded(content, encoding, code=200, **headers):
    def respond(handler):
        answer(code, Content_Encoding=encoding, **headers)(handler)
        with suppress(OSError):
            handler.wfile.write(content)

    return respond


def run_operator(home, monkeypatch, operator, polls):
    """The pauses that the poller takes, without waiting them out."""
    pauses = []

    async def pause(seconds):
        pauses.append(seconds)
        if len(pauses) == polls:
            raise asyncio.CancelledError

    async def send(*_):
        pass

    monkeypatch.setattr(schedule.asyncio, "sleep", pause)
    with suppress(asyncio.CancelledError):
        asyncio.run(poll_operator(home, operator, feed_sources(home)[operator], send))
    return pauses
