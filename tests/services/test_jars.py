import hashlib
from functools import partialmethod
from http.server import SimpleHTTPRequestHandler

import pytest

from dockcast.errors import DockcastError
from dockcast.services.java import fetch_jar
from tests.support.servers import http_server

DIGEST = hashlib.sha256(b"classes").hexdigest()


@pytest.fixture
def target(tmp_path, monkeypatch):
    folder = tmp_path / "mirror" / "org" / "tool" / "1.0"
    folder.mkdir(parents=True)
    (folder / "tool-1.0.jar").write_bytes(b"classes")

    class Mirror(SimpleHTTPRequestHandler):
        __init__ = partialmethod(SimpleHTTPRequestHandler.__init__, directory=tmp_path / "mirror")

    with http_server(Mirror) as host:
        monkeypatch.setenv("DOCKCAST_MAVEN_MIRROR", f"http://{host}/")
        yield tmp_path / "tool.jar"


def test_a_jar_with_its_pinned_digest_is_kept(target):
    fetch_jar("org:tool:1.0", DIGEST, target)
    assert target.read_bytes() == b"classes"


@pytest.mark.parametrize(
    ("coordinate", "digest", "problem"),
    [("org:tool:1.0", "0" * 64, "wrong SHA-256"), ("org:tool:2.0", DIGEST, "Cannot fetch")],
)
def test_any_other_is_refused(target, coordinate, digest, problem):
    with pytest.raises(DockcastError, match=problem):
        fetch_jar(coordinate, digest, target)
    assert not target.exists()
