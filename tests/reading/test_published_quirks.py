"""Oddities of operators' published files, on made-up rows."""

from datetime import UTC, datetime

import pytest

from dockcast.errors import UnreadableFileError
from tests.support.layouts import write_file

CDMX = (
    "Genero_Usuario,Edad_Usuario,Bici,Ciclo_Estacion_Retiro,Fecha_Retiro,Hora_Retiro,"
    "Ciclo_EstacionArribo,Fecha Arribo,Hora_Retiro\n"
    "F,41,7,12,15/01/2021,9:00:00,14,15/01/2021,9:25:00"
)
TORONTO = (
    "trip_id,trip_start_time,trip_stop_time,trip_duration_seconds,from_station_name,"
    "to_station_name,user_type\n"
)


@pytest.mark.parametrize(
    ("operator", "station_id", "name", "mark"),
    [
        ("capital_bikeshare", "32901", "Renamed store", "32901"),
        ("capital_bikeshare", "31999", "Motivate BX Tech office", "Motivate BX Tech office"),
        ("divvy", "671", "HUBBARD ST CHECKING (LBS-WH-TEST)", "HUBBARD ST CHECKING (LBS-WH-TEST)"),
        ("taipei_youbike", None, "河濱維修中心", "河濱維修中心"),
        ("taipei_youbike", None, "市民活動中心", None),
        ("seoul_ddareungi", "9998", "센터", "09998"),
        ("seoul_ddareungi", "99998", "센터", "99998"),
        ("seoul_ddareungi", "99999", "센터", "99999"),
    ],
)
def test_depots_are_not_public(trip, operator, station_id, name, mark):
    row = trip(operator, None, start_station_id=station_id, start_station_name=name)
    assert row["non_public"] == mark


def test_a_testing_pass_is_not_public(trip):
    assert trip("metro_la", None, rider_type="Testing")["non_public"] == "Testing"


@pytest.mark.parametrize(("model", "is_electric"), [("ASTRO", True), ("ICONIC", False)])
def test_an_electric_model(trip, model, is_electric):
    assert trip("toronto", None, bike_type=model)["is_electric"] is is_electric


def test_an_alias_names_the_second_of_two_like_columns(read):
    assert read("ecobici_cdmx", CDMX).select("started_at", "ended_at").rows() == [
        (datetime(2021, 1, 15, 15, tzinfo=UTC), datetime(2021, 1, 15, 15, 25, tzinfo=UTC))
    ]


def test_a_repeat_that_no_alias_explains_is_named_as_the_cause(read):
    with pytest.raises(
        UnreadableFileError, match=r"called Fecha_Retiro.*Fecha_Retiro#2: Fecha_Arr"
    ):
        read("ecobici_cdmx", CDMX.replace("Fecha Arribo", "Fecha_Retiro"))


def test_a_duration_column_that_names_its_unit(read, csv_of):
    ride = {"start_time": "8/30/2016 8:00", "end_time": "8/30/2016 8:07", "duration": "420000"}
    content = csv_of("capital_bikeshare", "duration_ms", ride).replace("Duration", "Duration (ms)")
    assert read("capital_bikeshare", content)["stated_duration_s"].to_list() == [420]


@pytest.mark.parametrize(
    ("written", "days"),
    [
        (["2016-02-11", "2016-12-11", "13/11/2016", "2016-01-12"], "11-02 11-12 11-13 12-01"),
        (["2016-07-02", "2016-07-12"], "07-02 07-12"),
        (["2016-07-02", "2016-07-20", "21/07/2016"], "07-02 07-20 07-21"),
    ],
)
def test_half_swapped_dates_are_put_right_and_sound_ones_kept(read, tmp_path, written, days):
    rows = "".join(f"1,{day} 12:00:00,{day} 12:10:00,600,A,B,Member\n" for day in written)
    workbook = write_file({"workbook": True, "file": TORONTO + rows}, tmp_path / "2016.xlsx")
    trips = read("toronto", workbook.read_bytes())
    for column in ("started_at", "ended_at"):
        assert trips[column].dt.strftime("%m-%d").to_list() == days.split()


def test_times_since_1970_may_have_decimals(read, csv_of):
    rides = [{"start_time": text} for text in ("1653343831220.000", "1653343831220,5")]
    assert read("bixi", csv_of("bixi", "epoch_ms", *rides))["started_at"].to_list() == [
        datetime(2022, 5, 23, 22, 10, 31, micros, tzinfo=UTC) for micros in (220_000, 220_500)
    ]
