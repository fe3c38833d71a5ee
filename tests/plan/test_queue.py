import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.linalg import expm

from dockcast_models.plan.outlook import outlook_at_rush, outlook_now
from dockcast_models.plan.queue import Demand, Stocks, roll_forward


def demand(departures, arrivals):
    return Demand(np.array(departures, dtype=float), np.array(arrivals, dtype=float))


def lost_by_matrix_exponential(capacity, departures, arrivals):
    """The textbook solution for one station, with the loss as an extra state."""
    outcome = np.append(np.zeros(capacity + 1), 1)
    for out, back in zip(departures[::-1], arrivals[::-1], strict=True):
        rates = np.zeros((capacity + 2, capacity + 2))
        for stock in range(capacity):
            rates[stock, stock + 1], rates[stock + 1, stock] = back, out
        rates -= np.diag(rates.sum(axis=1))
        rates[0, -1] += out
        rates[capacity, -1] += back
        outcome = expm(rates) @ outcome
    return outcome[:-1]


rates = st.lists(st.just(0.0) | st.floats(0.001, 150), min_size=3, max_size=3)


@given(st.lists(st.tuples(st.integers(0, 60), rates, rates), min_size=1, max_size=6))
def test_a_city_at_once_equals_each_station_solved_alone(stations):
    capacity, departures, arrivals = zip(*stations, strict=True)
    stocks = Stocks(np.array(capacity))
    lost = outlook_at_rush(stocks, demand(departures, arrivals)).lost
    for index, station in enumerate(stations):
        curve = lost[stocks.empty[index] : stocks.full[index] + 1]
        assert curve == pytest.approx(lost_by_matrix_exponential(*station), rel=1e-4, abs=1e-4)


def test_risks_and_drift_match_simulated_riders():
    departures, arrivals, capacity, start = [2, 6, 3], [4, 1, 7], 8, 3
    random = np.random.default_rng(1)
    outcomes = []
    for _ in range(4000):
        stock, lost, empty, full = start, 0, False, False
        for hour, (out, back) in enumerate(zip(departures, arrivals, strict=True)):
            if hour == 1:
                at_rush = stock
            for leaves in random.random(random.poisson(out + back)) < out / (out + back):
                wanted = stock - 1 if leaves else stock + 1
                stock = min(max(wanted, 0), capacity)
                lost += stock != wanted
                empty |= hour > 0 and wanted < 0
                full |= hour > 0 and wanted > capacity
        outcomes.append((lost, empty, full, at_rush))

    stocks = Stocks(np.array([capacity]))
    rush = outlook_at_rush(stocks, demand([departures[1:]], [arrivals[1:]]))
    now = outlook_now(stocks, demand([departures[:1]], [arrivals[:1]]), rush)
    modelled = [stocks.at(curve, start)[0] for curve in vars(now).values()]
    assert modelled == pytest.approx(np.mean(outcomes, axis=0), rel=0.03, abs=0.02)


def test_best_stock_follows_the_flow_and_its_order():
    stocks = Stocks(np.array([20] * 5))
    departures = [[9, 9], [0, 0], [0, 0], [12, 0], [0, 12]]
    arrivals = [[0, 0], [9, 9], [0, 0], [0, 12], [12, 0]]
    lost = outlook_at_rush(stocks, demand(departures, arrivals)).lost
    outbound, inbound, idle, out_then_in, in_then_out = stocks.best(lost)
    assert (outbound, inbound, idle) == (20, 0, 10)
    assert out_then_in == 20 - in_then_out > 12
    low, high = stocks.near_best(lost, 0.5)
    assert (low[2], high[2]) == (0, 20)
    assert 0 < low[3] < out_then_in <= high[3]


def test_the_chances_of_each_stock_match_the_matrix_exponential():
    stocks = Stocks(np.array([2, 3]))
    start = (stocks.stock == 1).astype(float)
    chances = roll_forward(stocks, demand([[0], [4]], [[0], [1.5]]), start)
    rates = np.diag([1.5] * 3, 1) + np.diag([4] * 3, -1)
    busy = expm(rates - np.diag(rates.sum(axis=1)))[1]
    assert chances[stocks.is_real] == pytest.approx([0, 1, 0, *busy], abs=1e-5)
