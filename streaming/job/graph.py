"""The job's shape: Kafka, keyed by operator, into Feast, with dead letters back to Kafka."""

from pathlib import Path

from pyflink.common import Configuration, Types, WatermarkStrategy
from pyflink.common.serialization import ByteArraySchema, SimpleStringSchema
from pyflink.datastream import StreamExecutionEnvironment
from pyflink.datastream.connectors import DeliveryGuarantee
from pyflink.datastream.connectors.kafka import (
    KafkaOffsetResetStrategy,
    KafkaOffsetsInitializer,
    KafkaRecordSerializationSchema,
    KafkaSink,
    KafkaSource,
)

from dockcast.home import Home
from dockcast.services.java import jars
from dockcast.services.kafka import client_config, ensure_topics
from dockcast.supply.messages import operator_of
from streaming.job.function import SupplyFunction
from streaming.job.progress import consumer_group

# The connector carries its own renamed copy of the Kafka client.
_SECURITY = "org.apache.flink.kafka.shaded.org.apache.kafka.common.security"


def build_job(
    home: Home, options: dict[str, str], function: SupplyFunction
) -> StreamExecutionEnvironment:
    stream = home.settings.stream
    configuration = Configuration()
    for key, value in (_job_options(home) | options | stream.flink.options).items():
        configuration.set_string(key, value)
    env = StreamExecutionEnvironment.get_execution_environment(configuration)
    env.add_jars(*(jar.as_uri() for jar in jars("flink")))
    ensure_topics(home, timeout_s=120)

    source = (
        KafkaSource.builder()
        .set_topics(stream.topic)
        .set_group_id(consumer_group(home))
        # Used only without a checkpoint.
        .set_starting_offsets(
            KafkaOffsetsInitializer.committed_offsets(KafkaOffsetResetStrategy.EARLIEST)
        )
        # Bytes, as the string schema fails the job on a message without a value.
        .set_value_only_deserializer(ByteArraySchema())
    )
    dead_letters = (
        KafkaSink.builder()
        .set_delivery_guarantee(DeliveryGuarantee.AT_LEAST_ONCE)
        .set_record_serializer(
            KafkaRecordSerializationSchema.builder()
            .set_topic(stream.dead_letter_topic)
            .set_value_serialization_schema(SimpleStringSchema())
            .build()
        )
    )
    for key, value in _java_client_properties(home).items():
        source.set_property(key, value)
        dead_letters.set_property(key, value)

    # No watermarks: a quiet partition would stall them, and each station keeps its own time.
    messages = env.from_source(source.build(), WatermarkStrategy.no_watermarks(), "supply messages")
    (
        messages.uid("messages")
        .key_by(operator_of, key_type=Types.STRING())
        .process(function, output_type=Types.STRING())
        .uid("supply")
        .name("station_supply")
        .sink_to(dead_letters.build())
        .uid("dead-letters")
        .name("dead letters")
    )
    return env


def _job_options(home: Home) -> dict[str, str]:
    flink = home.settings.stream.flink
    return {
        "parallelism.default": str(flink.parallelism),
        # Fixed, as a savepoint cannot be restored under another.
        "pipeline.max-parallelism": "128",
        "execution.checkpointing.interval": f"{int(flink.checkpoint_interval_s * 1000)} ms",
        "execution.checkpointing.externalized-checkpoint-retention": "RETAIN_ON_CANCELLATION",
        "execution.checkpointing.tolerable-failed-checkpoints": "3",
        "restart-strategy.type": "exponential-delay",
        "restart-strategy.exponential-delay.max-backoff": "15 s",
        # Each of the two Python steps holds a message back for up to this many milliseconds.
        "python.fn-execution.bundle.time": "200",
        "python.fn-execution.bundle.size": "1000",
        "python.metric.enabled": "false",
    }


def _java_client_properties(home: Home) -> dict[str, str]:
    config = client_config(home)
    shared = ("bootstrap.servers", "security.protocol", "sasl.mechanism")
    properties = {key: config[key] for key in shared if key in config}
    properties["enable.metrics.push"] = "false"
    if authority := config.get("ssl.ca.location"):
        # By content, as task managers do not share this machine's files.
        properties["ssl.truststore.type"] = "PEM"
        properties["ssl.truststore.certificates"] = Path(authority).read_text()
    if mechanism := config.get("sasl.mechanism"):
        module = "plain.PlainLoginModule" if mechanism == "PLAIN" else "scram.ScramLoginModule"
        username, password = (
            config[key].replace("\\", "\\\\").replace('"', '\\"')
            for key in ("sasl.username", "sasl.password")
        )
        properties["sasl.jaas.config"] = (
            f'{_SECURITY}.{module} required username="{username}" password="{password}";'
        )
    return properties
