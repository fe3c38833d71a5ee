"""The simulator can write every packaged layout.

It shares the mapping with the reader, so this cannot find a wrong mapping. The written rows of
`tests/mappings/test_layouts.py` do.
"""

from datetime import UTC, date, datetime

import polars as pl
from polars.testing import assert_frame_equal

from dockcast.mappings.file_days import stated_days
from dockcast.reading.delivery import read_delivery
from dockcast.reading.rows import TRIP_ROWS
from dockcast.settings.gate import GateSettings
from dockcast.simulate.files import filed_trips, write_simulated
from dockcast.simulate.trips import Simulation
from dockcast.trips.gate.rules import judge
from tests.support.layouts import each


@each("layouts")
def test_simulated_trips_read_back_the_same(mapping, shape, tmp_path):
    day = shape.during[1].replace(day=14) if shape.during else date(2024, 6, 14)
    simulation = Simulation(mapping, 150, 8, junk_share=0.1, layout_name=shape.name)
    written = pl.concat(filed_trips(simulation, day, day))
    path = write_simulated(simulation, tmp_path, day, day)

    [batch] = read_delivery(path, path.name, mapping, tmp_path)

    assert stated_days(mapping, path.name) == (day, day)
    assert batch.rows.schema == TRIP_ROWS
    assert (batch.part.id_space, batch.part.extra_columns) == (shape.id_space, ())
    assert batch.part.time_resolution_s == shape.time_resolution_s
    copied = {"trip_id", "bike_id", "start_lat", "end_lon", "start_station_name"} & shape.fields
    copied |= {
        to
        for by, to in [("rider_type", "is_member"), ("bike_type", "is_electric")]
        if by in shape.fields
    }
    same = ["start_station_id", "end_station_id", "started_at", *copied]
    same += ["ended_at"] if "end_time" in shape.fields else []
    expected = written.with_columns(
        pl.col("started_at", "ended_at").dt.truncate(f"{shape.time_resolution_s}s")
    )
    assert_frame_equal(batch.rows.select(same), expected.select(same))
    if "duration" in shape.fields:
        assert (batch.rows["stated_duration_s"] - written["stated_duration_s"]).abs().max() <= 30
    quarantined = judge(batch, GateSettings(), datetime.now(UTC)).quarantined
    junk = written["junk"].drop_nulls()
    assert quarantined["reason"].to_list() == [kind for kind in junk if kind != "duplicate"]
