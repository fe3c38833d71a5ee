"""Generated for every packaged layout: what the simulator writes in it reads back the same."""

import json
from datetime import UTC, date, datetime

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from dockcast.mappings.catalog import packaged_mappings
from dockcast.mappings.file_days import stated_days
from dockcast.mappings.layout import column_key
from dockcast.reading.delivery import read_delivery
from dockcast.reading.rows import TRIP_ROWS
from dockcast.settings.gate import GateSettings
from dockcast.simulate.files import filed_trips, write_simulated
from dockcast.simulate.trips import Simulation
from dockcast.trips.gate.rules import judge

MAPPINGS = packaged_mappings()


def each(shapes):
    return pytest.mark.parametrize(
        ("mapping", "shape"),
        [
            pytest.param(mapping, shape, id=f"{mapping.operator}-{shape.name}")
            for mapping in MAPPINGS
            for shape in getattr(mapping, shapes)
        ],
    )


@each("layouts")
def test_layout_reads_back_what_was_written_in_it(mapping, shape, tmp_path):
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


@each("station_lists")
def test_station_list_reads_back(mapping, shape, tmp_path):
    values = {"station_id": "4242", "name": "Mill Gate", "lat": "50.5", "lon": "4.25"}
    values |= {"point": "50.5,4.25", "capacity": "17"}
    path = tmp_path / "stations.csv"
    table = pl.DataFrame({name: [values.get(field)] for name, field in shape.columns.items()})
    table.write_csv(path, include_header=shape.header)

    [table] = read_delivery(path, path.name, mapping, tmp_path)

    fields = set(shape.columns.values())
    place = (50.5, 4.25) if fields & {"lat", "point"} else (None, None)
    assert table.part.id_space in {layout.id_space for layout in mapping.layouts}
    assert table.rows.rows() == [
        (
            "4242" if "station_id" in fields else "Mill Gate",
            "Mill Gate",
            *place,
            17 if "capacity" in fields else None,
        )
    ]


@pytest.mark.parametrize("mapping", MAPPINGS, ids=lambda mapping: mapping.operator)
def test_mapping_has_the_published_layouts_and_invents_no_column(mapping, shared_data):
    facts = json.loads((shared_data / "operators" / f"{mapping.operator}.json").read_bytes())
    published = {layout["name"]: layout["columns"] for layout in facts["layouts"]}
    mapped = {layout.name: list(layout.columns) for layout in mapping.layouts}
    known = {column_key(column) for columns in published.values() for column in columns}

    assert mapping.timezone == facts["timezone"]
    assert mapping.layouts[0].name == next(iter(published))
    assert {name: mapped.get(name) for name in published} == published
    assert {column_key(column) for columns in mapped.values() for column in columns} == known
    for station in facts["non_public_stations"]:
        fused_id = station.split()[0]
        assert mapping.non_public.includes(station.strip()) or mapping.non_public.includes(fused_id)
    for layout in mapping.layouts:
        samples = shared_data / "samples" / mapping.operator / layout.name
        assert layout.checked_on_real_file == samples.is_dir()
