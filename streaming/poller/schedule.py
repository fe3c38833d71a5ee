"""Polling every active operator, each on its own clock."""

import asyncio
import logging
import time
from dataclasses import dataclass

from dockcast.environment import with_secrets
from dockcast.errors import DockcastError
from dockcast.home import Home
from dockcast.mappings.catalog import load_mapping
from dockcast.mappings.gbfs import Gbfs
from dockcast.supply.freshness import note_feed_problem
from streaming.poller.client import feed_client
from streaming.poller.feed import Feed, Send
from streaming.poller.fetching import FeedError

# With a request that times out, counts are still back within a minute of an outage's end.
_LONGEST_BACK_OFF_S = 30
_SETTINGS_EVERY_S = 20

_log = logging.getLogger(__name__)


@dataclass(frozen=True, repr=False)
class FeedSource:
    """The discovery URL and the deployment's headers, both with their secrets filled in."""

    url: str
    headers: dict[str, str]
    gbfs: Gbfs


async def poll_active_operators(home: Home, send: Send) -> None:
    """Never returns. Follows changes to the active operators without a restart."""
    polling: dict[str, tuple[FeedSource, asyncio.Task[None]]] = {}
    async with asyncio.TaskGroup() as tasks:
        while True:
            try:
                wanted = await asyncio.to_thread(feed_sources, Home(home.root))
            except DockcastError as error:
                _log.warning("%s", error)
            else:
                for gone in [name for name, (old, _) in polling.items() if wanted.get(name) != old]:
                    polling.pop(gone)[1].cancel()
                for new in wanted.keys() - polling.keys():
                    task = tasks.create_task(poll_operator(home, new, wanted[new], send))
                    polling[new] = wanted[new], task
            await asyncio.sleep(_SETTINGS_EVERY_S)


def feed_sources(home: Home) -> dict[str, FeedSource]:
    """The feed of each operator that the deployment has activated, if it has one."""
    sources = {}
    for operator, settings in home.settings.operators.items():
        if not settings.poll:
            continue
        try:
            gbfs = load_mapping(home, operator).gbfs or Gbfs()
            url = with_secrets(settings.gbfs_url or "", in_url=True) or gbfs.url
            headers = {name: with_secrets(text) for name, text in settings.gbfs_headers.items()}
        except DockcastError as error:
            note_feed_problem(home.lake, operator, str(error))
            continue
        if url:
            sources[operator] = FeedSource(url, headers, gbfs)
    return sources


async def poll_operator(home: Home, operator: str, source: FeedSource, send: Send) -> None:
    stream = home.settings.stream
    pause_s = stream.poll_interval_s
    noted: str | None = ""
    async with feed_client(source.url, source.gbfs.headers, source.headers) as client:
        feed = Feed(operator, source.url, client, send, stream.poll_timeout_s, source.gbfs)
        while True:
            started, problem = time.monotonic(), None
            try:
                await feed.poll()
                pause_s = stream.poll_interval_s
                due = started + pause_s
            except DockcastError as error:
                # The fault is Kafka's and not the feed's, so there is no back-off.
                problem, due = str(error), started + stream.poll_interval_s
            except Exception as error:
                # Whatever one feed sends, the others go on.
                is_expected = isinstance(error, FeedError)
                problem = (
                    str(error)
                    if is_expected
                    else f"the feed cannot be read: {type(error).__name__}"
                )
                due = time.monotonic() + max(pause_s, getattr(error, "retry_after_s", 0))
                pause_s = max(min(pause_s * 2, _LONGEST_BACK_OFF_S), stream.poll_interval_s)
            if problem != noted:
                _log.warning("%s: %s", operator, problem or "the feed is answering")
                await asyncio.to_thread(note_feed_problem, home.lake, operator, problem)
                noted = problem
            await asyncio.sleep(due - time.monotonic())
