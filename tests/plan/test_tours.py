import math
from collections import Counter
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dockcast.settings.fleet import Position
from dockcast_models.plan.instructions import Instructions, VanReport
from tests.support.plans import AT, assert_drivable, place, plan, route, station

HOMES = station("homes", 1, 19, rush=(5, 0))
OFFICES = station("offices", 19, 1, rush=(0, 5), km=1)


def shift(start, end):
    return [{"start": start, "end": end}]


def test_bikes_go_from_a_filling_station_to_an_emptying_one():
    result = plan(HOMES, OFFICES)
    take, leave = result.tours[0].stops
    assert route(result) == ["offices", "homes"]
    assert take.load == -take.bikes == leave.bikes >= 15
    assert take.arrive_at == pytest.approx(AT + timedelta(minutes=3.9), abs=timedelta(seconds=1))
    # Each station can serve one of its 15 riders.
    assert result.lost_trips == pytest.approx(28, abs=0.01)
    assert result.trips_saved == pytest.approx(27.5, abs=0.6)
    (move,) = result.moves
    assert (move.from_station_id, move.to_station_id, move.van) == ("offices", "homes", "1")
    assert move.distance_km == pytest.approx(1, abs=0.01)
    homes, offices = result.stations
    assert (homes.target, offices.target, homes.risk_full) == (20, 0, 0)
    assert homes.risk_empty > 0.99


def test_the_nearer_of_two_equal_sources_is_used_and_none_beyond_reach():
    far, near = station("far", 30, 0, km=3), station("near", 30, 0, km=0.5)
    assert route(plan(HOMES, far, near)) == ["near", "homes"]
    assert route(plan(HOMES, far)) == ["far", "homes"]
    assert route(plan(HOMES, far, longest_move_km=2)) == []


def test_a_station_that_riders_fill_before_the_rush_gets_no_van():
    refilled = station("homes", 1, 29, rush=(3, 0), before=(0, 8))
    result = plan(refilled, station("spare", 30, 0, km=0.2))
    assert result.stations[0].bikes_at_rush == pytest.approx(25, abs=1)
    assert route(result) == []


def test_a_stop_is_valued_at_its_arrival():
    early_riders = station("homes", 0, 20, hours=[(12, 0)])

    def with_bikes_from(km):
        return plan(early_riders, station("spare", 30, 0, km=km), trips_per_km=0)

    assert with_bikes_from(0.2).trips_saved > 7
    # There and back is 94 minutes, and the last rider leaves after 60.
    assert route(with_bikes_from(12)) == []


def test_bikes_that_riders_will_have_taken_are_not_counted_on():
    # Every bike at `draining` is gone long before the shift, and so costs nothing more to take.
    draining = station("draining", 20, 0, hours=[(60, 0)], km=0.1)
    city = HOMES, draining, station("spare", 20, 0, km=2)
    assert route(plan(*city, shifts=shift("06:00", "07:00"))) == ["spare", "homes"]


def test_riders_count_for_24_hours():
    def with_riders_after(hours):
        homes = station("homes", 0, 20, hours=[(0, 0)] * hours + [(10, 0)])
        return route(plan(homes, station("spare", 30, 0, km=1)))

    assert (with_riders_after(23), with_riders_after(24)) == (["spare", "homes"], [])


def test_a_priority_station_gets_scarce_bikes_but_its_trips_count_once():
    city = station("spare", 4, 16), station("quiet", 0, 9, rush=(2, 0), km=2), HOMES
    assert route(plan(*city)) == ["spare", "homes"]
    favoured = plan(*city, priority={"quiet": 5, "gone": 2})
    assert route(favoured) == ["spare", "quiet"]
    assert favoured.trips_saved < 4
    assert "`priority` names unknown stations: gone." in favoured.notes


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"is_renting": False}, "closed"),
        ({"bikes_available": 0, "docks_available": 0}, "closed"),
        ({"bikes_available": None, "docks_available": None, "capacity": 20}, "no_supply"),
        ({"supply_age_s": 301.0}, "no_supply"),
        ({"hours": []}, "no_forecast"),
        ({"lat": None}, "live"),
    ],
)
def test_no_van_goes_to_a_station_that_is_closed_or_not_known(change, status):
    result = plan(HOMES | change, OFFICES)
    homes = result.stations[0]
    assert homes.status == status
    assert (homes.risk_empty is None) == (status != "live")
    assert route(result) == []


