from decimal import Decimal

import pytest


@pytest.mark.parametrize(
    ("operator", "layout", "text", "station_id"),
    [
        ("citibike_nyc", "lyft", "5379.10", "5379.10"),
        ("citibike_nyc", "lyft", "5379.1", "5379.10"),
        ("citibike_nyc", "lyft", "5379,1", "5379.10"),
        ("citibike_nyc", "lyft", " JC105 ", "JC105"),
        ("citibike_nyc", "lyft", "NULL", None),
        ("toronto", "title_snake", "7130.0", "7130"),
        ("chattanooga", "portal", "1,317", "1317"),
        ("chattanooga", "portal", "1.317", "1317"),
        ("helsinki_hsl", "od_trips", "41", "041"),
        ("helsinki_hsl", "od_trips", "A27", "A27"),
        ("ecobici_ba", "recorridos_2024", "156BAEcobici", "156"),
        ("ecobici_cdmx", "estacionarribo", "266-267", "266-267"),
    ],
)
def test_station_ids(trip, operator, layout, text, station_id):
    assert trip(operator, layout, end_station_id=text)["end_station_id"] == station_id


def test_a_trimmed_name_is_the_id_where_there_is_no_id_column(trip):
    row = trip(
        "wroclaw_wrm",
        "historia",
        start_station_name="Fosa Miejska\xa0",
        end_station_name="Poza stacją",
    )
    assert (row["start_station_id"], row["start_station_name"]) == ("Fosa Miejska", "Fosa Miejska")
    assert (row["end_station_id"], row["end_station_name"]) == (None, None)


def test_an_empty_id_is_away_whatever_the_name(trip):
    row = trip("healthyride", "snake_case", end_station_name="BIKE 70707")
    assert (row["end_station_id"], row["end_station_name"]) == (None, None)


def test_an_id_fused_into_the_name(trip):
    row = trip("mobi", "nobike", start_station_id_and_name="0069 7th & Granville")
    assert (row["start_station_id"], row["start_station_name"]) == ("0069", "7th & Granville")


def test_an_end_without_an_id_column_takes_the_id_that_starts_give_its_name(trip):
    names = {"start_station_name": "Bank", "end_station_name": "Bank"}
    row = trip("london_santander", "no_end_station_id", start_station_id="7", **names)
    assert row["end_station_id"] == "7"


@pytest.mark.parametrize(
    ("operator", "layout", "fields", "matched"),
    [
        ("wroclaw_wrm", "historia", {"end_station_name": ".RELOKACYJNA"}, ".RELOKACYJNA"),
        ("wroclaw_wrm", "historia", {"end_station_name": "pl. Grunwaldzki"}, None),
        ("citibike_nyc", "lyft", {"start_station_id": "Shop Morgan "}, "Shop Morgan"),
        ("metro_la", "bike_type_minutes", {"rider_type": "Testing"}, "Testing"),
        ("houston_bcycle", "bcycle_2014", {"rider_type": "Maintenance"}, "Maintenance"),
    ],
)
def test_non_public(trip, operator, layout, fields, matched):
    assert trip(operator, layout, **fields)["non_public"] == matched


@pytest.mark.parametrize(
    ("text", "trip_id"),
    [
        ("0063744151842162", "0063744151842162"),
        ("1234E56789012345", "1234E56789012345"),
        ("6.37442E+13", None),
        ("2.32651993E+08", "232651993"),
        ("232.651.993", "232651993"),
    ],
)
def test_trip_ids(trip, text, trip_id):
    assert trip("citibike_nyc", "lyft", trip_id=text)["trip_id"] == trip_id


@pytest.mark.parametrize(
    ("lat", "lon", "place"),
    [
        ("40,735", "-73,985", (40.735, -73.985)),
        ("0", "0", (None, None)),
        ("140.7", "-73.9", (None, None)),
        ("40.7", "NA", (None, None)),
    ],
)
def test_coordinates(trip, lat, lon, place):
    row = trip("citibike_nyc", "lyft", start_lat=lat, start_lon=lon)
    assert (row["start_lat"], row["start_lon"]) == place


@pytest.mark.parametrize(
    "text",
    ["35.04,-85.31", "POINT (-85.31 35.04)", "{'type': 'Point', 'coordinates': [-85.31, 35.04]}"],
)
def test_points(trip, text):
    row = trip("chattanooga", "portal", start_point=text)
    assert (row["start_lat"], row["start_lon"]) == (35.04, -85.31)


@pytest.mark.parametrize(
    ("text", "fare"),
    [
        ("$0.10 ", "0.1"),
        ("2,50", "2.5"),
        (".5", "0.5"),
        ("$1,234.56", "1234.56"),
        ("($2.00)", "-2"),
    ],
)
def test_money_is_exact(trip, text, fare):
    row = trip("houston_bcycle", "bcycle_2012", fare=text)
    assert (row["fare"], row["currency"]) == (Decimal(fare), "USD")


@pytest.mark.parametrize(
    ("text", "is_member"),
    [("RFID Card Member", True), ("Non-RFID Card Member", False), ("Visitor", None)],
)
def test_the_longest_phrase_decides_the_rider_type(trip, text, is_member):
    assert trip("houston_bcycle", "bcycle_2014", rider_type=text)["is_member"] is is_member


@pytest.mark.parametrize(
    ("operator", "layout", "text", "metres"),
    [
        ("biketown", "sobi", "2,500", 4023.36),
        ("mobi", "nobike", "1.313", 1313),
        ("mobi", "nobike", "1,313.5", 1313.5),
    ],
)
def test_distance_is_in_metres(trip, operator, layout, text, metres):
    assert trip(operator, layout, distance=text)["distance_m"] == pytest.approx(metres)


@pytest.mark.parametrize("longitude", ["(71.08)", "71,08-", "\uff0d\uff17\uff11\uff0e\uff10\uff18"])
def test_a_station_list_as_a_spreadsheet_or_a_web_page_spells_it(read, longitude):
    header = "Station;Station ID;Latitude;Longitude;# of Docks"
    stations = read("bluebikes", f"{header}\nMill\xa0Gate;M1;42.35;{longitude};19\n")
    assert stations.rows() == [("M1", "Mill Gate", 42.35, -71.08, 19)]
