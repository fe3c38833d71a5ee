"""Rule 6: a trip leaves only on evidence."""

from datetime import datetime, timedelta

import pytest

from tests.support.town import Town, day_of_trips, trip, trips_between

DATED = "2024-06-03.csv"
NORTH = day_of_trips("2024-06-03", 1000)
SOUTH = day_of_trips("2024-06-03", 800, prefix="south", origin="S")


def without(rows, *positions):
    return [row for position, row in enumerate(rows) if position not in positions]


@pytest.mark.parametrize("a_day", [48, 144])
def test_daily_files_of_one_name_cut_at_17_are_all_served(town, a_day):
    for day in range(3, 7):
        first = datetime(2024, 6, day, 17)
        rows = trips_between(first, first + timedelta(days=1), every_s=86_400 // a_day)
        assert town.ingest("trips.csv", rows).replaced == 0
    assert town.served() == 4 * a_day
    assert town.departures()["2024-06-05"] == a_day


@pytest.mark.parametrize("name", ["last7days.csv", "last7days-2024.csv"])
def test_a_rolling_window_loses_no_morning(town, name):
    for day in range(10, 14):
        exported = datetime(2024, 6, day, 9)
        report = town.ingest(name, trips_between(exported - timedelta(days=7), exported))
    assert (report.accepted, report.replaced, report.duplicates) == (7 * 144, 6 * 144, 0)
    assert town.served() == 10 * 144
    assert town.departures()["2024-06-04"] == 144


def test_a_window_cut_by_return_time_keeps_the_trips_after_a_long_rides_start(town):
    early = trips_between("2024-06-03 00:00", "2024-06-05 00:00")
    long_ride = trip("long", "2024-06-03 10:01:00", lasting=9 * 3600)
    town.ingest("window.csv", [*early, long_ride])
    town.ingest("window.csv", [long_ride, *trips_between("2024-06-03 18:00", "2024-06-05 18:00")])
    assert town.served() == 2 * 144 + 108 + 1


def test_one_name_in_two_folders_holds_two_files(town):
    town.ingest(f"north/{DATED}", NORTH)
    town.ingest(f"south/{DATED}", SOUTH)
    assert town.served() == 1800

    assert town.ingest(f"north/{DATED}", without(NORTH, 5, 6)).replaced == 1000
    assert town.served() == 1798
    assert [(file.path, file.state) for file in town.files()] == [
        (f"north/{DATED}", "replaced"),
        (f"south/{DATED}", "served"),
        (f"north/{DATED}", "served"),
    ]


def test_a_correction_may_come_from_another_folder(town):
    town.ingest(f"monday/{DATED}", NORTH)
    town.ingest(f"tuesday/{DATED}", without(NORTH, 5))
    assert town.served() == 999


@pytest.mark.parametrize("name", [DATED, "trips.csv"])
def test_a_cut_upload_replaces_nothing(town, name):
    whole = town.file(name, NORTH).read_bytes()
    for content in (whole, NORTH[:600], whole[:30_011], whole):
        town.ingest(name, content)
        assert town.served() == 1000
    assert town.states() == ["replaced", "cut", "cut", "served"]


def test_a_misdated_file_is_gone_once_it_is_corrected(town):
    misdated = [
        trip(row["id"], row["began"] + timedelta(days=30)) for row in day_of_trips("2024-06-03")
    ]
    town.ingest("2024-06-02.csv", day_of_trips("2024-06-02"))
    town.ingest(DATED, misdated)
    assert town.covered_days() == ["2024-06-02", "2024-07-03"]
    town.ingest(DATED, day_of_trips("2024-06-03"))
    assert town.covered_days() == ["2024-06-02", "2024-06-03"]
    assert town.served() == 48
    assert town.history.hourly()["hour"].max().month == 6


def test_the_original_sent_again_undoes_a_bad_correction(town):
    for rows, served in ((NORTH, 1000), (NORTH[300:], 700), (NORTH, 1000)):
        town.ingest(DATED, rows)
        assert town.served() == served


def test_an_undated_correction_replaces_its_own_span_to_the_second(town):
    town.ingest("trips.csv", NORTH)
    report = town.ingest("trips.csv", without(NORTH[200:700], 100, 101, 102))
    assert (report.accepted, report.replaced) == (497, 500)
    assert town.trip_ids() == sorted(row["id"] for row in without(NORTH, 300, 301, 302))


def test_a_correction_that_marks_a_trip_corrupt_removes_it(town):
    rows = day_of_trips("2024-06-03")
    town.ingest("trips.csv", rows)
    town.ingest("trips.csv", [*rows[:9], rows[9] | {"ended": "never"}, *rows[10:]])
    assert town.served() == 23


@pytest.mark.parametrize("name", [DATED, "trips.csv"])
@pytest.mark.parametrize(("mode", "served"), [("add", 1800), ("replace", 800)])
def test_other_trips_under_the_same_name_wait_for_a_person(town, name, mode, served):
    town.ingest(name, NORTH)
    (file,) = town.ingest(name, SOUTH).files
    assert (file.status, file.held) == ("held", 800)
    assert "--replace" in file.problem
    assert "--add" in file.problem
    assert town.served() == 1000
    town.release(name, mode=mode)
    assert town.departures() == {"2024-06-03": served}


def test_a_correction_of_one_file_does_not_make_up_for_another_that_is_held(town):
    for rows in (NORTH, SOUTH, without(NORTH, 5)):
        town.ingest(DATED, rows)
    assert town.states() == ["replaced", "held", "served"]


def test_a_header_only_file_takes_nothing_away(town):
    town.ingest(DATED, NORTH)
    town.ingest(DATED, [])
    assert town.served() == 1000


def test_the_same_days_under_another_name_add(town):
    town.ingest("east.csv", NORTH)
    town.ingest("west.csv", SOUTH)
    assert town.served() == 1800


def test_a_yearly_name_loses_nothing(town):
    town.ingest("01.csv", day_of_trips("2023-01-10"))
    town.ingest("01.csv", day_of_trips("2024-01-10"))
    assert town.covered_days() == ["2023-01-10", "2024-01-10"]


def test_strays_in_a_daily_file_neither_replace_nor_are_lost(town):
    spill = trip("after midnight", "2024-06-04 00:30:01")
    town.ingest("trips.csv", [*day_of_trips("2024-06-03"), spill])
    town.ingest("trips.csv", day_of_trips("2024-06-04"))
    town.ingest("trips.csv", [trip("late", "2024-06-04 23:55:01"), *day_of_trips("2024-06-05")])
    assert town.departures() == {"2024-06-03": 24, "2024-06-04": 26, "2024-06-05": 24}


def test_files_cut_by_return_time_are_corrected_by_return_time(home):
    town, rows = Town(home, filed_by="end"), day_of_trips("2024-06-04")
    overnight = trip("overnight", "2024-06-03 23:55:01", lasting=12 * 3600)
    town.ingest("4th.csv", [overnight, *rows])
    town.ingest("4th.csv", rows)
    assert town.departures() == {"2024-06-04": 24}


def test_a_correction_brings_back_the_copy_that_it_had_hidden(town):
    rows = day_of_trips("2024-06-03")
    town.ingest("a.csv", rows)
    assert town.ingest("b.csv", rows[9:10]).duplicates == 1
    town.ingest("a.csv", without(rows, 9))
    assert [file.served for file in town.files()] == [0, 1, 23]
