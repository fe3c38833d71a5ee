import random
from datetime import timedelta

import pytest

from dockcast_models.plan.instructions import InstructionError, Instructions, VanReport
from tests.support.plans import AT, assert_drivable, place, plan, route, station

MINUTE = timedelta(minutes=1)


@pytest.fixture(scope="module")
def city():
    chance = random.Random(0)
    return [
        station(
            f"{n:02}",
            bikes := chance.randint(1, 19),
            20 - bikes,
            rush=(chance.uniform(0, 5), chance.uniform(0, 5)),
            km=chance.uniform(-3, 3),
            east=chance.uniform(-3, 3),
        )
        for n in range(40)
    ]


@pytest.fixture(scope="module")
def first(city):
    return plan(*city)


def changed(city, station_id, **change):
    return [each | change if each["station_id"] == station_id else each for each in city]


def test_one_more_bike_at_any_station_leaves_the_list_as_it_is(city, first):
    assert len(route(first)) > 10
    for each in city[::2]:
        counts = {"bikes_available": each["bikes_available"] + 1}
        counts["docks_available"] = each["docks_available"] - 1
        again = plan(*changed(city, each["station_id"], **counts), earlier=first)
        assert route(again) == route(first)


def test_a_real_gain_changes_the_rest_but_not_the_stop_being_driven_to(city, first):
    _, second, third, *_ = first.tours[0].stops
    at = second.leave_at + timedelta(seconds=10)
    crowd = station("crowd", 0, 40, rush=(20, 0)) | {"lat": second.lat, "lon": second.lon}
    again = plan(*city, crowd, at=at, earlier=first)
    assert again.tours[0].stops[0] == third
    assert again.tours[0].start.load == second.load
    assert "crowd" in route(again)
    assert "Vans taken to have kept to their earlier tours: 1." in again.notes
    assert_drivable(again, [*city, crowd])


def test_a_van_turns_away_from_a_station_that_has_closed(city, first):
    ahead = route(first)[0]
    closed = changed(city, ahead, is_renting=False)
    again = plan(*closed, at=AT + timedelta(seconds=20), earlier=first)
    assert ahead not in route(again)
    assert_drivable(again, closed)


def test_a_van_that_reports_late_takes_up_its_tour_from_there(city, first):
    done, ahead, *_ = first.tours[0].stops
    told = Instructions({"1": VanReport(done.station_id)})
    served = changed(city, done.station_id, is_renting=False)
    (tour,) = plan(*served, at=done.leave_at + 9 * MINUTE, earlier=first, told=told).tours
    assert (tour.start.lat, tour.start.load) == (done.lat, done.load)
    assert tour.stops[0].station_id == ahead.station_id
    assert abs(tour.stops[0].arrive_at - ahead.arrive_at - 9 * MINUTE) < MINUTE / 30


def test_another_shifts_tours_are_not_continued(city, first):
    at = AT + timedelta(hours=3)
    assert plan(*city, at=at, earlier=first) == plan(*city, at=at)


def test_a_depot_that_moves_before_the_shift_moves_the_start(city, first):
    again = plan(*city, earlier=first, depots={"new": place(2)})
    assert again.tours[0].start.lat == place(2)["lat"]


def test_pins_and_exclusions_last_for_the_shift_or_until_changed(city, first):
    idle = station("idle", 10, 10, km=6)
    unwanted = route(first)[3]
    told = Instructions(pinned=["idle"], excluded=[unwanted])
    pinned = plan(*city, idle, earlier=first, told=told)
    later = plan(*city, idle, at=AT + MINUTE, earlier=pinned)
    for result in (pinned, later):
        assert "idle" in route(result)
        assert unwanted not in route(result)
        assert_drivable(result, [*city, idle])
    (visit,) = [stop for stop in later.tours[0].stops if stop.station_id == "idle"]
    assert plan(*city, idle, at=visit.leave_at, earlier=later).pinned == []
    lifted = plan(*city, idle, earlier=pinned, told=Instructions(pinned=[], excluded=[]))
    assert "idle" not in route(lifted)


def test_a_pin_out_of_reach_is_owned_up_to(city):
    result = plan(*city, station("far", 5, 5, km=90), told=Instructions(pinned=["far"]))
    assert "Pinned, but no van can serve them: far." in result.notes


@pytest.mark.parametrize(
    ("told", "message"),
    [
        (Instructions({"2": VanReport()}), "no van '2'"),
        (Instructions({"1": VanReport(load=21)}), "0 to 20 bikes"),
        (Instructions({"1": VanReport("nowhere")}), "'nowhere'"),
        (Instructions(pinned=["01"], excluded=["01"]), "both"),
    ],
)
def test_a_wrong_instruction_is_refused(city, told, message):
    with pytest.raises(InstructionError, match=message):
        plan(*city, told=told)
