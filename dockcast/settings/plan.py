"""The `[plan]` table: vans and moves."""

from typing import Self

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt, model_validator

from dockcast.settings.section import Section


class PlanSettings(Section):
    van_bikes: int = Field(20, ge=2, le=200)
    fewest_bikes: int = Field(2, ge=2)
    most_moves: PositiveInt = 50
    longest_move_km: PositiveFloat = 5
    # What a move must save to be worth making: this much, plus so much per km and per bike.
    trips_per_move: NonNegativeFloat = 0.25
    trips_per_km: NonNegativeFloat = 0.1
    trips_per_bike: NonNegativeFloat = 0.02
    # A stock is safe if it loses at most this many trips more than the best stock does.
    safe_margin_trips: PositiveFloat = 0.5

    @model_validator(mode="after")
    def _van_holds_a_move(self) -> Self:
        if self.fewest_bikes > self.van_bikes:
            raise ValueError("fewest_bikes is more than van_bikes")
        return self
