"""What taking or leaving bikes saves, at each station and each time that a van might arrive."""

import math
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise

import numpy as np

from dockcast_models.plan.demand import HourlyDemand
from dockcast_models.plan.periods import HOUR, MINUTE, Period
from dockcast_models.plan.queue import (
    COUNTED,
    Floats,
    Ints,
    Stocks,
    roll_back,
    roll_forward,
)

HORIZON = 24 * HOUR
# Gains are worked out at times this far apart, and are taken to change evenly in between.
_STEP = 45 * MINUTE
_MOST_STEPS = 12


@dataclass(frozen=True)
class Gains:
    """The tables are [station, step, reach + bikes], where negative bikes are taken."""

    step_minutes: float
    # Expected trips saved, up to the end of the horizon.
    saved: Floats
    # How many of those bikes are expected to be missing, or to find no dock, by then.
    short: Floats
    # [station]: trips expected to be lost over the horizon, if no van comes.
    lost: Floats

    @property
    def reach(self) -> int:
        return int(self.saved.shape[2] // 2)

    def saved_by(self, station: int, bikes: int, minute: float) -> float:
        by_step = self.saved[station, :, self.reach + bikes]
        return float(np.interp(minute / self.step_minutes, np.arange(len(by_step)), by_step))


def horizon_of(work: Period) -> Period:
    return Period(work.start, max(work.start + HORIZON, work.end))


def stop_gains(
    stocks: Stocks, bikes: Ints, demand: HourlyDemand, at: datetime, work: Period, reach: int
) -> Gains:
    """For stops of up to `reach` bikes during `work`, at stations that hold `bikes` at `at`.

    A stop's gain is averaged over the stocks that riders may have left when the van arrives.
    """
    length = max(work.end - work.start, MINUTE)
    steps = min(math.ceil(length / _STEP), _MOST_STEPS)
    times = [work.start + length * step / steps for step in range(steps + 1)]

    lost_from = [np.zeros((1, len(stocks.stock)))]
    for start, end in reversed(list(pairwise([*times, horizon_of(work).end]))):
        riders = demand.during(Period(start, end))
        lost_from.insert(0, roll_back(stocks, riders, lost_from[0], [(COUNTED, COUNTED)]))

    chances = [(stocks.stock == bikes[stocks.station]).astype(np.float64)]
    for start, end in pairwise([at, *times]):
        chances.append(roll_forward(stocks, demand.during(Period(start, end)), chances[-1]))

    lost, chance = np.concatenate(lost_from[:-1]), np.stack(chances[1:])

    def expected(by_cell: Floats | Ints) -> Floats:
        return np.add.reduceat(chance * by_cell, stocks.empty - 1, axis=1).T

    saved, short = np.zeros((2, len(bikes), len(times), 2 * reach + 1))
    untouched = expected(lost)
    for column, change in enumerate(range(-reach, reach + 1)):
        stock = np.clip(stocks.stock + change, 0, stocks.capacity[stocks.station])
        saved[:, :, column] = untouched - expected(lost[:, stocks.empty[stocks.station] + stock])
        short[:, :, column] = expected(np.abs(stocks.stock + change - stock))
    return Gains(length / steps / MINUTE, saved, short, untouched[:, 0])
