import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler
from types import SimpleNamespace

from tests.support.servers import http_server


@contextmanager
def alert_receiver():
    """A webhook for Apprise. Set `.status` to make it fail."""
    receiver = SimpleNamespace(alerts=[], status=200)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            alert = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            if receiver.status == 200:
                receiver.alerts.append((alert["title"], alert["message"]))
            self.send_response(receiver.status)
            self.end_headers()

    with http_server(Handler) as address:
        receiver.url = f"json://{address}/"
        yield receiver
