"""Plans for small made-up cities, with no store, and an independent check of their tours."""

import math
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import polars as pl
import pytest

from dockcast.home import Home
from dockcast.settings import Settings
from dockcast.supply.ageing import as_of
from dockcast.supply.columns import FEATURES
from dockcast_models.forecast.result import Forecast
from dockcast_models.plan.city import plan_city
from dockcast_models.plan.instructions import Instructions
from dockcast_models.plan.model import Dispatch

# A Monday. The assumed shift runs from 04:00 to the rush, which is from 07:00 to 10:00.
AT = datetime(2024, 7, 1, 4, tzinfo=UTC)
KM_PER_DEGREE = 111.195
DEFAULT_MINUTES_PER_KM = 3.9


def place(north_km=0.0, east_km=0.0):
    """On the equator, where a degree is as long either way."""
    return {"lat": north_km / KM_PER_DEGREE, "lon": east_km / KM_PER_DEGREE}


def station(name, bikes, docks, *, before=(0, 0), rush=(0, 0), km=0.0, east=0.0, **state):
    """`before` and `rush` are hourly (departures, arrivals); `km` is how far north it lies."""
    counts = {"bikes_available": bikes, "docks_available": docks, "supply_age_s": 1.0}
    hours = [before] * 3 + [rush] * 3
    return {"station_id": name, "hours": hours} | counts | place(km, east) | state


def plan(*stations, at=AT, earlier=None, told=None, root="unused", **settings):
    home = Home(Path(root))
    vars(home)["settings"] = Settings(plan={"depots": {"yard": place()}} | settings)
    hours = pl.DataFrame(
        [
            (each["station_id"], AT + timedelta(hours=hour), *riders)
            for each in stations
            for hour, riders in enumerate(each["hours"])
        ],
        {
            "station_id": pl.String,
            "hour": pl.Datetime("us", "UTC"),
            "departures": pl.Float64,
            "arrivals": pl.Float64,
        },
        orient="row",
    )
    described = {"station_id": pl.String, "name": pl.String, "capacity": pl.Int64}
    described |= {"lat": pl.Float64, "lon": pl.Float64}
    observed = [
        each | {"observed_at": at - timedelta(seconds=age)} if age is not None else each
        for each in stations
        for age in [each["supply_age_s"]]
    ]
    supply = as_of(pl.DataFrame(observed, described | dict(FEATURES)), at)
    forecast = Forecast("town", "UTC", at, hours, supply.select(*described), AT, False, "seasonal")
    town = SimpleNamespace(operator="town", city="Town", timezone="UTC")
    return plan_city(home, town, forecast, supply, earlier or Dispatch(), told or Instructions())


def route(result, van=0):
    return [stop.station_id for stop in result.tours[van].stops]


def straight_minutes(one, other):
    degrees = math.hypot(one["lat"] - other["lat"], one["lon"] - other["lon"])
    return degrees * KM_PER_DEGREE * DEFAULT_MINUTES_PER_KM


def assert_drivable(
    result, stations, *, drive=straight_minutes, depot=None, stop=2, bike=0.5, fewest=2
):
    """Drive every tour. With a `depot`, each must end there in time."""
    stations = {each["station_id"]: each for each in stations}
    for tour in result.tours:
        here, load, clock = dict(tour.start), tour.start.load, tour.start.leave_at
        assert clock >= tour.shift_start
        for each in tour.stops:
            there = stations.pop(each.station_id)
            assert there["supply_age_s"] <= 300
            assert there.get("is_renting") is not False
            assert abs(each.bikes) >= fewest
            assert each.station_id not in result.excluded
            assert -each.bikes <= there["bikes_available"]
            if there["docks_available"] is not None:
                assert each.bikes <= there["docks_available"]
            load -= each.bikes
            assert 0 <= load == each.load <= tour.van_bikes
            clock += timedelta(minutes=drive(here, there))
            assert (each.arrive_at - clock).total_seconds() == pytest.approx(0, abs=2)
            assert each.arrive_at >= result.at - timedelta(seconds=1)
            clock += timedelta(minutes=stop + bike * abs(each.bikes))
            here = there
        if tour.stops:
            clock += timedelta(minutes=drive(here, depot) if depot else 0)
            assert clock <= tour.shift_end + timedelta(seconds=1)
            assert load <= tour.start.load
