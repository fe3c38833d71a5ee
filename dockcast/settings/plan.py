"""The `[plan]` table: vans and moves."""

from dockcast.settings.section import Section


class PlanSettings(Section):
    pass
