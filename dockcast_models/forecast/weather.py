"""Hourly temperature and precipitation, from a file or from Open-Meteo."""

from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import httpx
import polars as pl

from dockcast.errors import DockcastError
from dockcast.home import Home
from dockcast.settings.forecast import OPEN_METEO
from dockcast.times import UTC_TIME
from dockcast_models.forecast.cases import Cases
from dockcast_models.forecast.city_factor import WEATHER_MEMORY_DAYS
from dockcast_models.forecast.weather_file import read_weather_file

# The archive trails the present by some days, and the forecast service keeps about three months.
_ARCHIVED_AFTER = timedelta(days=30)


def weather_for(home: Home, source: str, cases: Cases) -> pl.DataFrame:
    """`WEATHER` of these cases and of the days behind their features, as far as it is known."""
    calendar, features = cases.calendar, cases.features
    if source != OPEN_METEO:
        return read_weather_file(home.root / Path(source).expanduser(), calendar)
    lat, lon = features.select(pl.median("lat", "lon")).row(0)
    if lat is None:
        raise DockcastError("Open-Meteo needs a place, and no station has coordinates.")
    earliest = calendar.day_of(features["data_through"].sort()[0])
    first, last = (
        earliest - timedelta(days=WEATHER_MEMORY_DAYS + 2),
        cases.hours["day"].sort()[-1] + timedelta(days=1),
    )
    split = datetime.now(UTC).date() - _ARCHIVED_AFTER
    settings = home.settings.forecast
    periods = (
        (settings.open_meteo_archive_url, first, min(last, split)),
        (settings.open_meteo_forecast_url, max(first, split + timedelta(days=1)), last),
    )
    return pl.concat(
        _ask_open_meteo(url, lat, lon, start, end) for url, start, end in periods if start <= end
    )


def _ask_open_meteo(url: str, lat: float, lon: float, first: date, last: date) -> pl.DataFrame:
    query = {
        "latitude": f"{lat:.2f}",
        "longitude": f"{lon:.2f}",
        "start_date": str(first),
        "end_date": str(last),
        "hourly": "temperature_2m,precipitation",
        "timeformat": "unixtime",
    }
    try:
        hourly = httpx.get(url, params=query, timeout=20).raise_for_status().json()["hourly"]
        return pl.DataFrame(
            {
                "hour": pl.from_epoch(pl.Series(hourly["time"], dtype=pl.Int64)),
                "temperature_c": pl.Series(hourly["temperature_2m"], dtype=pl.Float64),
                # Open-Meteo gives the sum of the hour before.
                "precipitation_mm": pl.Series(hourly["precipitation"], dtype=pl.Float64).shift(-1),
            }
        ).with_columns(pl.col("hour").dt.replace_time_zone("UTC").cast(UTC_TIME))
    except (httpx.HTTPError, KeyError, TypeError, ValueError, pl.exceptions.PolarsError) as error:
        raise DockcastError(
            f"Open-Meteo at {url} gave no weather ({str(error).splitlines()[0]}). "
            "Try again later, or remove the operator from [forecast.weather]."
        ) from error
