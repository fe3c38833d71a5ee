import json
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlsplit

import polars as pl
import pytest

from dockcast.errors import DockcastError
from dockcast.features.calendar import Calendar
from dockcast.home import Home
from dockcast_models.forecast.cases import Cases
from dockcast_models.forecast.weather import weather_for
from tests.support.demand import utc

OSLO = Calendar("Europe/Oslo", "NO")


@pytest.fixture
def open_meteo(home):
    """A local server that answers two hours in Open-Meteo's format, and notes what it was asked."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            asked.append((url.path, dict(parse_qsl(url.query))))
            hourly = {"time": [0, 3600], "temperature_2m": [5, 6.5], "precipitation": [9, 0.4]}
            self.send_response(429 if asked[-1][1]["latitude"] == "0.00" else 200)
            self.end_headers()
            self.wfile.write(json.dumps({"hourly": hourly}).encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.01,)).start()
        home.settings_file.write_text(
            "".join(
                f'forecast.open_meteo_{part}_url = "http://127.0.0.1:{server.server_port}/{part}"\n'
                for part in ("forecast", "archive")
            )
        )
        yield asked
        server.shutdown()


def cases_today(lat, days_old):
    now = datetime.now(UTC)
    features = pl.DataFrame({"lat": lat, "lon": 10.75, "data_through": now - timedelta(days_old)})
    return Cases.of(OSLO, features, OSLO.hours_from(now, 2))


def test_open_meteo_gives_the_past_from_its_archive(open_meteo):
    weather = weather_for(Home.open(), "open-meteo", cases_today(59.913, days_old=90))
    assert weather.row(0) == (utc("1970-01-01T00:00Z"), 5, 0.4)
    (first_path, archive), (second_path, forecast) = open_meteo
    assert (first_path, second_path, forecast["latitude"]) == ("/archive", "/forecast", "59.91")
    assert archive["start_date"] < archive["end_date"] < forecast["start_date"]


def test_a_refusal_by_open_meteo_gets_one_message(open_meteo):
    with pytest.raises(DockcastError, match=r"gave no weather.*429"):
        weather_for(Home.open(), "open-meteo", cases_today(0.0, days_old=1))
