"""Rules 3, 4, 7 and 12: the account, the quarantine, time and money."""

import json
from decimal import Decimal

import pytest

from dockcast.home import Home
from tests.support.cli import dockcast
from tests.support.town import City, Town, trip

T = "2024-06-03 08:00:05"
HERE = {"origin_lat": 40.7, "origin_lon": -74.0}


def test_each_reason_keeps_file_line_and_value(town):
    report = town.ingest(
        "day.csv",
        [
            trip("good", T),
            "",
            "too,few,fields",
            trip("1", T, began="soon"),
            trip("2", T, ended="2080-01-01 00:00:00"),
            trip("3", T, lasting=-45),
            trip("4", T, seconds=-1),
            trip("5", T, destination="A", lasting=119),
            trip("6", T, destination="A", metres=0),
            trip("7", T, lasting=86_401),
            trip("8", T, rider="staff"),
            trip("9", T, destination_name="Depot"),
            trip("10", T, origin_name="Test rack"),
            trip("good", T),
        ],
    )
    malformed, bad_start, *rest = town.quarantine()
    assert malformed[:3] == ("day.csv", 4, "malformed_row")
    assert bad_start[1:3] == (5, "bad_time")
    assert "soon" in bad_start[3]
    assert [row[1:] for row in rest] == [
        (6, "bad_time", "2024-06-03T12:00:05Z to 2080-01-01T05:00:00Z"),
        (7, "negative_duration", "-45 s"),
        (8, "negative_duration", "-1 s"),
        (9, "zero_distance", "119 s at A"),
        (10, "zero_distance", "0.0 m"),
        (11, "too_long", "86401 s"),
        (12, "non_public", "staff"),
        (13, "non_public", "Depot"),
        (14, "non_public", "Test rack"),
    ]
    assert (report.rows_read, report.accepted, report.duplicates) == (13, 1, 1)
    assert sum(report.quarantined.values()) == 11


def test_the_first_reason_that_applies_is_given(town):
    report = town.ingest("day.csv", [trip("1", T, "A", "A", lasting=-5, rider="staff")])
    assert report.quarantined == {"negative_duration": 1}


def test_real_demand_that_looks_odd_is_accepted(town):
    town.ingest(
        "day.csv",
        [
            trip("round trip", T, "A", "A", lasting=120),
            trip("dead odometer", T, metres=0),
            trip("a whole day", T, lasting=86_400),
            trip("left in the street", T, "A", None, lasting=30),
            trip("street to street", T, None, None, lasting=30),
            trip("moved", T, None, None, 30, **HERE, destination_lat=40.71, destination_lon=-74.0),
            trip("stayed", T, None, None, 30, **HERE, destination_lat=40.7, destination_lon=-74.0),
        ],
    )
    assert [row[1:] for row in town.quarantine()] == [(8, "zero_distance", "30 s at 40.7, -74.0")]


def test_an_end_away_from_any_station_counts_at_the_other_and_in_the_city(town):
    town.ingest("day.csv", [trip("1", T, "A", None), trip("2", T, None, "A")])
    assert town.hourly() == [("A", "06-03 08-04:00", 1, 1)]
    assert town.history.hourly()["departures"].sum() == 2


@pytest.mark.parametrize("filed_by", ["start", "end"])
def test_a_ride_with_no_end_at_all_is_a_departure(home, filed_by):
    town = Town(home, filed_by=filed_by)
    rows = [
        trip("still out", T, "A", None, ended="", metres=0),
        trip(None, T, "A", None, ended="", bike="7"),
        trip("docked, but when", T, ended=""),
        trip("garbled", T, "A", None, ended="later"),
    ]
    town.ingest("day.csv", rows)
    assert [row[2:] for row in town.quarantine()] == [
        ("bad_time", "2024-06-03T12:00:05Z to no time"),
        ("bad_time", "later"),
    ]
    assert town.ingest("again.csv", [trip("still out", T), rows[1]]).duplicates == 2
    assert town.hourly() == [("A", "06-03 08-04:00", 2, 0), ("B", "06-03 08-04:00", 0, 1)]
    assert town.served() == 2


@pytest.mark.parametrize(("operator", "virtual"), [("metro_la", 4285), ("indego", 3000)])
def test_a_ride_to_a_virtual_station_is_a_departure(home, operator, virtual):
    text = (
        "trip_id,duration,start_time,end_time,start_station,start_lat,start_lon,end_station,"
        "end_lat,end_lon,bike_id,plan_duration,trip_route_category,passholder_type,bike_type\n"
        f"8,15,5/6/2021 12:05,5/6/2021 12:20,3005,,,{virtual},,,41,30,One Way,Walk-up,standard\n"
    )
    city = City(home, operator)
    city.ingest("trips.csv", text.encode())
    assert [(station, out, back) for station, _, out, back in city.hourly()] == [("3005", 1, 0)]


def test_rounded_times_are_judged_by_the_stated_duration(home):
    town = Town(home, layout={"time_resolution_s": 3600})
    on_the_hour = "2024-06-03 08:00:00"
    town.ingest(
        "day.csv",
        [
            trip("long enough", on_the_hour, "A", "A", lasting=0, seconds=900),
            trip("too short", on_the_hour, "A", "A", lasting=3600, seconds=20),
        ],
    )
    assert town.trip_ids() == ["long enough"]


def test_the_limits_are_settings(home):
    home.settings_file.write_text("[gate]\nlongest_trip_s = 599\n")
    assert Town(Home.open()).ingest("day.csv", [trip("1", T)]).quarantined == {"too_long": 1}


def test_the_repeated_hour_of_a_clock_change_is_two_hours(town):
    town.ingest("day.csv", [trip("1", "2023-11-05 01:56:10", ended="2023-11-05 01:01:10")])
    assert town.trips()["duration_s"].to_list() == [300]
    assert town.hourly() == [("A", "11-05 01-04:00", 1, 0), ("B", "11-05 01-05:00", 0, 1)]


def test_hours_are_local_clock_hours_in_a_half_hour_zone(home):
    town = Town(home, timezone="Asia/Kolkata")
    town.ingest("day.csv", [trip("1", "2024-06-03 08:10:05", lasting=2400)])
    assert town.hourly() == [("A", "06-03 08+05:30", 1, 0), ("B", "06-03 08+05:30", 0, 1)]


def test_money_is_exact_and_personal_data_stays_in_raw(town):
    town.ingest("day.csv", [trip("1", T, fare="0.10", birth_year=1971), "2,1971,broken"])
    assert town.trips().select("fare", "currency").rows() == [(Decimal("0.10"), "USD")]
    assert "1971" not in f"{town.trips().rows()} {town.quarantine()}"


@pytest.mark.slow
@pytest.mark.parametrize(
    "variable",
    [
        {"PANDERA_VALIDATION_ENABLED": "False"},
        {"PANDERA_VALIDATION_DEPTH": "SCHEMA_ONLY"},
        {"PANDERA_USE_NARWHALS_BACKEND": "True"},
    ],
)
def test_no_variable_of_panderas_opens_the_gate(town, variable):
    file = town.file("day.csv", [trip("1", T), trip("2", T, lasting=-45)])
    done = dockcast(town.home, "ingest", "town", file, "--json", environment=variable)
    assert json.loads(done.stdout)["quarantined"] == {"negative_duration": 1}
    assert town.trip_ids() == ["1"]
