"""Sending supply messages to Kafka, for the poller, the push API and replay."""

import threading
from collections.abc import Sequence
from concurrent.futures import Future
from typing import Self

from confluent_kafka import KafkaError, KafkaException, Message, Producer

from dockcast.errors import DockcastError
from dockcast.home import Home
from dockcast.services.kafka import bootstrap_servers, client_config


class SendError(DockcastError):
    """Kafka did not acknowledge a message. It may have it anyway; a repeat is harmless."""


class SupplyProducer:
    """Safe to share between threads. A message fails after `timeout_s` without an answer."""

    def __init__(self, home: Home, timeout_s: float = 30) -> None:
        self._topic = home.settings.stream.topic
        self._servers = bootstrap_servers(home)
        self._timeout_s = timeout_s
        self._producer = Producer(
            client_config(home)
            | {
                # The job drops repeated messages, so retries only have to keep their order.
                "acks": "all",
                "max.in.flight": 1,
                "message.timeout.ms": int(timeout_s * 1000),
                "linger.ms": 2,
                "compression.type": "lz4",
                "socket.nagle.disable": True,
                "queue.buffering.max.kbytes": 64_000,
                # The Java client's choice, so that an operator's own producer picks our partition.
                "partitioner": "murmur2_random",
                "log_level": 2,
            }
        )
        self._closing = threading.Event()
        self._reporter = threading.Thread(target=self._report, daemon=True)
        self._reporter.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        self._reporter.join()
        self._producer.flush(self._timeout_s)

    def is_connected(self) -> bool:
        """Ask the brokers, waiting up to a second."""
        try:
            return self._producer.list_topics(self._topic, 1).topics[self._topic].error is None
        except KafkaException:
            return False

    def send(self, operator: str, messages: Sequence[bytes]) -> Future[None]:
        """Never blocks. Done once Kafka has every message, or failed with `SendError`."""
        outcome: Future[None] = Future()
        outcome.set_running_or_notify_cancel()
        unanswered = len(messages)
        answering = threading.Lock()

        def answer(error: object, _: Message | None = None) -> None:
            nonlocal unanswered
            with answering:
                unanswered -= 1
                if outcome.done():
                    return
                if error:
                    cause = error.str() if isinstance(error, KafkaError) else error
                    problem = f"Kafka at {self._servers} did not take a message: {cause}"
                    outcome.set_exception(SendError(problem))
                elif unanswered <= 0:
                    outcome.set_result(None)

        try:
            for message in messages:
                self._producer.produce(self._topic, message, operator, on_delivery=answer)
        except (BufferError, KafkaException) as error:
            answer(error)
        if not messages:
            answer(None)
        return outcome

    def _report(self) -> None:
        while not self._closing.is_set():
            self._producer.poll(0.1)
