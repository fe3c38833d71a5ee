"""The push API as a process, in front of a real broker."""

import gzip
import itertools
import os
import signal
import socket
import ssl
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import httpx
import pytest
import zstandard
from confluent_kafka import OFFSET_BEGINNING, Consumer, TopicPartition
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from playwright.sync_api import expect

from dockcast.home import Home
from dockcast.services.kafka import bootstrap_servers, client_config
from dockcast.services.ports import LOOPBACK
from dockcast.services.waiting import wait_until
from dockcast.supply.messages import decode_message
from dockcast_app.stack.control import borrowed_stack
from dockcast_app.stack.state import stack_state
from streaming.push.tokens import create_token
from tests.support.browser import browser, page  # noqa: F401
from tests.support.cli import dockcast
from tests.support.pushing import information, ndjson, push, sender, status
from tests.support.servers import running_server

pytestmark = pytest.mark.slow

DAY = timedelta(days=1)


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    home = Home.open(tmp_path_factory.mktemp("home"))
    home.settings_file.write_text("[push]\nbody_timeout_s = 2\ndelivery_timeout_s = 2\n")
    with borrowed_stack(home, ["kafka"]):
        yield home


@pytest.fixture(scope="module")
def server(stack):
    with running_server(stack, "streaming.push") as running:
        yield running


@pytest.fixture
def neighbour(stack, home):
    """Another home on the same broker, with its own `[push]` settings."""

    def configure(push):
        kafka = f'[stream.kafka]\nservers = "{bootstrap_servers(stack)}"\n'
        home.settings_file.write_text(f"{kafka}[push]\n{push}")
        return home

    return configure


def in_topic(home, operator):
    consumer = Consumer(client_config(home) | {"group.id": "test", "enable.partition.eof": True})
    topic = home.settings.stream.topic
    unread = set(consumer.list_topics(topic, 120).topics[topic].partitions)
    consumer.assign([TopicPartition(topic, number, OFFSET_BEGINNING) for number in unread])
    messages = []
    while unread:
        record = consumer.poll(120)
        if record.error():
            unread.discard(record.partition())
        elif record.key() == operator.encode():
            messages.append(decode_message(record.value()))
    consumer.close()
    assert {message.operator for message in messages} <= {operator}
    return messages


def ids_in_topic(home, operator):
    return {each["station_id"] for message in in_topic(home, operator) for each in message.stations}


@pytest.mark.parametrize(
    ("encoding", "pack"),
    [("identity", bytes), ("gzip", gzip.compress), ("zstd", zstandard.compress)],
)
def test_a_batch_is_in_kafka_by_the_time_of_its_202(stack, server, encoding, pack):
    lines = [*map(status, range(500)), {"table": "trips"}, information("1")]
    client = sender(stack, server.url, encoding)
    answer = push(client, pack(ndjson(*lines)), **{"Content-Encoding": encoding})
    assert answer.status_code == 202
    receipt = answer.json()
    # On a busy machine, Kafka may be slow enough for information to be shed.
    shed = sum(table["lines"] for table in receipt.pop("throttled"))
    assert receipt == {
        "batchId": "b-1",
        "accepted": 501 - shed,
        "rejects": [{"line": 501, "reason": "table must be station_status or station_information"}],
    }
    last = in_topic(stack, encoding)[-1]
    assert (last.table, len(last.stations)) == ("station_status", 500)


def test_the_token_alone_decides_the_operator(stack, server):
    client = sender(stack, server.url, "own", params={"operator": "other"})
    assert push(client, ndjson(status("1", operator="other"))).status_code == 202
    assert ids_in_topic(stack, "own") == {"1"}
    assert in_topic(stack, "other") == []


def test_no_valid_token_no_entry_and_no_token_in_the_log(stack, server):
    client = sender(stack, server.url, "revoked")
    secret = client.headers["Authorization"].split()[1]
    assert push(client, ndjson(status("before"))).status_code == 202
    for wrong in ("", "Bearer", f"Basic {secret}", f"Bearer {secret}x"):
        assert push(client, ndjson(status("wrong")), Authorization=wrong).status_code == 401
    dockcast(stack, "token", "revoke", secret.split("_")[1])
    client.params = {"token": secret}
    assert push(client, ndjson(status("after"))).status_code == 401
    assert ids_in_topic(stack, "revoked") == {"before"}
    assert secret not in server.log.read_text() + client.get("/metrics").text


def test_malformed_and_oversized_batches_are_refused_whole(stack, server):
    client = sender(stack, server.url, "careless")
    good, packed = ndjson(status("1")), {"Content-Encoding": "gzip"}
    refused = [
        (400, good, {"X-Batch-Id": ""}),
        (400, good, {"Content-Encoding": "br"}),
        (400, gzip.compress(good), {}),
        (400, gzip.compress(good)[:-4], packed),
        (413, good.ljust(1_000_001), {}),
        (413, iter([good.ljust(600_000)] * 2), {}),
        (413, gzip.compress(good.ljust(8_000_001)), packed),
    ]
    for expected, body, headers in refused:
        assert push(client, body, **headers).status_code == expected
    assert in_topic(stack, "careless") == []
    assert push(client, good.ljust(1_000_000)).status_code == 202
    assert 'batches_total{operator="careless",status="413"} 3' in client.get("/metrics").text