@pytest.mark.parametrize("capacity", [None, 0, 9999])
def test_unknown_capacity_gives_needs_and_no_invented_ceiling(capacity):
    (unknown,) = plan(station("a", None, None, rush=(5, 1), capacity=capacity)).stations
    assert (unknown.capacity, unknown.safe_high, unknown.target_risk_full) == (None, None, None)
    assert 13 <= unknown.target == unknown.safe_low <= 18
    assert unknown.free_docks_needed <= 1


def test_a_city_with_every_station_closed_has_an_empty_plan():
    result = plan(HOMES | {"is_renting": False})
    assert (result.stations[0].target, result.tours, result.moves) == (None, [], [])
    assert "no open station" in result.targets_only


@pytest.mark.parametrize(
    ("city", "fleet", "why"),
    [
        ([HOMES, OFFICES], {"vans": 0}, "no vans"),
        ([HOMES, OFFICES], {"shifts": []}, "No van has a shift"),
        ([HOMES], {}, "Only one station"),
        ([HOMES | {"lat": None}], {"depots": {}}, "No station"),
        ([HOMES, OFFICES], {"shifts": shift("05:00", "05:05")}, "5 min left, too little"),
        ([station("a", 5, 5), station("b", 5, 5)], {}, "saves enough"),
    ],
)
def test_a_plan_with_no_stops_says_why(city, fleet, why):
    result = plan(*city, **fleet)
    assert why in result.why_no_stops
    assert (result.moves, result.trips_saved) == ([], 0)


def test_a_shift_at_the_end_of_the_forecast_is_not_called_worthless():
    next_monday = [{"start": "01:00", "end": "04:00", "days": ["mon"]}]
    assert "forecast reaches 168 hours" in plan(HOMES, OFFICES, shifts=next_monday).why_no_stops


def test_the_way_back_to_the_depot_counts_against_the_shift():
    # 7.8 minutes out, 3.9 between the two, and 11.7 back.
    city = HOMES | place(3), OFFICES | place(2)
    fleet = {"shifts": shift("04:00", "04:30")}
    assert plan(*city, **fleet).tours[0].stops[1].bikes == 14
    (tour,) = plan(*city, **fleet, return_to_depot=True).tours
    assert (tour.stops[1].bikes, tour.return_minutes) == (2, 11.7)


def test_a_van_starts_where_it_is_with_what_it_carries():
    told = Instructions({"1": VanReport(Position(**place(2)), load=8)})
    result = plan(HOMES, told=told)
    (stop,) = result.tours[0].stops
    assert (stop.bikes, stop.load, stop.driving_minutes) == (8, 0, 7.8)
    assert [(move.from_station_id, move.bikes) for move in result.moves] == [(None, 8)]


def test_most_moves_shortens_the_list_and_not_the_tours():
    city = HOMES, OFFICES, HOMES | {"station_id": "h2"}, OFFICES | {"station_id": "o2"}
    result = plan(*city, most_moves=1)
    assert (len(result.moves), len(route(result))) == (1, 4)


riders = st.tuples(st.integers(0, 12), st.integers(0, 12))
gaps = st.sampled_from(
    [{}] * 12
    + [{"is_renting": False}, {"supply_age_s": 900.0}, {"supply_age_s": None}, {"hours": []}]
    + [{"lat": None}, {"lon": float("nan")}, {"bikes_available": None}, {"docks_available": None}]
)
counts, kms = st.integers(0, 40), st.floats(0, 4)
cities = st.lists(
    st.tuples(counts, counts, riders, riders, kms, kms, gaps), min_size=1, max_size=14
)
vans = st.lists(
    st.tuples(st.integers(3, 30), st.integers(0, 30), st.sampled_from(["04:05", "04:40", "07:00"])),
    max_size=4,
)


# Stations by number, each pinned or else excluded.
lists = st.dictionaries(st.integers(0, 13), st.booleans(), max_size=4)
# A station's number, a position in km, or nothing.
whereabouts = st.none() | st.integers(0, 13) | st.tuples(kms, kms)


