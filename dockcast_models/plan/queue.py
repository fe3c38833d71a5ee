"""A station as a double-ended queue (Raviv and Kolka, 2013), solved for a whole city at once.

Pickups and returns are Poisson with a rate per hour. A pickup at an empty station or a return at
a full one is lost. Working backwards in time gives the outcome of every starting stock in one pass:
given the outcome after an hour, the outcome before it is the Poisson-weighted mean, over n, of the
outcome before n riders.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import gammaln, xlogy

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]


@dataclass(frozen=True)
class Demand:
    """Expected riders, as [station, consecutive stretch of time]."""

    departures: Floats
    arrivals: Floats


class RefusalEffect(NamedTuple):
    """What a refused rider does to an outcome: it becomes `adds + keeps * outcome`."""

    adds: float
    keeps: float


IGNORED = RefusalEffect(adds=0, keeps=1)
COUNTED = RefusalEffect(adds=1, keeps=1)
# For the chance of at least one refusal: after the first, it is certain.
DECISIVE = RefusalEffect(adds=1, keeps=0)


class Stocks:
    """Every stock of every station, end to end, so that one large station pads no other.

    Each station has a spare cell at either end, standing for a refused pickup or return.
    """

    def __init__(self, capacity: Ints) -> None:
        self.capacity = capacity
        self.width = capacity + 3
        self.empty = np.cumsum(self.width) - self.width + 1
        self.full = self.empty + capacity
        self.station = np.repeat(np.arange(len(capacity)), self.width)
        self.stock = np.arange(len(self.station)) - self.empty[self.station]
        self.is_real = (self.stock >= 0) & (self.stock <= capacity[self.station])

    def at(self, outcome: Floats, stock: Ints) -> Floats:
        """Each station's outcome from the given stock."""
        return outcome[..., self.empty + stock]

    def least(self, values: Floats) -> Floats:
        return np.minimum.reduceat(np.where(self.is_real, values, np.inf), self.empty - 1)

    def near_best(self, lost: Floats, margin: float) -> tuple[Ints, Ints]:
        """The lowest and highest stock that lose at most `margin` more than the best one."""
        near = lost <= self.least(lost)[self.station] + margin
        lowest = self.least(np.where(near, self.stock, np.inf))
        highest = -self.least(np.where(near, -self.stock, np.inf))
        return lowest.astype(np.int64), highest.astype(np.int64)

    def best(self, lost: Floats) -> Ints:
        """The stock that loses least; among equals, the middle one."""
        lowest, highest = self.near_best(lost, margin=1e-6)
        return (lowest + highest) // 2


def most_riders(expected: Floats) -> Ints:
    """A count that Poisson demand exceeds about once in a million."""
    return np.where(expected > 0, expected + 5 * np.sqrt(expected) + 4, 0).astype(np.int64)


def roll_back(
    stocks: Stocks,
    demand: Demand,
    after: Floats,
    refusals: Sequence[tuple[RefusalEffect, RefusalEffect]],
) -> Floats:
    """Expected outcomes before `demand`, from those `after` it, as [outcome, cell].

    `refusals` gives each outcome's rule for a refused pickup and for a refused return.
    """
    rules = np.array(refusals, dtype=np.float64)
    adds, keeps = rules[:, :, :1], rules[:, :, 1:]

    def before_a_rider(outcomes: Floats, leaves: Floats, empty: Ints, full: Ints) -> Floats:
        outcomes[:, empty - 1] = adds[:, 0] + keeps[:, 0] * outcomes[:, empty]
        outcomes[:, full + 1] = adds[:, 1] + keeps[:, 1] * outcomes[:, full]
        one_fewer, one_more = outcomes[:, :-2], outcomes[:, 2:]
        step: Floats = one_fewer - one_more
        step *= leaves[1:-1]
        step += one_more
        return step

    backwards = Demand(demand.departures[:, ::-1], demand.arrivals[:, ::-1])
    return _through(stocks, backwards, after, before_a_rider)


def roll_forward(stocks: Stocks, demand: Demand, chances: Floats) -> Floats:
    """The chance of each cell's stock after `demand`, from the `chances` before it."""

    def after_a_rider(chances: Floats, leaves: Floats, empty: Ints, full: Ints) -> Floats:
        falling = chances * leaves
        rising = chances - falling
        # A refused rider leaves the stock as it is.
        rising[:, empty - 1], falling[:, full + 1] = falling[:, empty], rising[:, full]
        step: Floats = falling[:, 2:] + rising[:, :-2]
        return step

    after: Floats = _through(stocks, demand, chances[None], after_a_rider)[0]
    return np.where(stocks.is_real, after, 0)


# From values by cell, each cell's chance that a rider takes a bike, and the stations' empty and
# full cells: the values one rider on, without the first and last cell.
_OneRider = Callable[[Floats, Floats, Ints, Ints], Floats]


def _through(stocks: Stocks, demand: Demand, values: Floats, one_rider: _OneRider) -> Floats:
    values = values.copy()
    for departures, arrivals in zip(demand.departures.T, demand.arrivals.T, strict=True):
        # Busiest first: the stations that still need a step are then a shrinking prefix.
        order = np.argsort(-(departures + arrivals))
        ranked = Stocks(stocks.capacity[order])
        cells = stocks.empty[order][ranked.station] + ranked.stock
        values[:, cells] = _through_stretch(
            ranked, departures[order], arrivals[order], values.take(cells, axis=1), one_rider
        )
    return values


def _through_stretch(
    stocks: Stocks, departures: Floats, arrivals: Floats, values: Floats, one_rider: _OneRider
) -> Floats:
    expected = departures + arrivals
    leaves = (departures / np.where(expected > 0, expected, 1))[stocks.station]
    most = most_riders(expected)
    mean: Floats = values * np.exp(-expected)[stocks.station]
    for riders in range(1, most.max(initial=0) + 1):
        busy = np.count_nonzero(most >= riders)
        empty, full = stocks.empty[:busy], stocks.full[:busy]
        end = full[-1] + 1
        step = one_rider(values[:, : end + 1], leaves[: end + 1], empty, full)
        values[:, 1:end] = step
        chance = np.exp(xlogy(riders, expected[:busy]) - expected[:busy] - gammaln(riders + 1))
        step *= np.repeat(chance, stocks.width[:busy])[1:end]
        mean[:, 1:end] += step
    return mean
