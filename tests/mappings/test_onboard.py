from datetime import UTC, date, datetime

import pytest
from typer.testing import CliRunner

from dockcast.errors import DockcastError
from dockcast.mappings.catalog import load_mapping, operator_names
from dockcast.reading.delivery import read_delivery
from dockcast.simulate.files import write_simulated
from dockcast.simulate.trips import Simulation
from dockcast_app.cli.commands.onboard import app

SAMPLE = """Velo export
Hire ref;Cycle no;Hired on;Hired at;Pickup stand;Back at;Drop-off stand;Length;Gender;Price
1;B7;03.06.2024;08:00;Gare;03.06.2024 08:12;Opéra;12;F;1,20
2;B8;03.06.2024;09:00;Opéra;03.06.2024 09:30;Gare;30;M;0
"""
FACTS = ["--operator", "lyon", "--timezone", "Europe/Paris", "--city", "Lyon", "--country", "fr"]


@pytest.fixture
def sample(tmp_path):
    path = tmp_path / "export.csv"
    path.write_text(SAMPLE, encoding="cp1252")
    return path


def onboard(*arguments, typed=""):
    return CliRunner().invoke(app, list(map(str, arguments)), input=typed)


def test_it_asks_for_what_the_sample_cannot_tell(home, sample):
    done = onboard(sample, typed="lyon\nEurope/Paris\nLyon\nFR\nsideways\nday_first\n")

    assert done.exit_code == 0, done.output
    assert "2024-06-03T08:00:00+02:00  2024-06-03T08:12:00+02:00  Gare" in done.stdout
    mapping = load_mapping(home, "lyon")
    [batch] = read_delivery(sample, sample.name, mapping, home.folder("scratch"))
    assert mapping.first_day == date(2024, 1, 1)
    assert batch.rows.select("trip_id", "bike_id", "started_at", "end_station_id").row(0) == (
        "1",
        "B7",
        datetime(2024, 6, 3, 6, tzinfo=UTC),
        "Opéra",
    )


def test_options_correct_the_guesses_and_the_times_give_the_unit(home, sample):
    columns = ["--column", "Length=duration", "--column", "Cycle no="]
    done = onboard(sample, *FACTS, "--date-order", "day_first", "--currency", "eur", *columns)

    assert done.exit_code == 0, done.output
    [layout] = load_mapping(home, "lyon").layouts
    assert (layout.duration_unit, layout.currency) == ("minutes", "EUR")
    assert (layout.columns["Cycle no"], layout.columns["Price"]) == (None, "fare")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (FACTS[:2], "--timezone"),
        (FACTS, "--date-order"),
        ([*FACTS, "--date-order", "day_first", "--timezone", "Lyon"], "time zone"),
        ([*FACTS, "--operator", "../lyon"], "--operator"),
    ],
)
def test_a_wrong_call_saves_nothing(home, sample, options, cause):
    done = onboard(sample, *options)
    assert done.exit_code == 2
    assert cause in done.output
    assert "lyon" not in operator_names(home)


def test_an_existing_operator_is_not_replaced_unasked(home, sample):
    done = onboard(sample, *FACTS, "--operator", "divvy")
    assert isinstance(done.exception, DockcastError)
    assert load_mapping(home, "divvy").city == "Chicago"


def test_a_vendors_layout_is_recognised_and_a_wrong_zone_is_pointed_out(home, tmp_path):
    day = date(2024, 6, 14)
    path = write_simulated(Simulation(load_mapping(home, "oslo_bysykkel")), tmp_path, day, day)

    assert "Check the time zone" not in onboard(path, *FACTS).stdout
    assert "vendor: urban_sharing" in (home.folder("mappings") / "lyon.yaml").read_text()
    wrong = onboard(path, *FACTS, "--replace", "--timezone", "America/Sao_Paulo")
    assert "Check the time zone" in wrong.stdout


def test_ids_with_decimals_are_declared(home, tmp_path):
    day = date(2024, 6, 14)
    path = write_simulated(Simulation(load_mapping(home, "citibike_nyc"), 50), tmp_path, day, day)
    assert onboard(path, *FACTS).exit_code == 0
    assert load_mapping(home, "lyon").layouts[0].station_ids.tidy("5379.1") == "5379.10"


NUMBERED = """bicycle_id,start_time,end_time,start_location,end_location
1,2019-01-01 00:04:00,2019-01-01 00:10:00,0701,1203
2,2019-01-01 00:20:00,2019-01-01 00:31:00,1203,0701
"""
LIST = """place_id,short_name,place_name,lat,lng,num_of_rack,datetime_start,datetime_end
51,701,Gare,45.7600,4.8600,15.0,2019-01-01 00:00:01,2019-05-31 23:55:03
52,1203,Opéra,45.7680,4.8360,22.0,2019-01-01 00:00:01,2019-05-31 23:55:03
"""
COORDINATES = """start_latitude,start_longitude,start_time,end_latitude,end_longitude,end_time
45.7602,4.8601,2025-02-10T08:00:00,45.7679,4.8361,2025-02-10T08:12:00
45.7680,4.8360,2025-02-10T09:00:00,45.7610,4.8600,2025-02-10T09:12:00
45.7600,4.8600,2025-02-10T10:00:00,,,2025-02-10T10:12:00
"""
FAR_TRIP = "45.7000,4.8000,2025-02-10T11:00:00,45.7100,4.8000,2025-02-10T11:12:00\n"
FEED = """{"last_updated": "2025-02-10T08:00:00Z", "data": {"stations": [
{"station_id": "51", "name": [{"text": "Gare", "language": "fr"}], "lat": 45.76, "lon": 4.86},
{"station_id": "52", "name": [{"text": "Opéra", "language": "fr"}], "lat": 45.768, "lon": 4.836}
]}}"""


