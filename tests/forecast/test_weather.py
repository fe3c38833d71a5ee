import json
import os
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta
from http.server import BaseHTTPRequestHandler
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import polars as pl
import pytest

from dockcast.errors import DockcastError
from dockcast.features.calendar import Calendar
from dockcast.home import Home
from dockcast_models.forecast import open_meteo
from dockcast_models.forecast.cases import Cases
from dockcast_models.forecast.weather import weather_for
from tests.support.demand import utc
from tests.support.servers import http_server

OSLO = Calendar("Europe/Oslo", "NO")


@pytest.fixture
def service(home, monkeypatch):
    """Answers two hours in Open-Meteo's format, after its `failures`, and notes what is asked."""
    state = SimpleNamespace(asked=[], failures=[], open=[], overlapped=False)
    monkeypatch.setattr(open_meteo, "_RETRY_PAUSES_S", (0, 0, 0))
    monkeypatch.setattr(open_meteo, "_LEAST_PAUSE_S", 0)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            state.asked.append((url.path, dict(parse_qsl(url.query))))
            state.open.append(self)
            time.sleep(0.02)
            state.overlapped |= len(state.open) > 1
            state.open.remove(self)
            hourly = {"time": [0, 3600], "temperature_2m": [5, 6.5], "precipitation": [9, 0.4]}
            self.send_response(state.failures.pop(0) if state.failures else 200)
            self.end_headers()
            self.wfile.write(json.dumps({"hourly": hourly}).encode())

    with http_server(Handler) as host:
        home.settings_file.write_text(
            "".join(
                f'forecast.open_meteo_{part}_url = "http://{host}/{part}?apikey=s3cret"\n'
                for part in ("forecast", "archive")
            )
        )
        yield state


def weather(lat=59.913, days_old=1):
    now = datetime.now(UTC)
    features = pl.DataFrame({"lat": lat, "lon": 10.75, "data_through": now - timedelta(days_old)})
    return weather_for(Home.open(), "open-meteo", Cases.of(OSLO, features, OSLO.hours_from(now, 2)))


def test_open_meteo_gives_the_past_from_its_archive(service):
    assert weather(days_old=90).row(0) == (utc("1970-01-01T00:00Z"), 5, 0.4)
    (first_path, archive), (second_path, forecast) = service.asked
    assert (first_path, second_path, forecast["latitude"]) == ("/archive", "/forecast", "59.91")
    assert archive["start_date"] < archive["end_date"] < forecast["start_date"]


@pytest.mark.parametrize(("code", "tries", "advice"), [(429, 4, "non-commercial"), (400, 1, "KEY")])
def test_a_key_is_sent_and_is_in_no_message(service, caplog, code, tries, advice):
    caplog.set_level("INFO")
    service.failures = [code] * 9
    with pytest.raises(DockcastError, match=rf"gave no weather.*{code}.*{advice}") as refusal:
        weather()
    assert [query["apikey"] for _, query in service.asked] == ["s3cret"] * tries
    assert "s3cret" not in str(refusal.value) + caplog.text


def test_a_key_from_the_environment_goes_to_the_subscribers_server(monkeypatch):
    monkeypatch.setenv("DOCKCAST_OPEN_METEO_KEY", "paid")
    day = date(2024, 6, 1)
    url = open_meteo.request_url("https://api.open-meteo.com/v1/forecast", 1, 2, day, day)
    assert (url.host, url.params["apikey"]) == ("customer-api.open-meteo.com", "paid")


def test_a_refusal_is_retried_and_the_answer_is_kept(service):
    service.failures = [429, 503]
    assert weather().equals(weather())
    assert len(service.asked) == 3


def test_an_old_answer_stands_in_for_some_hours_only(service, home):
    def age(hours):
        for file in (home.root / "open-meteo").iterdir():
            os.utime(file, (time.time() - hours * 3600,) * 2)

    first = weather()
    service.failures = [503] * 8
    age(2)
    assert weather().equals(first)
    assert len(service.asked) == 5
    age(7)
    with pytest.raises(DockcastError, match="HTTP 503"):
        weather()


def test_operators_take_turns(service):
    with ThreadPoolExecutor(5) as pool:
        list(pool.map(weather, [10.0, 20.0, 30.0, 40.0, 50.0]))
    assert (len(service.asked), service.overlapped) == (5, False)
