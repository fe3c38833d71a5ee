"""Every packaged layout reads its written rows in `layouts/` as the trips written beside them."""

import csv
import json
import re
from datetime import UTC, datetime

import pytest
from polars.testing import assert_frame_equal

from dockcast.reading.delivery import read_delivery
from dockcast.settings.gate import GateSettings
from dockcast.trips.gate.rules import judge
from tests.support.layouts import MAPPINGS, each, expected_rows, write_file, written


def read_written(mapping, name, folder):
    case = written(mapping.operator)[name]
    path = write_file(case, folder / "delivery")
    [piece] = read_delivery(path, path.name, mapping, folder)
    assert piece.part.layout in (name, case.get("read_as"))
    assert piece.part.extra_columns == ()
    return piece


def assert_read_as_written(mapping, name, folder):
    rows = read_written(mapping, name, folder).rows.drop("line", strict=False)
    assert_frame_equal(rows, expected_rows(written(mapping.operator)[name]), rel_tol=1e-9)


@each("layouts", "station_lists")
def test_the_written_rows_are_read_as_written(mapping, shape, tmp_path):
    assert_read_as_written(mapping, shape.name, tmp_path)


@each("layouts")
def test_the_mapping_lists_the_written_columns_in_order(mapping, shape):
    first_line = written(mapping.operator)[shape.name]["file"].splitlines()[0]
    if first_line.startswith("{"):
        cells = list(json.loads(first_line))
    else:
        [cells] = csv.reader([first_line], delimiter=max(",;\t", key=first_line.count))
    assert len(shape.columns) == len(cells)
    if shape.header:
        assert list(shape.columns) == [cell.lstrip("\t") for cell in cells]


@each("layouts")
def test_the_gate_stops_only_the_written_rides_of_staff_and_depots(mapping, shape, tmp_path):
    batch = read_written(mapping, shape.name, tmp_path)
    passed, quarantined = judge(batch, GateSettings(), datetime.now(UTC))
    marks = expected_rows(written(mapping.operator)[shape.name])["non_public"]
    assert passed.height == marks.null_count()
    assert quarantined.select("reason", "value").rows() == [
        ("non_public", mark) for mark in marks.drop_nulls()
    ]


@each("layouts")
def test_a_mapping_with_its_start_and_end_stations_swapped_fails(mapping, shape, tmp_path):
    # A dockless layout has only coordinates to swap.
    ends = r"^(start|end)(?=_l)" if shape.is_dockless else r"^(start|end)(?=_station)"
    other = {"start": "end", "end": "start"}
    columns = {
        column: field and re.sub(ends, lambda end: other[end[0]], field)
        for column, field in shape.columns.items()
    }

    def check(layout):
        alone = mapping.model_copy(update={"layouts": (layout,)})
        assert_read_as_written(alone, shape.name, tmp_path)

    check(shape)
    with pytest.raises(AssertionError, match=r"start_(station_id|lat)"):
        check(shape.model_copy(update={"columns": columns}))


@pytest.mark.parametrize("mapping", MAPPINGS, ids=lambda mapping: mapping.operator)
def test_no_written_layout_has_left_its_mapping(mapping):
    mapped = {shape.name for shape in (*mapping.layouts, *mapping.station_lists)}
    assert set(written(mapping.operator)) == mapped


@pytest.mark.parametrize("mapping", MAPPINGS, ids=lambda mapping: mapping.operator)
def test_a_mapping_that_names_depots_has_a_written_ride_to_one(mapping):
    cases = [case for case in written(mapping.operator).values() if "trips" in case]
    marks = [mark for case in cases for mark in expected_rows(case)["non_public"].drop_nulls()]
    names_depots = bool(mapping.non_public.named or mapping.non_public.pattern)
    assert any(map(mapping.non_public.includes, marks)) == names_depots