@pytest.fixture
def files(tmp_path):
    def write(*texts):
        paths = [tmp_path / f"sample_{letter}" for letter, _ in zip("ab", texts, strict=False)]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text, encoding="utf-8")
        return paths

    return write


def trips_between(stations):
    rows = (f"2024-06-13 08:00:00,2024-06-13 08:12:00,{start},{end}\n" for start, end in stations)
    return "start_time,end_time,start_station_id,end_station_id\n" + "".join(rows)


def rows_of(home, path):
    [piece] = read_delivery(path, path.name, load_mapping(home, "lyon"), home.folder("scratch"))
    return piece.rows


def test_seconds_since_1970_with_decimals_are_times(home, files):
    [trips] = files(
        "time_start,station_id_start,station_id_end,duration\n1700000000.000,7,8,240.0\n"
    )
    assert onboard(trips, *FACTS, "--duration-unit", "seconds").exit_code == 0
    assert rows_of(home, trips)["ended_at"][0] == datetime(2023, 11, 14, 22, 17, 20, tzinfo=UTC)


def test_a_station_list_is_drafted_with_the_ids_that_the_trips_use(home, files):
    stations, trips = files(LIST, NUMBERED)
    done = onboard(stations, trips, *FACTS)

    assert "has 2 of their 2 stations" in done.stdout
    assert load_mapping(home, "lyon").first_day == date(2019, 1, 1)
    assert rows_of(home, trips)["start_station_id"].to_list() == ["0701", "1203"]
    assert rows_of(home, stations).row(0) == ("0701", "Gare", 45.76, 4.86, 15)


@pytest.mark.parametrize("listing", [LIST, FEED])
def test_coordinates_are_matched_to_stations_that_are_near(home, files, listing):
    trips, stations = files(COORDINATES, listing)
    assert onboard(trips, stations, *FACTS).exit_code == 0

    assert not load_mapping(home, "lyon").is_dockless
    ends = rows_of(home, trips).select("start_station_id", "end_station_name", "end_lat")
    assert ends.rows() == [("51", "Opéra", 45.768), ("52", None, 45.761), ("51", None, None)]


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        ([COORDINATES], "coordinates but no stations.*--dockless"),
        ([COORDINATES, LIST.replace("45.7", "46.7")], "No listed station lies within 75 m"),
        ([COORDINATES, LIST.replace("45.7680", "46.7680")], "only 51 is near any trip"),
        ([LIST], "a list of stations. Give a trip file"),
        (
            [NUMBERED.replace("0701", "").replace("1203", "")],
            "Only 0 of 2 trips start at a station",
        ),
        ([trips_between([(5, "")] + [("", "")] * 199)], "Only 1 of 200 trips"),
        ([trips_between((f"{n} High St", f"{n} Low St") for n in range(100))], "like addresses"),
        ([COORDINATES + FAR_TRIP * 17, LIST], "Only 3 of 20 trips.*within 75 m"),
        ([COORDINATES, "lat,lon\n45.76,4.86\n"], "columns lat, lon has no ids or names"),
        ([NUMBERED.replace("start_time,end_time", "end_time,start_time")], "negative_duration"),
    ],
)
def test_a_mapping_that_could_give_no_forecast_is_not_saved(home, files, texts, cause):
    done = onboard(*files(*texts), *FACTS)
    with pytest.raises(DockcastError, match=cause):
        raise done.exception
    assert "lyon" not in operator_names(home)


def test_a_city_without_stations_is_saved_when_asked_for(home, files):
    assert onboard(*files(COORDINATES), *FACTS, "--dockless").exit_code == 0
    assert load_mapping(home, "lyon").is_dockless


def test_a_likely_depot_is_pointed_out(home, files):
    done = onboard(*files(NUMBERED.replace("0701", "Atelier").replace("1203", "Gare")), *FACTS)
    assert "may be depots or virtual stations: Atelier (its name)" in done.stdout


def test_a_mistyped_field_gets_the_nearest(home, files):
    done = onboard(*files(NUMBERED, LIST), *FACTS, "--column", "num_of_rack=capacty")
    assert "Did you mean `capacity`?" in str(done.exception)


def test_row_numbers_are_no_ids_and_free_docks_no_capacity(home, files):
    listing = "OBJECTID,number,name,Docks available,Total docks\n1,2,Gare,3,15\n2,1,Parc,4,20\n"
    trips, stations = files(trips_between([(1, 2)]), listing)
    assert onboard(trips, stations, *FACTS).exit_code == 0
    assert rows_of(home, stations).row(0) == ("2", "Gare", None, None, 15)


def test_a_translated_name_keeps_its_quotes(home, files):
    feed = FEED.replace("Gare", r"Platz \"1\" S\u00fcd")
    assert onboard(*files(COORDINATES, feed), *FACTS).exit_code == 0
    assert load_mapping(home, "lyon").match_by_distance.stations[0].name == 'Platz "1" Süd'
