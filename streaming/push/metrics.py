"""Prometheus figures. Labels hold only operators that have a token, so they stay few."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from streaming.push.answers import Receipt
from streaming.push.forwarder import Forwarder


class Metrics:
    def __init__(self, forwarder: Forwarder) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.batches = Counter(
            "dockcast_push_batches",
            "Batches, by answer.",
            ["operator", "status"],
            registry=registry,
        )
        self._lines = Counter(
            "dockcast_push_lines", "Lines, by outcome.", ["operator", "outcome"], registry=registry
        )
        self.seconds = Histogram("dockcast_push_seconds", "Time to answer.", registry=registry)
        backlog = Gauge("dockcast_push_backlog_bytes", "Awaiting Kafka.", registry=registry)
        backlog.set_function(lambda: forwarder.backlog_bytes)

    def count(self, operator: str, receipt: Receipt) -> None:
        self.batches.labels(operator, 202).inc()
        outcomes = {
            "accepted": receipt.accepted,
            "throttled": sum(table.lines for table in receipt.throttled),
            "rejected": len(receipt.rejects),
        }
        for outcome, lines in outcomes.items():
            if lines:
                self._lines.labels(operator, outcome).inc(lines)
