import hashlib
import os
import time
from concurrent.futures import ThreadPoolExecutor

import psycopg2
import pytest
from botocore.exceptions import ClientError

from dockcast.errors import DockcastError
from dockcast.home import Home
from dockcast.lake.cache import trim_cache
from tests.support.cluster import bucket_client, moto

DIGEST = hashlib.blake2b(b"sent", digest_size=32).hexdigest()


def add(lake, key, content, **options):
    with lake.scratch() as scratch:
        (scratch / "file").write_bytes(content)
        lake.add(key, scratch / "file", **options)


@pytest.fixture
def lakes(cluster, tmp_path):
    return [cluster.machine(tmp_path / name, tmp_path.name).lake for name in ("one", "other")]


def test_one_machine_reads_what_another_added(lakes):
    one, other = lakes
    add(one, "raw/a b+ą.csv", b"sent", retained=True)
    assert other.path("raw/a b+ą.csv").read_bytes() == b"sent"
    assert other.audit("raw/a b+ą.csv", DIGEST) is None
    one.write("raw/a b+ą.csv", b"forged")
    assert other.audit("raw/a b+ą.csv", DIGEST) == "has been changed"
    one.delete(["raw/a b+ą.csv"])
    assert other.audit("raw/a b+ą.csv", DIGEST) == "is missing"


def test_a_listing_goes_past_one_page(lakes):
    keys = [f"many/{n:04}" for n in range(1005)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda key: lakes[0].write(key, b""), keys))
    assert lakes[1].list("many") == keys
    assert lakes[1].list("many", after="many/1002") == keys[-2:]


def test_a_lock_keeps_other_machines_out_and_a_lost_one_stops_the_write(cluster, lakes):
    one, other = lakes
    with one.lock("oslo"):
        assert (other.is_locked("oslo"), other.is_locked("bergen")) == (True, False)
        with psycopg2.connect(cluster.environment["DOCKCAST_POSTGRES_URL"]) as admin:
            admin.cursor().execute(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_locks"
                " WHERE locktype = 'advisory' AND pid <> pg_backend_pid()"
            )
        assert not other.is_locked("oslo")
        with pytest.raises(DockcastError, match="lock in Postgres was lost"):
            one.write("manifests/oslo.json", b"{}")
    assert other.read("manifests/oslo.json") is None


def test_retained_objects_are_under_object_lock(cluster, tmp_path):
    with moto(tmp_path) as endpoint:
        s3 = bucket_client(endpoint, "kept", ObjectLockEnabledForBucket=True)
        home = Home.open(tmp_path / "home")
        home.settings_file.write_text(
            f'[storage]\nlake = "s3://kept"\ns3_endpoint = "{endpoint}"\nretention_days = 2192\n'
        )
        add(home.lake, "raw/kept", b"sent", retained=True)
        add(home.lake, "raw/loose", b"sent")
        assert home.lake.audit("raw/kept", DIGEST) is None
        assert home.lake.audit("raw/loose", DIGEST) == "is not under Object Lock for 2192 days"
        version = s3.head_object(Bucket="kept", Key="raw/kept")["VersionId"]
        with pytest.raises(ClientError, match="AccessDenied"):
            s3.delete_object(Bucket="kept", Key="raw/kept", VersionId=version)


def test_the_cache_drops_what_was_used_longest_ago(tmp_path):
    for name, hours_ago in {"old": 9, "older": 10, "recent": 2, "in use": 0}.items():
        (tmp_path / name).write_bytes(b"x" * 10)
        os.utime(tmp_path / name, (time.time() - hours_ago * 3600,) * 2)
    trim_cache(tmp_path, most_bytes=25)
    assert {path.name for path in tmp_path.iterdir()} == {".trimmed", "recent", "in use"}
