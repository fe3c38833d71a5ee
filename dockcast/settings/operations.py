"""The `[operations]` table: queues, time-outs and alerts."""

from dockcast.settings.section import Section


class OperationsSettings(Section):
    pass