def instructions(stations, listed, reports):
    ids = {n: each["station_id"] for n, each in enumerate(stations) if each["lat"] is not None}
    ids = {n: key for n, key in ids.items() if not math.isnan(stations[n]["lon"])}

    def report(where, load):
        return VanReport(
            Position(**place(*where)) if isinstance(where, tuple) else ids.get(where), load
        )

    return Instructions(
        {str(n): report(*each) for n, each in enumerate(reports, start=1)},
        pinned=[ids[n] for n in ids if listed.get(n)] or None,
        excluded=[ids[n] for n in ids if listed.get(n) is False] or None,
    )


def build(city):
    return [
        station(str(n), bikes, docks, before=before, rush=rush, km=km, east=east) | gap
        for n, (bikes, docks, before, rush, km, east, gap) in enumerate(city)
    ]


@settings(max_examples=60)
@given(
    cities,
    cities,
    vans,
    st.booleans(),
    st.integers(1, 3),
    st.integers(0, 50),
    st.floats(0, 1),
    lists,
    st.lists(whereabouts, min_size=8, max_size=8),
)
def test_every_tour_is_drivable_and_so_is_its_replan(
    city, later, vans, returns, fewest, minutes_later, bike_minutes, listed, places
):
    fleet = {
        "vans": [{"bikes": size, "shifts": shift("04:00", end)} for size, _, end in vans],
        "return_to_depot": returns,
        "fewest_bikes": fewest,
        "bike_minutes": bike_minutes,
    }
    rules = {"depot": place() if returns else None, "bike": bike_minutes, "fewest": fewest}
    stations = build(city)
    loads = [min(van[:2]) for van in vans]
    told = instructions(stations, listed, zip(places, loads, strict=False))
    first = plan(*stations, told=told, **fleet)
    assert_drivable(first, stations, **rules)
    assert not {s.station_id for t in first.tours for s in t.stops} & set(told.excluded or ())
    assert first == plan(*stations, told=told, **fleet)

    left = Counter()
    for move in first.moves:
        left[move.to_station_id] += move.bikes
    assert left == {each.station_id: each.change for each in first.stations if each.change > 0}

    # The same places, with any other counts, riders and gaps.
    for index, changed in enumerate(build(later)[: len(stations)]):
        stations[index] = changed | {axis: stations[index][axis] for axis in ("lat", "lon")}
    told = instructions(stations, {}, [(where, None) for where in places[4 : 4 + len(vans)]])
    at = AT + timedelta(minutes=minutes_later)
    second = plan(*stations, at=at, earlier=first, told=told, **fleet)
    assert_drivable(second, stations, **rules)


@given(st.lists(st.tuples(counts, counts, riders, kms), min_size=4, max_size=10))
def test_tours_save_what_they_claim_when_nobody_rides_during_the_shift(city):
    def planned(change):
        return plan(
            *(
                station(str(n), bikes + change[n], docks - change[n], rush=rush, km=km)
                for n, (bikes, docks, rush, km) in enumerate(city)
            )
        )

    before = planned(Counter())
    after = planned([each.change for each in before.stations])
    saved = (before.lost_trips or 0) - (after.lost_trips or 0)
    assert before.trips_saved == pytest.approx(saved, abs=0.1)
    assert sum(move.trips_saved for move in before.moves) == pytest.approx(saved, abs=0.2)


def test_no_van_takes_bikes_from_a_silent_station():
    silent = station("silent", 28, 2, is_silent=True, reported_at=AT - timedelta(days=40))
    result = plan(silent, station("short", 0, 20, rush=(5, 0), km=1), station("spare", 9, 9, km=2))
    assert route(result) == ["spare", "short"]
    described = next(each for each in result.stations if each.station_id == "silent")
    assert (described.status, described.supply_age_s) == ("no_supply", 40 * 86_400)


def test_a_station_with_no_dock_limit_is_brought_more_than_its_listed_capacity():
    valet = station("valet", 4, None, rush=(6, 0), km=1, capacity=4, is_unlimited=True)
    result = plan(valet, station("spare", 25, 5))
    assert route(result) == ["spare", "valet"]
    assert result.tours[0].stops[1].bikes > 4


def test_tours_go_on_while_a_five_minute_feed_is_about_due():
    slow = {"supply_age_s": 320, "late_after_s": 360}
    result = plan(
        station("short", 0, 20, rush=(5, 0), km=1, **slow), station("spare", 9, 9, **slow)
    )
    assert route(result) == ["spare", "short"]
    assert (result.supply_late_after_s, result.supply_stale_after_s) == (360, 360)
