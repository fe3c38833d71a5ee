"""Rule 9: a new id with the same name and place, beginning as the old one stops."""

from datetime import date

import pytest

from tests.support.town import day_of_trips


def trips(station, days, name="Market", lat=40.7):
    place = {"origin_lat": lat, "origin_lon": lat and -74.0}
    rows = (day_of_trips(f"2024-06-{day:02}", 10, station) for day in days)
    about = {"origin": station, "origin_name": name, "destination": None} | place
    return [row | about for day in rows for row in day]


def departures(town):
    counts = town.history.hourly().drop_nulls("station_id")
    return dict(counts["station_id", "departures"].group_by("station_id").sum().rows())


def test_a_renumbered_station_keeps_its_history_under_its_new_id(town):
    town.ingest("old.csv", trips("17", [1, 2, 3]))
    town.ingest("new.csv", trips("TA9", [4], name="MARKET", lat=40.7002))
    assert departures(town) == {"TA9": 40}
    assert set(town.trips()["start_station_id"]) == {"TA9"}
    assert town.history.stations().select("station_id", "name", "demand_since").rows() == [
        ("TA9", "Market", date(2024, 6, 1)),
        ("TA9", "MARKET", date(2024, 6, 1)),
    ]
    town.withdraw("new.csv")
    assert (departures(town), town.served()) == ({"17": 30}, 30)


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        pytest.param(trips("2", [3, 4]), {"2": 50}, id="both ids on the day of the change"),
        pytest.param(trips("2", [25]), {"2": 40}, id="after a closure"),
        pytest.param(trips("2", [4], lat=None), {"2": 40}, id="no place"),
        pytest.param(trips("2", [4]) + trips("3", [5]), {"3": 50}, id="twice"),
        pytest.param(trips("2", [2, 3]), {"1": 30, "2": 20}, id="a twin rack"),
        pytest.param(trips("2", [4], lat=40.702), {"1": 30, "2": 10}, id="another place"),
        pytest.param(trips("2", [4], name="Church"), {"1": 30, "2": 10}, id="another name"),
    ],
)
def test_what_counts_as_the_same_station(town, rows, expected):
    town.ingest("all.csv", trips("1", [1, 2, 3]) + rows)
    assert departures(town) == expected


@pytest.mark.parametrize("church_lat", [40.703, 40.8])
def test_two_stations_that_swap_ids_keep_their_own_trips(town, church_lat):
    before = trips("1", [1, 2, 3]) + trips("2", [3], "Church", church_lat)
    after = trips("2", [4]) + trips("1", [4], "Church", church_lat)
    town.ingest("all.csv", before + after)
    assert departures(town) == {"2": 40, "1": 20}
    assert town.history.stations().select("station_id", "name").rows() == [
        ("1", "Church"),
        ("2", "Market"),
    ]


def test_the_days_before_an_earlier_rename_come_along(town):
    rows = trips("1", [1], "Old Market", None) + trips("1", [2], lat=None)
    town.ingest("all.csv", rows + trips("2", [3], lat=None))
    assert departures(town) == {"2": 30}


def test_a_closed_stations_trips_never_go_to_the_one_that_takes_its_id(town):
    before = trips("1", [1, 2, 3]) + trips("2", [1, 2], "Church", 40.8)
    town.ingest("all.csv", before + trips("2", [4]))
    assert departures(town) == {"2": 40, "2 (until 2024-06-02)": 20}


def test_a_straggler_on_the_old_id_undoes_nothing(town):
    town.ingest("all.csv", trips("1", [1, 2]) + trips("2", range(3, 21)) + trips("1", [19])[:1])
    assert departures(town) == {"2": 201}


def test_two_stations_of_one_name_and_no_place_are_left_apart(town):
    ids_and_days = ("1", 1), ("2", 1), ("3", 2), ("4", 2)
    town.ingest("all.csv", [row for id, day in ids_and_days for row in trips(id, [day], lat=None)])
    assert departures(town) == dict.fromkeys("1234", 10)


def test_files_that_overlap_across_a_renumbering_count_each_trip_once(town):
    town.ingest("old.csv", trips("1", [1, 2]))
    town.ingest("new.csv", [row | {"origin": "2"} for row in trips("1", [2, 3, 4])])
    assert departures(town) == {"2": 40}
