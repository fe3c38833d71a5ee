"""Reaching Kafka: the home's own broker, or the cluster that the settings name."""

import os
from typing import Any

from confluent_kafka import KafkaError, KafkaException
from confluent_kafka.admin import AdminClient, NewTopic  # type: ignore[attr-defined]

from dockcast.errors import DockcastError
from dockcast.home import Home
from dockcast.services.ports import LOOPBACK, remembered_port

_DAY_MS = 86_400_000


def bootstrap_servers(home: Home) -> str:
    if servers := home.settings.stream.kafka.servers:
        return servers
    if port := remembered_port(home, "kafka"):
        return f"{LOOPBACK}:{port}"
    raise DockcastError("This home's Kafka has never run. Start it with `dockcast up`.")


def client_config(home: Home) -> dict[str, Any]:
    """How any confluent-kafka client connects."""
    kafka = home.settings.stream.kafka
    config: dict[str, Any] = {
        "bootstrap.servers": bootstrap_servers(home),
        "reconnect.backoff.max.ms": 1000,
        "enable.metrics.push": False,
    }
    if not kafka.servers:
        return config
    transport = "SSL" if kafka.tls else "PLAINTEXT"
    config["security.protocol"] = f"SASL_{transport}" if kafka.sasl_mechanism else transport
    if kafka.tls_authority:
        config["ssl.ca.location"] = str(home.root / kafka.tls_authority)
    if kafka.sasl_mechanism:
        config["sasl.mechanism"] = kafka.sasl_mechanism
        for part in ("username", "password"):
            variable = f"DOCKCAST_KAFKA_{part.upper()}"
            if not os.environ.get(variable):
                raise DockcastError(f"stream.kafka.sasl_mechanism is set, so set {variable} too.")
            config[f"sasl.{part}"] = os.environ[variable]
    return config


def ensure_topics(home: Home, timeout_s: float = 30) -> None:
    """Create the supply topic and its dead-letter topic, unless they exist."""
    stream = home.settings.stream
    # With the broker's clock, a message's timestamp is its time of receipt.
    common = {"message.timestamp.type": "LogAppendTime", "segment.ms": str(_DAY_MS // 4)}
    wanted = [
        NewTopic(stream.topic, stream.kafka.partitions, config=common | _retention(days=2)),
        NewTopic(stream.dead_letter_topic, 1, config=common | _retention(days=14)),
    ]
    errors: list[KafkaError] = []
    config = client_config(home)
    config.update(log_level=0, error_cb=errors.append)
    try:
        admin = AdminClient(config)
    except KafkaException as error:
        raise DockcastError(f"Fix [stream.kafka]: {error.args[0].str()}") from error
    try:
        existing = admin.list_topics(timeout=timeout_s).topics
        if missing := [topic for topic in wanted if topic.topic not in existing]:
            for created in admin.create_topics(missing, request_timeout=timeout_s).values():
                fault = created.exception()
                if fault and fault.args[0].code() != KafkaError.TOPIC_ALREADY_EXISTS:
                    raise fault
    except KafkaException as error:
        admin.poll(0)
        cause = errors[0] if errors else error.args[0]
        raise DockcastError(
            f"Kafka at {bootstrap_servers(home)} is not usable: {cause.str()}. "
            "Check [stream.kafka], or the broker's log."
        ) from error


def _retention(days: int) -> dict[str, str]:
    return {"retention.ms": str(days * _DAY_MS)}
