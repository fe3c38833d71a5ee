"""Polling every active operator, each on its own clock."""

import asyncio
import logging
import time

from dockcast.errors import DockcastError
from dockcast.home import Home
from dockcast.mappings.catalog import load_mapping
from dockcast.supply.freshness import note_feed_problem
from streaming.poller.feed import Feed, Send
from streaming.poller.fetching import FeedError, feed_client

_LONGEST_BACK_OFF_S = 300
_SETTINGS_EVERY_S = 20

_log = logging.getLogger(__name__)


async def poll_active_operators(home: Home, send: Send) -> None:
    """Never returns. Follows changes to the active operators without a restart."""
    polling: dict[tuple[str, str], asyncio.Task[None]] = {}
    async with asyncio.TaskGroup() as tasks:
        while True:
            try:
                wanted = (await asyncio.to_thread(feed_urls, Home(home.root))).items()
            except DockcastError as error:
                _log.warning("%s", error)
            else:
                for gone in polling.keys() - wanted:
                    polling.pop(gone).cancel()
                for new in wanted - polling.keys():
                    polling[new] = tasks.create_task(poll_operator(home, *new, send))
            await asyncio.sleep(_SETTINGS_EVERY_S)


def feed_urls(home: Home) -> dict[str, str]:
    """The discovery URL of each operator that the deployment has activated, if it has a feed."""
    urls = {}
    for operator, settings in home.settings.operators.items():
        if not settings.poll:
            continue
        try:
            gbfs = load_mapping(home, operator).gbfs
        except DockcastError as error:
            note_feed_problem(home.lake, operator, str(error))
            continue
        if url := settings.gbfs_url or (gbfs and gbfs.url):
            urls[operator] = url
    return urls


async def poll_operator(home: Home, operator: str, url: str, send: Send) -> None:
    stream = home.settings.stream
    pause_s = stream.poll_interval_s
    noted: str | None = ""
    async with feed_client(url) as client:
        feed = Feed(operator, url, client, send, stream.poll_timeout_s)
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
                problem = str(error) if is_expected else f"the feed cannot be read: {error!r}"
                due = time.monotonic() + max(pause_s, getattr(error, "retry_after_s", 0))
                pause_s = max(min(pause_s * 2, _LONGEST_BACK_OFF_S), stream.poll_interval_s)
            if problem != noted:
                _log.warning("%s: %s", operator, problem or "the feed is answering")
                await asyncio.to_thread(note_feed_problem, home.lake, operator, problem)
                noted = problem
            await asyncio.sleep(due - time.monotonic())
