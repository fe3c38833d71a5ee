"""An existing Kafka that asks for TLS and SASL, reached by settings alone."""

import subprocess
import time

import pytest

from dockcast.errors import DockcastError
from dockcast.home import Home
from dockcast.services.broker import broker_command
from dockcast.services.kafka import ensure_topics
from dockcast.services.ports import LOOPBACK, free_port
from dockcast_app.stack.control import borrowed_stack
from feature_repo.store.connection import open_store
from tests.support.docks import send, status, wait_for_bikes
from tests.support.servers import process

pytestmark = pytest.mark.slow


def test_the_producer_and_the_job_sign_in(home, tmp_path, monkeypatch):
    broker, port = Home.open(tmp_path / "broker"), free_port()
    key, certificate = tmp_path / "key.pem", home.root / "authority.pem"
    create = "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=kafka -addext"
    create = [*create.split(), f"subjectAltName=IP:{LOOPBACK}", "-keyout", key, "-out", certificate]
    subprocess.run(create, check=True, capture_output=True)
    key.write_text(key.read_text() + certificate.read_text())
    secured = {
        "listener.security.protocol.map": "BROKER:SASL_SSL,CONTROLLER:PLAINTEXT",
        "sasl.enabled.mechanisms": "PLAIN",
        "sasl.mechanism.inter.broker.protocol": "PLAIN",
        "listener.name.broker.plain.sasl.jaas.config": (
            "org.apache.kafka.common.security.plain.PlainLoginModule required "
            """username=city password='a "b"; c' user_city='a "b"; c';"""
        ),
        "ssl.truststore.type": "PEM",
        "ssl.truststore.location": str(certificate),
        "ssl.keystore.type": "PEM",
        "ssl.keystore.location": str(key),
    }
    command = broker_command(broker, f"{LOOPBACK}:{port}", secured)
    home.settings_file.write_text(
        f'[stream.kafka]\nservers = "{LOOPBACK}:{port}"\ntls = true\n'
        'tls_authority = "authority.pem"\nsasl_mechanism = "PLAIN"'
    )
    with process(command, tmp_path / "kafka.log", port, cwd=broker.folder("kafka")):
        with pytest.raises(DockcastError, match="set DOCKCAST_KAFKA_USERNAME"):
            ensure_topics(home)
        monkeypatch.setenv("DOCKCAST_KAFKA_USERNAME", "city")
        monkeypatch.setenv("DOCKCAST_KAFKA_PASSWORD", 'a "b"; c')
        ensure_topics(home, timeout_s=120)
        with borrowed_stack(home, ["flink"]), open_store(home) as store:
            send(home, "pronto", [(time.time(), [status(bikes=3)])])
            wait_for_bikes(store, "pronto", "1", 3)

        monkeypatch.setenv("DOCKCAST_KAFKA_PASSWORD", "wrong")
        with pytest.raises(DockcastError, match="Invalid username or password"):
            ensure_topics(home, timeout_s=5)
