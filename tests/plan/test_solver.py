import gzip
import json
import math
import random
from functools import cache

import pytest

from benchmarks.tours import as_problem
from dockcast_models.plan.solver.search import solve


def small_problem(seed):
    chance = random.Random(seed)
    stations = []
    for _ in range(6):
        best, steepness = chance.uniform(0, 8), chance.uniform(0.05, 0.3)
        lost = [steepness * (bikes - best) ** 2 for bikes in range(9)]
        where = {"x_km": chance.uniform(-2, 2), "y_km": chance.uniform(-2, 2)}
        stations.append({"bikes": chance.randint(0, 8), "capacity": 8, "lost": lost} | where)
    times = {"shift_minutes": 45, "stop_minutes": 2, "bike_minutes": 0.5, "minutes_per_km": 3}
    return {"stations": stations, "vans": 1, "van_bikes": 5} | times


def saving(station, bikes):
    return station["lost"][station["bikes"]] - station["lost"][station["bikes"] + bikes]


def best_of_every_tour(problem):
    stations = problem["stations"]

    @cache
    def onward(here, unvisited, load, minutes):
        best = -math.inf if load else 0
        for index in unvisited:
            station = stations[index]
            there = station["x_km"], station["y_km"]
            least, most = max(load - 5, -station["bikes"]), min(load, 8 - station["bikes"])
            for bikes in set(range(least, most + 1)) - {0}:
                done = minutes + 3 * math.dist(here, there) + 2 + 0.5 * abs(bikes)
                if done <= problem["shift_minutes"]:
                    rest = onward(there, unvisited - {index}, load - bikes, round(done, 6))
                    best = max(best, saving(station, bikes) + rest)
        return best

    return onward((0, 0), frozenset(range(len(stations))), 0, 0)


def solved(problem):
    tours = solve(as_problem(problem))
    return sum(saving(problem["stations"][each], bikes) for tour in tours for each, bikes in tour)


@pytest.mark.parametrize("seed", range(8))
def test_the_solver_finds_what_trying_every_tour_finds(seed):
    problem = small_problem(seed)
    assert solved(problem) == pytest.approx(best_of_every_tour(problem))


@pytest.mark.parametrize("number", range(1, 6))
def test_the_solver_finds_the_proven_optima(shared_data, number):
    file = shared_data / "tours" / f"hu_15_{number}.json.gz"
    problem = json.loads(gzip.decompress(file.read_bytes()))
    assert solved(problem) == pytest.approx(problem["best_known"], abs=0.001)
