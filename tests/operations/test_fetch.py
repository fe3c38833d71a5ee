import json
from http.server import BaseHTTPRequestHandler
from types import SimpleNamespace
from urllib.parse import parse_qs, unquote, urlsplit

import pytest

from tests.support.cli import dockcast
from tests.support.servers import http_server
from tests.support.town import write_mapping


@pytest.fixture
def site():
    """Serves `files`, and lists them one to a page as a bucket does."""
    site = SimpleNamespace(files={}, sent=[], cut_short=0)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            key = unquote(url.path[1:])
            if not key:
                return self.answer(200, self.listing(parse_qs(url.query).get("marker", [""])[0]))
            if key not in site.files:
                return self.answer(404)
            if self.headers["If-None-Match"] == f'"{hash(site.files[key])}"':
                return self.answer(304)
            site.sent.append(key)
            site.cut_short -= 1
            return self.answer(200, site.files[key], missing=int(site.cut_short >= 0))

        def listing(self, after):
            keys = sorted(key for key in site.files if key > after)
            return (
                '<R xmlns="http://s3.amazonaws.com/doc/2006-03-01/">'
                f"<IsTruncated>{str(len(keys) > 1).lower()}</IsTruncated>"
                f"<Contents><Key>{keys[0]}</Key></Contents></R>"
            ).encode()

        def answer(self, status, body=b"", missing=0):
            self.send_response(status)
            self.send_header("Content-Length", len(body) + missing)
            self.send_header("ETag", f'"{hash(body)}"')
            self.end_headers()
            self.wfile.write(body)

    with http_server(Handler) as address:
        site.url = f"http://{address}"
        yield site


def fetch(home, expect=0):
    arguments = "fetch town --from 2024-05-20 --to 2024-07-02 --json".split()  # noqa: SIM905
    done = dockcast(home, *arguments, expect=expect)
    return {file["name"]: file["outcome"] for file in json.loads(done.stdout)["files"]}


def inbox(home):
    return {path.name: path.read_bytes() for path in home.folder("inbox", "town").iterdir()}


def test_a_pattern_is_retried_and_only_changes_are_downloaded_again(home, site):
    write_mapping(home, download={"url_patterns": [f"{site.url}/{{YYYY}}/{{MM}}.csv"]})
    site.files, site.cut_short = {"2024/05.csv": b"may", "2024/06.csv": b"june"}, 1
    assert list(fetch(home).values()) == ["downloaded", "downloaded", "not published"]
    site.files["2024/06.csv"], site.sent = b"all of june", []
    assert list(fetch(home).values()) == ["unchanged", "downloaded", "not published"]
    assert site.sent == ["2024/06.csv"]
    assert inbox(home) == {"2024-05_05.csv": b"may", "2024-06_06.csv": b"all of june"}


def test_a_bucket_is_listed_page_by_page(home, site):
    write_mapping(home, download={"bucket_url": site.url, "key_pattern": "town"})
    names = ["202404-town.zip", "202406-other.zip", "deep/202406-town.zip", "index.html"]
    site.files = dict.fromkeys(names, b"zip")
    assert fetch(home) == {"202406-town.zip": "downloaded"}
    assert inbox(home) == {"202406-town.zip": b"zip"}


def test_an_operator_with_no_address_gets_one_message(home):
    write_mapping(home)
    done = dockcast(home, "fetch", "town", "--from", "2024-05-20", expect=1)
    assert "No download address is known for town" in done.stderr
