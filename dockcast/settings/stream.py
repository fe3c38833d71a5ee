"""The `[stream]` table: Kafka, Flink and the poller."""

from typing import Annotated, Literal

from pydantic import Field

from dockcast.settings.section import Section, spelled

_Topic = Annotated[str, spelled("[A-Za-z0-9_.-]+", "only letters, digits and the signs _.-")]


class KafkaSettings(Section):
    # `host:port,...` of an existing cluster, in place of the home's own broker.
    servers: str | None = None
    tls: bool = False
    # A PEM file with the authority that signed the brokers' certificates, if the system lacks it.
    tls_authority: str | None = None
    # With DOCKCAST_KAFKA_USERNAME and DOCKCAST_KAFKA_PASSWORD.
    sasl_mechanism: Literal["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"] | None = None
    # Used only when a topic has to be created.
    partitions: int = Field(8, ge=1)


class FlinkSettings(Section):
    # `host:port` of an existing cluster's REST endpoint, in place of a Flink inside the stack.
    cluster: Annotated[str, spelled("[A-Za-z0-9_.-]+:[0-9]+", "host:port")] | None = None
    parallelism: int = Field(1, ge=1)
    # Where a cluster keeps checkpoints and savepoints: a URI that all of its machines can reach.
    state_uri: str | None = None
    # The Python that has Dockcast installed on the task managers. Default: the one submitting.
    python: str | None = None
    checkpoint_interval_s: float = Field(5, ge=0.5)
    # The heap of the Flink inside the stack.
    heap_mb: int = Field(768, ge=256)
    # Any further Flink options.
    options: dict[str, str] = Field(default_factory=dict)


class StreamSettings(Section):
    topic: _Topic = "dockcast.supply"
    dead_letter_topic: _Topic = "dockcast.supply.dead"
    poll_interval_s: float = Field(20, gt=0)
    poll_timeout_s: float = Field(10, gt=0)
    # How often the job adds to the offline history.
    history_interval_s: float = Field(300, gt=0)
    kafka: KafkaSettings = KafkaSettings()
    flink: FlinkSettings = FlinkSettings()
