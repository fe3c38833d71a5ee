import json

import pytest

from dockcast.errors import DockcastError
from streaming.push.tokens import KEY, read_tokens
from tests.support.cli import dockcast


def test_tokens_are_created_listed_and_revoked_and_never_stored(home):
    secret = dockcast(home, "token", "create", "pogoh", "--label", "[red]depot").stdout.strip()
    other = json.loads(dockcast(home, "token", "create", "divvy", "--json").stdout)
    dockcast(home, "token", "revoke", other["id"])

    listed = dockcast(home, "token", "list", "--json").stdout
    assert [(t["operator"], t["label"], bool(t["revoked_at"])) for t in json.loads(listed)] == [
        ("pogoh", "[red]depot", False),
        ("divvy", "", True),
    ]
    stored = b"".join(path.read_bytes() for path in home.root.rglob("*") if path.is_file())
    for token in (secret, other["token"]):
        assert token not in listed
        assert token[-30:].encode() not in stored
    assert secret not in dockcast(home, "token", "revoke", secret, expect=1).stderr


def test_a_token_needs_a_known_operator(home):
    dockcast(home, "token", "create", "nowhere", expect=2)
    assert read_tokens(home.lake) == []


def test_a_newer_format_is_refused(home):
    home.lake.write(KEY, b'{"format_version": 2}')
    with pytest.raises(DockcastError, match="newer Dockcast"):
        read_tokens(home.lake)
