"""The `[stream]` table: Kafka, Flink and the poller."""

from dockcast.settings.section import Section


class StreamSettings(Section):
    pass
