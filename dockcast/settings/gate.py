"""The `[gate]` table: the limits by which rides are judged."""

from pydantic import PositiveFloat

from dockcast.settings.section import Section


class GateSettings(Section):
    shortest_round_trip_s: PositiveFloat = 120
    longest_trip_s: PositiveFloat = 86_400
