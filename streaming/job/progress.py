"""How far the job has got through its topic."""

from contextlib import closing

from confluent_kafka import Consumer, KafkaException, TopicPartition

from dockcast.errors import DockcastError
from dockcast.home import Home
from dockcast.services.kafka import client_config
from dockcast.services.waiting import wait_until


def consumer_group(home: Home) -> str:
    return f"{home.settings.stream.topic}.job"


def wait_until_processed(home: Home, timeout_s: float = 600) -> None:
    """Return once a checkpoint covers every message that the topic holds now."""
    topic = home.settings.stream.topic
    config = {"group.id": consumer_group(home), "enable.auto.commit": False, "log_level": 0}
    with closing(Consumer(client_config(home) | config)) as consumer:
        try:
            numbers = consumer.list_topics(topic, timeout=60).topics[topic].partitions
            partitions = [TopicPartition(topic, number) for number in numbers]
            offset_ranges = [
                consumer.get_watermark_offsets(each, timeout=60) for each in partitions
            ]

            def caught_up() -> bool:
                # Flink commits its offsets when a checkpoint completes.
                committed = consumer.committed(partitions, timeout=60)
                return all(
                    first == end or done.offset >= end
                    for done, (first, end) in zip(committed, offset_ranges, strict=True)
                )

            failure = f"The supply job is not keeping up. See {home.root / 'logs' / 'flink.log'}."
            wait_until(caught_up, failure, timeout_s)
        except KafkaException as error:
            raise DockcastError(f"Kafka stopped answering: {error.args[0].str()}") from error
