"""Rule 8: stations and their history."""

from datetime import date

from tests.support.town import day_of_trips, trip


def seen(day, name, lat=40.7, count=4):
    return day_of_trips(day, count, origin_name=name, origin_lat=lat, origin_lon=-74.0)


def history_of_a(town, *columns):
    return town.history.stations().filter(station_id="A").select(columns).rows()


def test_ids_stay_text(town):
    town.ingest("a.csv", [trip("1", "2024-06-03 08:00:05", "5379.10", "5379.1")])
    assert town.history.stations()["station_id"].to_list() == ["5379.1", "5379.10"]


def test_a_trip_reports_under_the_name_of_its_day(town):
    town.ingest("new.csv", seen("2024-06-03", "Market Square"))
    town.ingest("old.csv", seen("2023-06-03", "Market"))
    assert history_of_a(town, "name", "valid_from", "valid_to") == [
        ("Market", date(2023, 6, 3), date(2024, 6, 3)),
        ("Market Square", date(2024, 6, 3), None),
    ]
    assert town.trips()["start_station_name"].to_list() == ["Market"] * 4 + ["Market Square"] * 4


def test_a_move_keeps_demand_and_a_far_reuse_starts_afresh(town):
    places = {"2024-06-03": 40.7, "2024-06-04": 40.7001, "2024-06-05": 40.703, "2024-06-06": 40.8}
    town.ingest("a.csv", [row for day, lat in places.items() for row in seen(day, "Market", lat)])
    assert history_of_a(town, "lat", "valid_from", "demand_since") == [
        (40.7, date(2024, 6, 3), date(2024, 6, 3)),
        (40.703, date(2024, 6, 5), date(2024, 6, 3)),
        (40.8, date(2024, 6, 6), date(2024, 6, 6)),
    ]


def test_one_bad_fix_is_not_a_move(town):
    town.ingest("a.csv", seen("2024-06-03", "Market") + seen("2024-06-04", "Market", 55.7, count=1))
    assert history_of_a(town, "lat") == [(40.7,)]


def test_capacity_comes_from_dated_station_lists(town):
    town.ingest("trips.csv", seen("2024-01-05", "Market"))
    town.ingest("stations-2024-06.csv", b"code,title,docks\nA,MARKET,20\n")
    town.ingest("stations-2024-03.csv", b"code,title,docks\nA,MARKET,12\n")
    assert history_of_a(town, "name", "capacity", "valid_from") == [
        ("Market", 12, date(2024, 1, 5)),
        ("Market", 20, date(2024, 6, 1)),
    ]


def test_a_correction_adds_a_row_and_says_when_it_was_learned(town):
    town.ingest("a.csv", seen("2024-06-03", "Markte"))
    town.ingest("a.csv", seen("2024-06-03", "Market"))
    wrong, right = town.history.station_beliefs().filter(station_id="A").iter_rows(named=True)
    assert (wrong["name"], right["name"], right["superseded_at"]) == ("Markte", "Market", None)
    assert wrong["learned_at"] < wrong["superseded_at"] == right["learned_at"]


def test_lists_of_one_name_in_two_folders_both_hold_and_each_can_be_corrected(town):
    for folder, row in (("north", "A,Market,12"), ("south", "S,Pier,20"), ("north", "A,Market,14")):
        town.ingest(f"{folder}/stations-2024-06.csv", f"code,title,docks\n{row}\n".encode())
    assert town.history.stations()["station_id", "capacity"].rows() == [("A", 14), ("S", 20)]
    assert town.states() == ["replaced", "served", "served"]
