"""Hourly temperature and precipitation, from a file or from Open-Meteo."""

from datetime import timedelta
from pathlib import Path

import polars as pl

from dockcast.errors import DockcastError
from dockcast.home import Home
from dockcast.settings.forecast import OPEN_METEO
from dockcast_models.forecast.cases import Cases
from dockcast_models.forecast.city_factor import WEATHER_MEMORY_DAYS
from dockcast_models.forecast.open_meteo import open_meteo_weather
from dockcast_models.forecast.weather_file import read_weather_file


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
    return open_meteo_weather(home, lat, lon, first, last)
