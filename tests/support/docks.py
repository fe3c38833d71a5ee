"""Dock feeds to test with: a GBFS server, and ways to send messages and read what is served."""

import gzip
import hashlib
import json
from contextlib import contextmanager
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler
from types import SimpleNamespace

import psutil

from dockcast.services.waiting import wait_until
from dockcast.supply.columns import FEATURES
from dockcast.supply.messages import encode_messages
from dockcast_app.stack.state import stack_state
from streaming.producer import SupplyProducer
from tests.support.servers import http_server


def status(station_id="1", bikes=5, docks=5, **more):
    counts = {"num_bikes_available": bikes, "num_docks_available": docks}
    return {"station_id": station_id, **counts, "is_renting": True, "is_returning": True} | more


def gbfs_file(stations, last_updated=1_700_000_000):
    return json.dumps({"last_updated": last_updated, "ttl": 3600, "data": {"stations": stations}})


def write_recording(folder, information, polls):
    """What `dockcast replay` takes. `polls` are pairs of a time and its stations."""
    (folder / "station_status").mkdir(parents=True)
    (folder / "station_information.json").write_text(gbfs_file(information))
    for at, stations in polls:
        content = gzip.compress(gbfs_file(stations, at).encode())
        (folder / "station_status" / f"{at}.json.gz").write_bytes(content)
    return folder


@contextmanager
def gbfs_server(**files):
    """Serves `files` by name, with a discovery file that lists them. A function answers itself."""
    feed = SimpleNamespace(files=files, requests=[], asked=[], url=None)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            name = self.path.partition("?")[0].strip("/")
            feed.asked.append((self.path, self.headers))
            listed = [{"name": each, "url": f"http://{host}/{each}"} for each in feed.files]
            listing = json.dumps({"data": {"en": {"feeds": listed}}})
            content = ({"gbfs": listing} | feed.files).get(name)
            if callable(content):
                feed.requests.append((name, None))
                content(self)
                return
            body = content.encode() if isinstance(content, str) else content or b""
            etag = hashlib.sha256(body).hexdigest()
            code = 304 if self.headers["If-None-Match"] == etag else 200 if content else 404
            feed.requests.append((name, code))
            self.send_response(code)
            self.send_header("ETag", etag)
            self.end_headers()
            self.wfile.write(body if code == 200 else b"")

    with http_server(Handler) as host:
        feed.url = f"http://{host}/gbfs"
        yield feed


def send(home, operator, polls, table="station_status"):
    with SupplyProducer(home, timeout_s=180) as producer:
        for at, stations in polls:
            producer.send(operator, encode_messages(operator, table, stations, at)).result()


def changing_polls(count, stations=30):
    """A poll every three minutes up to a minute ago, with stations running empty and full."""
    last = int(datetime.now(UTC).timestamp()) - 60
    return [
        (
            last - 180 * (count - 1 - poll),
            [status(str(n), (n * poll) % 7, 6 - (n * poll) % 7) for n in range(stations)],
        )
        for poll in range(count)
    ]


def served(store, operator, station_ids=("1",)):
    """`station_supply` through Feast's own client."""
    found = store.get_online_features(
        [f"station_supply:{name}" for name in FEATURES],
        [{"operator": operator, "station_id": each} for each in station_ids],
    ).to_dict()
    return {name: found[name] for name in FEATURES}


def served_whenever_sent(store, operator, station_ids):
    """Without `late_after_s`, which allows for how old the counts were when they arrived."""
    found = served(store, operator, station_ids)
    return {name: found[name] for name in found if name != "late_after_s"}


def wait_for_bikes(store, operator, station_id, bikes):
    wait_until(
        lambda: served(store, operator, [station_id])["bikes_available"] == [bikes],
        f"{operator} {station_id} never had {bikes} bikes",
        timeout_s=120,
    )


def process_tree(home, name=None):
    roots = [psutil.Process(each.pid) for each in stack_state(home) if name in (None, each.name)]
    return [member for root in roots for member in (root, *root.children(recursive=True))]


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