def test_slow_and_cut_off_requests_are_dropped(stack, server):
    _, secret = create_token(stack.lake, "slow")
    head = (
        f"POST /v1/batches HTTP/1.1\r\nHost: {LOOPBACK}\r\nAuthorization: Bearer {secret}\r\n"
        "X-Batch-Id: 1\r\nContent-Length: 9999\r\n"
    ).encode()
    part = head + b"\r\n" + ndjson(status("1"))

    def answer_to(request):
        with socket.create_connection((LOOPBACK, server.port), timeout=120) as connection:
            try:
                connection.sendall(request)
                return connection.makefile("rb").read()[:12]
            except ConnectionError:
                return b""

    with socket.create_connection((LOOPBACK, server.port)) as hung_up:
        hung_up.sendall(part)
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(answer_to, [part, head, b"", head + b"Long: " + b"x" * 1_000_000])
    assert list(answers) == [b"HTTP/1.1 408", b"", b"", b""]
    assert in_topic(stack, "slow") == []
    assert "Traceback" not in server.log.read_text()


def test_an_operator_near_its_quota_loses_information_first_and_troubles_no_other(neighbour):
    home = neighbour("lines_per_s = 0.01\nburst_s = 10000\ndelivery_timeout_s = 60")
    with running_server(home, "streaming.push") as server:
        busy, quiet = (sender(home, server.url, name) for name in ("busy", "quiet"))
        assert push(busy, ndjson(*map(status, range(90)))).json()["accepted"] == 90
        receipt = push(busy, ndjson(information("i"), *map(status, range(20)))).json()
        (throttled,) = receipt["throttled"]
        assert (receipt["accepted"], throttled["table"]) == (20, "station_information")
        assert throttled["retryAfterS"] > 1000
        # A second token shares the operator's quota.
        over = push(sender(home, server.url, "busy"), ndjson(status("late")))
        assert over.status_code == 429
        assert int(over.headers["Retry-After"]) > 1000
        assert push(quiet, ndjson(status("1"))).status_code == 202
    assert ids_in_topic(home, "busy") == set(map(str, range(90)))


def test_tls_can_require_a_client_certificate(neighbour):
    home = neighbour('tls_certificate = "server.pem"\ntls_client_ca = "client.pem"')
    write_certificate(home.root / "server.pem")
    write_certificate(home.root / "client.pem")
    with running_server(home, "streaming.push") as server:
        url = server.url.replace("http", "https")
        anonymous, known = (
            ssl.create_default_context(cafile=home.root / "server.pem") for _ in "ab"
        )
        known.load_cert_chain(home.root / "client.pem")
        with pytest.raises(httpx.TransportError):
            push(sender(home, url, "tls", verify=anonymous), ndjson(status("anonymous")))
        assert push(sender(home, url, "tls", verify=known), ndjson(status("1"))).status_code == 202
    assert ids_in_topic(home, "tls") == {"1"}


def write_certificate(path):
    """Self-signed, with its key in the same file."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string(f"CN={path.stem}")
    now = datetime.now(UTC)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - DAY, now + DAY)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address(LOOPBACK))]), False)
        .sign(key, hashes.SHA256())
    )
    path.write_bytes(
        certificate.public_bytes(Encoding.PEM)
        + key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    )


def test_every_202_survives_a_killed_broker(stack, server):
    answers, acknowledged = Counter(), []
    numbers, stop = itertools.count(), threading.Event()

    def send():
        client = sender(stack, server.url, "steady")
        while not stop.wait(0.1):
            number = next(numbers)
            ids = [f"{number}-{line}" for line in range(20)]
            answer = client.post("/v1/batches", content=ndjson(*map(status, ids)))
            answers[answer.status_code] += 1
            if answer.status_code == 202:
                acknowledged.extend(ids)
            else:
                assert int(answer.headers["Retry-After"]) >= 1

    with ThreadPoolExecutor(4) as pool:
        senders = [pool.submit(send) for _ in range(4)]
        try:
            wait_until(lambda: answers[202] > 30, "no load")
            os.kill(next(p.pid for p in stack_state(stack) if p.name == "kafka"), signal.SIGKILL)
            wait_until(lambda: answers[503], "no 503 while the broker was down")
            before = answers[202]
            wait_until(lambda: answers[202] > before + 30, "no 202 after the restart")
        finally:
            stop.set()
    for each in senders:
        each.result()
    assert set(answers) == {202, 503}
    assert set(acknowledged) <= ids_in_topic(stack, "steady")
    assert httpx.get(f"{server.url}/healthz", timeout=120).status_code == 200


def test_the_api_page_needs_no_internet(page, server):  # noqa: F811
    page.goto(f"{server.url}/docs")
    expect(page.locator(".opblock-summary-path")).to_contain_text(["/batches"])
    assert page.outside == []
