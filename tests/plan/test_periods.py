from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import polars as pl
import pytest

from dockcast.errors import DockcastError
from dockcast.settings.operator import OperatorSettings
from dockcast.settings.weekly import Rush
from dockcast_models.plan.demand import HourlyDemand
from dockcast_models.plan.periods import Period, next_rush

OSLO = ZoneInfo("Europe/Oslo")


@pytest.mark.parametrize(
    ("at", "start"),
    [
        ("2024-07-01T05:30+02:00", "2024-07-01T07:00+02:00"),
        ("2024-07-01T07:00+02:00", "2024-07-01T07:00+02:00"),
        ("2024-07-01T07:01+02:00", "2024-07-01T16:00+02:00"),
        ("2024-06-30T23:30+00:00", "2024-07-01T07:00+02:00"),
        ("2024-10-26T20:00+02:00", "2024-10-27T07:00+01:00"),
    ],
)
def test_next_rush_is_in_local_time(at, start):
    rush = next_rush(OperatorSettings().rushes, OSLO, datetime.fromisoformat(at))
    assert rush.start == datetime.fromisoformat(start)
    assert rush.end - rush.start == timedelta(hours=3)


def test_a_rush_may_cross_midnight_and_a_clock_change():
    night = [Rush(start=time(23), end=time(4))]
    rush = next_rush(night, OSLO, datetime(2024, 10, 26, 12, tzinfo=OSLO))
    assert rush.end - rush.start == timedelta(hours=6)


def test_a_rush_counts_only_on_its_days():
    rushes = [
        Rush(start=time(7), end=time(10), days=["mon", "fri"]),
        Rush(start=time(11), end=time(17), days=["sat"]),
    ]
    saturday = datetime(2024, 7, 6, 5, tzinfo=OSLO)
    assert next_rush(rushes, OSLO, saturday).start == saturday.replace(hour=11)
    assert next_rush(rushes, OSLO, saturday.replace(hour=12)).start == saturday.replace(
        day=8, hour=7
    )


def test_no_rushes_is_a_clear_error():
    with pytest.raises(DockcastError, match="rushes"):
        next_rush([], OSLO, datetime.now(UTC))


def test_part_of_an_hour_gives_that_part_of_its_riders():
    hours = [datetime(2024, 7, 1, hour, tzinfo=UTC) for hour in (5, 6, 7, 8)]
    forecast = pl.DataFrame(
        {"station_id": "b", "hour": hours, "departures": [4.0, 8, 12, 16], "arrivals": 4.0}
    )
    period = Period(hours[0] + timedelta(minutes=30), hours[2] + timedelta(minutes=15))
    demand = HourlyDemand.of(forecast, pl.Series(["a", "b"])).during(period)
    assert demand.departures.tolist() == [[0, 0, 0], [2, 8, 3]]
    assert demand.arrivals.tolist() == [[0, 0, 0], [2, 4, 1]]
