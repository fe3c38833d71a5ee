"""The `[push]` table: the HTTP front door for dock events."""

from dockcast.settings.section import Section


class PushSettings(Section):
    pass
