"""The `[stack]` table: addresses of the local servers."""

from dockcast.settings.section import Section


class StackSettings(Section):
    pass
