"""Asking Open-Meteo for hourly weather: seldom, one request at a time, and with a key if any."""

import hashlib
import os
import time
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import httpx
import polars as pl
from tenacity import RetryCallState, Retrying, retry_if_exception, stop_after_attempt

from dockcast.environment import with_secrets
from dockcast.errors import DockcastError
from dockcast.files import write_atomically
from dockcast.home import Home
from dockcast.retry_after import retry_after_s
from dockcast.times import UTC_TIME

KEY_VARIABLE = "DOCKCAST_OPEN_METEO_KEY"

# The archive trails the present by some days, and the forecast service keeps about three months.
_ARCHIVED_AFTER = timedelta(days=30)
_FORECAST_KEPT_S, _ARCHIVE_KEPT_S = 3600, 30 * 86_400
# While the service fails, an answer this much past its time is better than none.
_STANDS_IN_S = 5 * 3600
_RETRY_PAUSES_S = (1, 3, 9)
_LONGEST_RETRY_PAUSE_S = 60
# The free service allows 600 calls a minute, and counts a call for each two weeks of data.
_PAUSE_PER_DAY_S, _LEAST_PAUSE_S = 0.125 / 14, 0.25
_FREE_HOSTS = ("api.open-meteo.com", "archive-api.open-meteo.com")


def open_meteo_weather(home: Home, lat: float, lon: float, first: date, last: date) -> pl.DataFrame:
    """Hourly weather of these UTC days, both included."""
    split, settings = datetime.now(UTC).date() - _ARCHIVED_AFTER, home.settings.forecast
    periods = (
        (settings.open_meteo_archive_url, first, min(last, split), _ARCHIVE_KEPT_S),
        (
            settings.open_meteo_forecast_url,
            max(first, split + timedelta(1)),
            last,
            _FORECAST_KEPT_S,
        ),
    )
    return pl.concat(
        _cached(home, request_url(address, lat, lon, start, end), (end - start).days, kept_s)
        for address, start, end, kept_s in periods
        if start <= end
    )


def request_url(address: str, lat: float, lon: float, first: date, last: date) -> httpx.URL:
    try:
        url = httpx.URL(with_secrets(address, in_url=True))
    except httpx.InvalidURL:
        raise DockcastError("An open_meteo URL under [forecast] is not valid. Fix it.") from None
    if key := os.environ.get(KEY_VARIABLE, "").strip():
        url = url.copy_set_param("apikey", key)
    if "apikey" in url.params and url.host in _FREE_HOSTS:
        url = url.copy_with(host=f"customer-{url.host}")
    return url.copy_merge_params(
        {
            "latitude": f"{lat:.2f}",
            "longitude": f"{lon:.2f}",
            "start_date": str(first),
            "end_date": str(last),
            "hourly": "temperature_2m,precipitation",
            "timeformat": "unixtime",
        }
    )


def _cached(home: Home, url: httpx.URL, days: int, kept_s: float) -> pl.DataFrame:
    folder = home.folder("open-meteo")
    file = folder / f"{hashlib.sha256(str(url).encode()).hexdigest()[:32]}.arrow"
    if (kept := _read(file, kept_s)) is not None:
        return kept
    retrying = Retrying(
        retry=retry_if_exception(_may_pass),
        wait=_retry_pause_s,
        stop=stop_after_attempt(len(_RETRY_PAUSES_S) + 1),
        reraise=True,
    )
    try:
        weather = retrying(_ask, home, url, days)
    except (httpx.HTTPError, KeyError, TypeError, ValueError, pl.exceptions.PolarsError) as error:
        if (kept := _read(file, kept_s + _STANDS_IN_S)) is not None:
            return kept
        # The error's own text may hold the URL, and so the key.
        raise DockcastError(f"Open-Meteo at {url.host} gave no weather: {_why(error)}") from None
    write_atomically(file, weather.write_ipc(None).getvalue())
    for other in folder.glob("*.arrow"):
        with suppress(FileNotFoundError):
            if time.time() - other.stat().st_mtime > _ARCHIVE_KEPT_S:
                other.unlink()
    return weather


def _read(file: Path, within_s: float) -> pl.DataFrame | None:
    with suppress(OSError, pl.exceptions.PolarsError):
        if time.time() - file.stat().st_mtime < within_s:
            return pl.read_ipc(file.read_bytes())
    return None


def _ask(home: Home, url: httpx.URL, days: int) -> pl.DataFrame:
    # The free service takes one request at a time from an address, so operators take turns.
    with home.lake.lock("open-meteo"):
        response = httpx.get(url, timeout=20)
        time.sleep(max(days * _PAUSE_PER_DAY_S, _LEAST_PAUSE_S))
    hourly = response.raise_for_status().json()["hourly"]
    return pl.DataFrame(
        {
            "hour": (pl.Series(hourly["time"], dtype=pl.Int64) * 1_000_000).cast(UTC_TIME),
            "temperature_c": pl.Series(hourly["temperature_2m"], dtype=pl.Float64),
            # Open-Meteo gives the sum of the hour before.
            "precipitation_mm": pl.Series(hourly["precipitation"], dtype=pl.Float64).shift(-1),
        }
    )


def _may_pass(error: BaseException) -> bool:
    if not isinstance(error, httpx.HTTPStatusError):
        # Trying again after a time-out would hold up the other operators for too long.
        return isinstance(error, httpx.NetworkError | httpx.RemoteProtocolError)
    response = error.response
    is_busy = response.is_server_error or response.status_code == httpx.codes.TOO_MANY_REQUESTS
    return is_busy and retry_after_s(response.headers) <= _LONGEST_RETRY_PAUSE_S


def _retry_pause_s(state: RetryCallState) -> float:
    error = state.outcome and state.outcome.exception()
    asked_s = (
        retry_after_s(error.response.headers) if isinstance(error, httpx.HTTPStatusError) else 0
    )
    return max(asked_s, _RETRY_PAUSES_S[min(state.attempt_number, len(_RETRY_PAUSES_S)) - 1])


def _why(error: Exception) -> str:
    otherwise = "or remove the operator from [forecast.weather]."
    if not isinstance(error, httpx.HTTPError):
        return f"its answer is not hourly weather. Check its URL under [forecast], {otherwise}"
    if not isinstance(error, httpx.HTTPStatusError):
        return f"it cannot be reached ({type(error).__name__}). Try again later, {otherwise}"
    status = error.response.status_code
    if status == httpx.codes.TOO_MANY_REQUESTS:
        return (
            f"HTTP {status}. Its free service is for non-commercial use, and limits requests. "
            f"Try again later, or set {KEY_VARIABLE} to a subscription's key."
        )
    if error.response.is_server_error:
        return f"HTTP {status}. Try again later, {otherwise}"
    return f"HTTP {status}. Check {KEY_VARIABLE} and its URL under [forecast], {otherwise}"
