"""Rule 6: a trip leaves only on evidence."""

import gzip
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
    for day in range(10, 20):
        exported = datetime(2024, 6, day, 9)
        report = town.ingest(name, trips_between(exported - timedelta(days=7), exported))
    assert (report.accepted, report.replaced, report.duplicates) == (7 * 144, 6 * 144, 0)
    assert town.served() == 16 * 144
    assert town.departures()["2024-06-04"] == 144


@pytest.mark.parametrize("hours", [[0, 2, 4], [24, 0], [0, 24, 48, 24]])
def test_a_window_with_a_year_in_its_name_may_move_by_hours_or_backwards(town, hours):
    for hour in hours:
        first = datetime(2024, 6, 3, 12) + timedelta(hours=hour)
        town.ingest("last3days-2024.csv", trips_between(first, first + timedelta(days=3)))
    assert town.served() == (72 + max(hours)) * 6


@pytest.mark.parametrize("name", ["202406.csv", "trips.csv"])
def test_a_file_in_the_wrong_zone_is_corrected_whole(town, name):
    rows = trips_between("2024-06-03 06:00", "2024-06-06 20:00")
    for early in (timedelta(hours=4), timedelta(0)):
        town.ingest(
            name, [trip(n, r["began"] - early, lasting=300 + n) for n, r in enumerate(rows)]
        )
    assert (town.states(), town.served()) == (["replaced", "served"], 86 * 6)


def test_a_window_that_numbers_its_trips_from_one_each_time_loses_none(town):
    for day in (3, 4, 5):
        rows = trips_between(f"2024-06-0{day} 12:00", f"2024-06-0{day + 3} 12:00")
        town.ingest("window.csv", [row | {"id": n} for n, row in enumerate(rows)])
    assert town.served() == 5 * 144


@pytest.mark.parametrize("names", [("a.csv", "b.csv"), ("trips.csv", "trips.csv")])
@pytest.mark.parametrize("bike", [None, "7"])
def test_rides_without_ids_that_come_again_finished_count_once(town, names, bike):
    rows = [row | {"id": None, "bike": bike} for row in day_of_trips("2024-06-03", 40)]
    under_way = [row | {"ended": "", "destination": None} for row in rows[27:30]]
    town.ingest(names[0], rows[:27] + under_way)
    town.ingest(names[1], rows[10:])
    assert town.served() == town.history.hourly()["arrivals"].sum() == 40


def test_two_folders_may_each_number_their_trips_from_one(town):
    for area, count in (("north", 1000), ("south", 800)):
        rows = enumerate(NORTH[:count])
        town.ingest(f"{area}/{DATED}", [row | {"id": n, "origin": area} for n, row in rows])
    assert town.served() == 1800


def test_the_same_times_and_stations_under_other_ids_in_another_folder_are_held(town):
    town.ingest(f"north/{DATED}", NORTH)
    town.ingest(f"south/{DATED}", [row | {"id": f"s{row['id']}"} for row in NORTH[:800]])
    assert town.states() == ["served", "held"]


def test_a_part_sent_again_does_not_undo_the_whole(town):
    parts = {"north": NORTH, "south": SOUTH, "all": SOUTH + NORTH}
    for folder in (*parts, "north"):
        town.ingest(f"{folder}/{DATED}", parts[folder])
    assert (town.states(), town.served()) == (["replaced", "replaced", "served", "held"], 1800)


def test_a_correction_that_stops_in_a_row_replaces_only_as_far_as_it_goes(town):
    town.ingest(DATED, NORTH)
    town.ingest(DATED, town.file(DATED, without(NORTH[:700], 5)).read_bytes()[:-40])
    assert town.served() == 999


def test_an_older_window_keeps_the_rides_that_were_under_way(town):
    rows = trips_between("2024-06-03 00:00", "2024-06-05 12:00")
    under_way = trip("long", "2024-06-04 18:01:00", lasting=9 * 3600)
    town.ingest("window.csv", [*rows[72:], under_way])
    town.ingest("window.csv", rows[:288])
    assert town.served() == 361


def test_hourly_files_cut_by_return_time_are_all_served(town):
    rides = trips_between("2024-06-03 08:00", "2024-06-03 12:00", every_s=60)
    rides = [trip(r["id"], r["began"], lasting=300 + n % 7 * 500) for n, r in enumerate(rides)]
    for hour in range(8, 13):
        town.ingest("trips.csv", [ride for ride in rides if ride["ended"].hour == hour])
    assert town.served() == 240


def on_the_hour(first, last):
    """With no id, and the same two stations: only their stated durations tell them apart."""
    rows = trips_between(first, last, every_s=300)
    return [
        trip(None, start.replace(minute=0, second=0), lasting=0, seconds=300 + start.minute)
        for start in (row["began"] for row in rows)
    ]


def test_rounded_trips_of_other_days_are_other_trips(home):
    town = Town(home, layout={"time_resolution_s": 3600})
    town.ingest("one/202406.csv", on_the_hour("2024-06-01", "2024-06-03"))
    town.ingest("two/202406.csv", on_the_hour("2024-06-03", "2024-06-05"))
    assert town.served() == 4 * 288


@pytest.mark.parametrize("days", [1, 2])
def test_rounded_files_cut_inside_an_hour_lose_none_of_it(home, days):
    town = Town(home, layout={"time_resolution_s": 3600})
    for day in (3, 4, 5):
        first = datetime(2024, 6, day, 16, 30)
        town.ingest("trips.csv", on_the_hour(first, first + timedelta(days=days)))
    assert town.served() == (2 + days) * 288


def test_an_old_compressed_month_to_date_file_replaces_nothing(town):
    for last_day in (19, 11):
        rows = trips_between("2024-06-01", f"2024-06-{last_day}", every_s=3600)
        town.ingest("202406.csv.gz", gzip.compress(town.file("plain", rows).read_bytes()))
    assert (town.states(), town.served()) == (["served", "cut"], 18 * 24)


def test_the_start_of_a_month_sent_again_does_not_undo_the_rest(town):
    for last_day in ("03", "19", "03"):
        town.ingest("202406.csv", trips_between("2024-06-01", f"2024-06-{last_day}", 3600)[::-1])
    assert (town.states(), town.served()) == (["replaced", "served", "held"], 18 * 24)


def test_a_correction_that_only_drops_a_held_files_bad_tail_is_served(town):
    town.ingest(DATED, NORTH + ["garbage"] * 2000)
    town.ingest(DATED, NORTH)
    assert (town.states(), town.served()) == (["replaced", "served"], 1000)


def test_one_day_does_not_make_up_for_a_held_month(town):
    month = trips_between("2024-06-01", "2024-06-05")
    town.ingest("202406.csv", month + ["garbage"] * 2000)
    town.ingest("202406.csv", month[144:288])
    assert town.states() == ["held", "served"]


def test_souths_file_does_not_make_up_for_norths_unreadable_one(town):
    town.ingest("north/2024-06-02.csv", day_of_trips("2024-06-02"))
    town.ingest("south/2024-06-02.csv", day_of_trips("2024-06-02", 20, "south", origin="S"))
    town.ingest(f"north/{DATED}", b"who,knows\n1,2\n")
    town.ingest(f"south/{DATED}", SOUTH)
    assert town.states()[2] == "unreadable"
    town.ingest(f"mended/{DATED}", NORTH)
    assert town.states()[2] == "replaced"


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
