"""The `[forecast]` table: training and weather."""

from dockcast.settings.section import Section


class ForecastSettings(Section):
    pass
