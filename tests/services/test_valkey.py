import os
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import redis
from feast.infra.online_stores.redis import RedisOnlineStore

from dockcast.errors import DockcastError
from dockcast.home import Home
from dockcast.services.valkey import Valkey, local_valkey_pid, running_valkey, wait_for_valkey_exit

HOLD = """
import sys
from dockcast.home import Home
from dockcast.services.valkey import running_valkey
with running_valkey(Home.open()):
    print("inside", flush=True)
    sys.stdin.read()
"""


def another_user():
    process = subprocess.Popen(
        [sys.executable, "-c", HOLD], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )
    assert process.stdout.readline() == b"inside\n"
    return process


def test_data_and_port_outlive_the_server(home):
    with running_valkey(home) as first:
        with running_valkey(home) as nested:
            nested.client.set("key", "kept")
        assert first.client.ping()
    assert local_valkey_pid(home) is None
    with running_valkey(home) as second:
        assert (second.port, second.client.get("key")) == (first.port, b"kept")


def test_it_asks_for_a_password(home):
    with running_valkey(home) as valkey, pytest.raises(redis.AuthenticationError):
        redis.Redis(valkey.host, valkey.port).ping()


def test_a_taken_port_is_replaced(home):
    with running_valkey(home) as first:
        pass
    with socket.create_server((first.host, first.port)), running_valkey(home) as second:
        assert second.port != first.port
        assert second.client.ping()


def test_overlapping_users_lose_no_write(home):
    def count(_):
        with running_valkey(home) as valkey:
            return valkey.client.incr("visits")

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(count, range(12))) == list(range(1, 13))
    assert local_valkey_pid(home) is None


@pytest.mark.slow
def test_the_last_user_stops_it(home):
    with running_valkey(home) as valkey:
        other = another_user()
    assert valkey.client.ping()
    other.communicate()
    assert local_valkey_pid(home) is None


@pytest.mark.slow
def test_a_killed_user_wedges_nothing(home):
    other = another_user()
    other.kill()
    other.communicate()
    with running_valkey(home) as valkey:
        assert valkey.client.ping()
    assert local_valkey_pid(home) is None


def test_a_killed_server_is_started_again_with_its_data(home):
    with running_valkey(home) as valkey:
        valkey.client.set("key", "kept")
        os.kill(local_valkey_pid(home), signal.SIGKILL)
        wait_for_valkey_exit(home)
        with running_valkey(home) as again:
            assert again.client.get("key") == b"kept"


def test_settings_can_name_an_existing_server(home, tmp_path, monkeypatch):
    with running_valkey(home) as existing:
        other = Home.open(tmp_path / "other")
        other.settings_file.write_text(f'[storage]\nvalkey = "{existing.host}:{existing.port}"')
        with pytest.raises(DockcastError, match="DOCKCAST_VALKEY_PASSWORD"), running_valkey(other):
            pass
        monkeypatch.setenv("DOCKCAST_VALKEY_PASSWORD", existing.password)
        with running_valkey(other) as valkey:
            assert valkey == existing
            assert local_valkey_pid(other) is None


@pytest.mark.parametrize("password", ["123", 'a,b="c', None])
def test_feast_reads_any_password_back(password):
    text = Valkey("localhost", 1, password).connection_string
    assert RedisOnlineStore._parse_connection_string(text)[1]["password"] == password
