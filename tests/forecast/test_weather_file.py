import pytest

from dockcast.errors import DockcastError
from dockcast.features.calendar import Calendar
from dockcast_models.forecast.weather_file import read_weather_file
from tests.support.demand import utc

OSLO = Calendar("Europe/Oslo", "NO")
HEADER = "time,temperature_c,precipitation_mm\n"


def read(tmp_path, text):
    (tmp_path / "weather.csv").write_text(text)
    return read_weather_file(tmp_path / "weather.csv", OSLO)


def test_an_hourly_file(tmp_path):
    rows = read(
        tmp_path, HEADER + "2024-06-01T08:00+02:00,14.5,0.2\n2024-06-01T07:00Z,15,\n"
    ).rows()
    assert rows == [(utc("2024-06-01T06:00Z"), 14.5, 0.2), (utc("2024-06-01T07:00Z"), 15, None)]


def test_a_daily_file_is_spread_over_the_local_day(tmp_path):
    weather = read(tmp_path, HEADER + "2024-06-01,14,12\n")
    assert weather.row(0) == (utc("2024-06-01T00:00+02:00"), 14, 0.5)
    assert weather.height == 24


@pytest.mark.parametrize(
    "text",
    [
        "",
        "time,temp\n2024-06-01,1\n",
        HEADER + "2024-06-01T08:00,1,0\n",
        HEADER + "2024-06-01,warm,0\n",
    ],
)
def test_a_bad_file_gets_one_message(tmp_path, text):
    with pytest.raises(DockcastError, match=r"weather\.csv cannot be read.*needs the columns"):
        read(tmp_path, text)


HOURLY = HEADER + "2024-06-13T08:00+02:00,14.5,0.2\n2024-06-13T09:00+02:00,-1,\n"


@pytest.mark.parametrize(
    "text",
    [
        HOURLY.replace(",", ";").replace(".", ","),
        HOURLY.replace(",", "\t"),
        HOURLY.replace(HEADER, "Time,Temperature (°C),PRECIPITATION MM\n"),
        "\ufeffWeather at the harbour\n\n" + HOURLY.replace("\n", "\r\n") + ",,\r\n",
        HOURLY.replace("2024-06-13T", "13.06.2024 ").replace("-1,", "-1,n/a"),
    ],
)
def test_a_resaved_file_reads_like_the_clean_one(tmp_path, text):
    assert read(tmp_path, text).rows() == [
        (utc("2024-06-13T06:00Z"), 14.5, 0.2),
        (utc("2024-06-13T07:00Z"), -1, None),
    ]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("01/06/2024,14,0\n", "line 2, time '01/06/2024' could have its day or its month first"),
        ("2024-06-01,14,0\n2024-06-02,14,5,0\n", "line 3 is malformed"),
        ("2024-06-01,14,0\n,14,5\n", "line 3, time '' is not a date"),
        ("", "no rows"),
    ],
)
def test_a_doubtful_row_is_named(tmp_path, rows, cause):
    with pytest.raises(DockcastError, match=cause):
        read(tmp_path, HEADER + rows)
