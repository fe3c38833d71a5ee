from collections import Counter
from datetime import UTC, datetime, timedelta

import polars as pl
import pytest
from dockcast_models.plan.planner import STATION_STATE, plan_stations
from dockcast_models.plan.rush import Period
from hypothesis import given
from hypothesis import strategies as st

from dockcast.settings.plan import PlanSettings

AT = datetime(2024, 7, 1, 5, tzinfo=UTC)
RUSH = Period(AT + timedelta(hours=2), AT + timedelta(hours=5))


def station(name, bikes, docks, *, rush=(0, 0), before=(0, 0), km=0.0, **state):
    """`rush` and `before` are hourly (departures, arrivals); `km` is how far north it lies."""
    place = {"lat": None, "lon": None} if km is None else {"lat": 50 + km / 111.2, "lon": 8.0}
    hours = [before] * 2 + [rush] * 3 if rush else []
    return {"station_id": name, "bikes": bikes, "docks": docks, "hours": hours} | place | state


def plan(*stations, **settings):
    forecast = pl.DataFrame(
        [
            (each["station_id"], AT + timedelta(hours=hour), *riders)
            for each in stations
            for hour, riders in enumerate(each["hours"])
        ],
        schema={
            "station_id": pl.String,
            "hour": pl.Datetime("us", "UTC"),
            "departures": pl.Float64,
            "arrivals": pl.Float64,
        },
        orient="row",
    )
    state = pl.DataFrame(list(stations), schema=STATION_STATE)
    planned, moves = plan_stations(state, forecast, AT, RUSH, PlanSettings(**settings))
    return {each.station_id: each for each in planned}, moves


HOMES = station("homes", 1, 19, rush=(5, 0))
OFFICES = station("offices", 19, 1, rush=(0, 5), km=1)


def test_bikes_go_from_a_filling_station_to_an_emptying_one():
    stations, (move,) = plan(HOMES, OFFICES)
    assert (move.from_station_id, move.to_station_id) == ("offices", "homes")
    assert move.bikes >= 15
    assert move.distance_km == pytest.approx(1, abs=0.01)
    assert move.trips_saved == pytest.approx(27.5, abs=1)
    assert (stations["homes"].target, stations["offices"].target) == (20, 0)
    assert stations["homes"].risk_empty > 0.99
    assert stations["homes"].risk_full == 0


def test_the_nearer_of_two_equal_sources_is_used_and_none_beyond_reach():
    far, near = station("far", 30, 0, km=3), station("near", 30, 0, km=0.5)
    assert {move.from_station_id for move in plan(HOMES, far, near)[1]} == {"near"}
    assert plan(HOMES, far, longest_move_km=2)[1] == []


def test_a_station_that_riders_fill_before_the_rush_gets_no_van():
    refilled = station("homes", 1, 29, rush=(4, 0), before=(0, 12))
    stations, moves = plan(refilled, station("depot", 30, 0, km=0.2))
    assert stations["homes"].bikes_at_rush == pytest.approx(25, abs=1)
    assert moves == []


def test_bikes_needed_before_the_rush_are_not_taken():
    needed_first = station("offices", 12, 8, rush=(0, 4), before=(8, 0), km=1)
    assert plan(HOMES, needed_first)[1] == []


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"is_closed": True}, "closed"),
        ({"bikes": 0, "docks": 0}, "closed"),
        ({"bikes": None, "docks": None, "capacity": 20}, "no_supply"),
        ({"hours": []}, "no_forecast"),
        ({"lat": None}, "live"),
    ],
)
def test_no_van_goes_to_a_station_that_is_closed_or_not_known(change, status):
    stations, moves = plan(HOMES | change, OFFICES)
    assert stations["homes"].status == status
    assert (stations["homes"].risk_empty is None) == (status != "live")
    assert moves == []


@pytest.mark.parametrize("capacity", [None, 0, 9999])
def test_unknown_capacity_gives_needs_and_no_invented_ceiling(capacity):
    stations, _ = plan(station("a", None, None, rush=(5, 1), capacity=capacity))
    unknown = stations["a"]
    assert (unknown.capacity, unknown.safe_high, unknown.target_risk_full) == (None, None, None)
    assert 13 <= unknown.target == unknown.safe_low <= 18
    assert unknown.free_docks_needed <= 1


def test_a_city_with_every_station_closed_has_an_empty_plan():
    stations, moves = plan(HOMES | {"is_closed": True})
    assert (stations["homes"].target, moves) == (None, [])


riders = st.tuples(st.integers(0, 12), st.integers(0, 12))
cities = st.lists(
    st.tuples(st.integers(0, 40), st.integers(0, 40), riders, riders, st.floats(0, 4)),
    min_size=4,
    max_size=14,
)


@given(cities, st.integers(2, 25))
def test_moves_are_feasible_and_save_what_they_claim(city, van):
    def build(change):
        return [
            station(
                str(n),
                bikes + change[str(n)],
                docks - change[str(n)],
                rush=rush,
                before=before,
                km=km,
            )
            for n, (bikes, docks, rush, before, km) in enumerate(city)
        ]

    before, moves = plan(*build(Counter()), van_bikes=van)
    taken, left = Counter(), Counter()
    for move in moves:
        assert 2 <= move.bikes <= van
        taken[move.from_station_id] += move.bikes
        left[move.to_station_id] += move.bikes
    assert not taken.keys() & left.keys()
    for key, each in before.items():
        assert taken[key] <= each.bikes
        assert left[key] <= each.docks
        assert each.change == left[key] - taken[key]
    savings = [move.trips_saved for move in moves]
    assert savings == sorted(savings, reverse=True)

    after, _ = plan(*build({key: each.change for key, each in before.items()}))
    saved = sum((before[key].lost_trips or 0) - (after[key].lost_trips or 0) for key in before)
    assert saved == pytest.approx(sum(savings), abs=0.2)
