from datetime import datetime

import numpy as np
import polars as pl

from dockcast.features.calendar import Calendar
from dockcast.settings.calendar import Event
from dockcast_models.forecast.cases import Cases
from dockcast_models.forecast.events import with_events
from tests.support.demand import utc


def test_an_event_reaches_the_stations_within_its_radius():
    oslo, at = Calendar("Europe/Oslo", "NO"), utc("2024-06-01T18:00+02:00")
    stations = {"station_id": ["near", "far", "unplaced"], "lat": [60.004, 60.005, None]}
    features = pl.DataFrame(stations | {"lon": 10.0, "data_through": at})
    hours = {"start": datetime(2024, 6, 1, 19), "end": datetime(2024, 6, 1, 21)}
    concert = Event(name="Concert", lat=60, lon=10, arrivals=4, **hours)
    cases = Cases.of(oslo, features, oslo.hours_from(at, 2))
    means, (note,) = with_events(np.ones((6, 2), np.float32), cases, [concert])
    assert means[:, 1].tolist() == [1, 4, 1, 1, 1, 1]
    assert note.endswith("at 1 of 3 stations.")
