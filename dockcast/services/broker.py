"""The home's own one-node Apache Kafka."""

import base64
import os
import subprocess
import uuid
from collections.abc import Mapping

from dockcast.errors import DockcastError
from dockcast.home import Home
from dockcast.services.java import LEAN_JVM, LOG_WARNINGS, jars, java_home
from dockcast.services.ports import LOOPBACK, claim_port


def broker_command(
    home: Home, address: str, overrides: Mapping[str, str] | None = None
) -> list[str]:
    """Configure the broker, format its storage on first use, and return how to run it."""
    folder = home.folder("kafka")
    controller = f"{LOOPBACK}:{claim_port(home, 'kafka-controller')}"
    properties = {
        "process.roles": "broker,controller",
        "node.id": "1",
        "controller.quorum.voters": f"1@{controller}",
        "controller.listener.names": "CONTROLLER",
        "listeners": f"BROKER://{address},CONTROLLER://{controller}",
        "listener.security.protocol.map": "BROKER:PLAINTEXT,CONTROLLER:PLAINTEXT",
        "inter.broker.listener.name": "BROKER",
        # Relative to the working folder, as a properties file would mangle some paths.
        "log.dirs": "data",
        "auto.create.topics.enable": "false",
        "offsets.topic.replication.factor": "1",
        "offsets.topic.num.partitions": "1",
        "group.initial.rebalance.delay.ms": "0",
        "num.network.threads": "1",
        "num.io.threads": "2",
        "background.threads": "2",
        "log.cleaner.dedupe.buffer.size": "4000000",
        # A broker that was killed may register again only once its old session has run out.
        "broker.heartbeat.interval.ms": "500",
        "broker.session.timeout.ms": "5000",
        "controller.quorum.election.timeout.ms": "200",
        **(overrides or {}),
    }
    (folder / "server.properties").write_text("".join(f"{k}={v}\n" for k, v in properties.items()))
    (folder / "log4j2.properties").write_text(LOG_WARNINGS)
    java = [
        str(java_home() / "bin" / "java"),
        *LEAN_JVM,
        "-Xmx384m",
        "-XX:+ExitOnOutOfMemoryError",
        "-Djava.net.preferIPv4Stack=true",
        "-Dlog4j2.configurationFile=log4j2.properties",
        *("-cp", os.pathsep.join(map(str, jars("kafka")))),
    ]
    if not (folder / "data" / "meta.properties").exists():
        cluster_id = base64.urlsafe_b64encode(uuid.uuid4().bytes).decode().rstrip("=")
        tool = ["kafka.tools.StorageTool", "format", f"--cluster-id={cluster_id}"]
        formatted = subprocess.run(
            [*java, *tool, "--config=server.properties"], cwd=folder, capture_output=True, text=True
        )
        if formatted.returncode:
            raise DockcastError(f"Kafka's storage cannot be set up: {formatted.stderr.strip()}")
    return [*java, "kafka.Kafka", "server.properties"]
