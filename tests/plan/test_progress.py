"""Where a replan takes each van to be, and what it takes it to have done."""

from datetime import timedelta

import pytest

from dockcast.settings.fleet import Position
from dockcast_app.cli.plan_output import print_plan
from dockcast_models.plan.instructions import Instructions, VanReport
from dockcast_models.plan.model import Plan
from tests.support.plans import AT, place, plan, route, station

# From the depot, a van takes 4 bikes at `full` from 04:03:54 to 04:07:54, and leaves them at
# `empty` from 04:11:48 to 04:15:48.
FULL = station("full", 4, 0, rush=(0, 6), km=1)
EMPTY = station("empty", 0, 4, rush=(6, 0), km=2)
ALSO_EMPTY = station("also empty", 0, 4, rush=(6, 0), km=2.5)
SERVED = station("full", 0, 4, km=1), station("empty", 4, 0, km=2)
BACK_TO_BACK = [{"start": "04:00", "end": "05:00"}, {"start": "05:00", "end": "07:00"}]


def replan(earlier, minutes, *city, **options):
    stored = earlier and Plan.model_validate_json(earlier.model_dump_json())
    return plan(*city, at=AT + timedelta(minutes=minutes), earlier=stored, **options)


def report(where=None, load=None):
    return Instructions({"1": VanReport(where, load)})


def work(result):
    return [(stop.station_id, stop.bikes) for stop in result.tours[0].stops]


def test_a_report_rewinds_stops_that_earlier_replans_took_as_made():
    result = replan(plan(FULL, EMPTY), 9, SERVED[0], EMPTY)
    for minutes in (17, 18):
        result = replan(result, minutes, *SERVED)
    assert result.tours[0].start.load == 0
    late = replan(result, 19, SERVED[0], EMPTY, told=report("full"))
    assert (late.tours[0].start.load, work(late)) == (4, [("empty", 4)])
    assert [stop.station_id for stop in late.tours[0].made] == ["full"]


def test_a_reported_load_outlasts_a_report_of_the_place_alone():
    counted = replan(plan(FULL, EMPTY), 8, SERVED[0], EMPTY, told=report(load=3))
    assert replan(counted, 9, SERVED[0], EMPTY, told=report("full")).tours[0].start.load == 3


def test_a_pin_returns_if_the_van_never_got_there():
    city = FULL, station("quiet", 5, 5, km=3)
    first = plan(*city, EMPTY, told=Instructions(pinned=["quiet"]))
    assert route(first)[0] == "full"
    passed = replan(first, 60, *city, EMPTY)
    assert passed.pinned == []
    for earlier in (first, passed):
        late = replan(earlier, 61, *city, EMPTY, told=report("full"))
        assert late.pinned == ["quiet"]
        assert "quiet" in route(late)


@pytest.mark.parametrize("told", [None, report("full", 4)])
def test_a_served_station_is_left_out_until_it_is_counted_again(told):
    first, others = plan(FULL, EMPTY, ALSO_EMPTY), (EMPTY, ALSO_EMPTY)
    result = replan(first, 8, FULL | {"supply_age_s": 280}, *others, told=told)
    result = replan(result, 8.25, FULL | {"supply_age_s": 295}, *others)
    assert work(result) == [("empty", 4)]
    assert "full" in route(replan(result, 9, FULL, *others))


def test_a_station_served_as_a_shift_ends_is_left_out_of_the_next():
    fleet = {"shifts": [{"start": "04:00", "end": "04:16"}, {"start": "04:16", "end": "07:00"}]}
    result = plan(FULL, EMPTY, **fleet)
    for minutes in (16, 17):
        result = replan(result, minutes, FULL, EMPTY | {"supply_age_s": 200}, **fleet)
        assert route(result) == []
    assert route(replan(result, 18, FULL, EMPTY, **fleet)) == ["full", "empty"]


@pytest.mark.parametrize(
    ("city", "expected"),
    [
        ([FULL, EMPTY | {"is_renting": False}], []),
        ([FULL | {"bikes_available": 1}, EMPTY], []),
        ([FULL, EMPTY | {"docks_available": 1}], []),
        ([FULL, EMPTY | {"docks_available": 3}], [("full", -3), ("empty", 3)]),
    ],
)
def test_a_van_on_its_way_takes_no_more_than_it_can_leave_and_never_too_few(city, expected):
    assert work(replan(plan(FULL, EMPTY), 1, *city)) == expected


def test_a_van_whose_stop_is_cancelled_goes_on_from_where_it_is():
    result = replan(plan(FULL, EMPTY), 3, FULL, EMPTY, told=Instructions(excluded=["full"]))
    assert result.tours[0].start.lat == pytest.approx(place(3 / 3.9)["lat"], rel=0.01)
    assert "Van 1 was driving to full" in " ".join(result.notes)


@pytest.mark.parametrize(("returns", "km", "minute"), [(False, 10, 60), (True, 0, 59 + 39)])
def test_a_van_carries_on_into_a_shift_that_follows_at_once(returns, km, minute):
    fleet = {"shifts": BACK_TO_BACK, "return_to_depot": returns}
    far_out = replan(None, 59, FULL, EMPTY, told=report(Position(**place(10)), 7), **fleet)
    result = replan(far_out, 60, FULL, EMPTY, **fleet)
    start = result.tours[0].start
    assert (start.lat, start.load) == (place(km)["lat"], 7)
    assert start.leave_at == AT + timedelta(minutes=minute)
    assert "carry on from where their last shift ended: 1" in " ".join(result.notes)


def test_bikes_left_on_board_over_a_break_are_owned_up_to():
    result = replan(replan(None, 179, *SERVED, told=report(load=7)), 180, *SERVED)
    assert result.tours[0].start.load == 0
    assert "ended with bikes on board: 1" in " ".join(result.notes)


def test_lists_end_with_their_shift_though_shifts_overlap_all_day():
    hours = ("04:00", "13:00"), ("12:00", "21:00"), ("20:00", "05:00")
    vans = [{"shifts": [{"start": start, "end": end}]} for start, end in hours]
    city = FULL, EMPTY, station("far", 5, 5, km=900)
    result = plan(*city, vans=vans, told=Instructions(pinned=["far"], excluded=["empty"]))
    result = replan(result, 8.5 * 60, *city, vans=vans)
    assert (result.pinned, result.excluded) == (["far"], ["empty"])
    result = replan(result, 9 * 60, *city, vans=vans)
    assert (result.pinned, result.excluded) == ([], [])


def test_a_van_that_cannot_be_home_in_time_is_told_how_late(capsys):
    told = report(Position(**place(10)), 7)
    result = replan(None, 160.5, FULL, EMPTY, told=told, return_to_depot=True)
    print_plan(replan(result, 170, FULL, EMPTY, return_to_depot=True))
    printed = capsys.readouterr().out
    assert "Van 1 reaches its depot 20 min after its shift ends." in printed
    assert "7 bikes on board; 39 min back to the depot" in printed


def test_a_van_that_finished_in_time_is_not_called_late():
    result = plan(FULL, EMPTY, return_to_depot=True)
    for minutes in (170, 175, 179):
        result = replan(result, minutes, *SERVED, return_to_depot=True)
        assert "after its shift" not in " ".join(result.notes)
