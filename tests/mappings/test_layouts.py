"""Every packaged layout reads its written rows in `layouts/` as the trips written beside them.

The rows are invented, in the operator's published columns and formats. Nothing in those files comes
from a mapping, the reader or the simulator. A field that they leave out must be read as null.
`read_as` names an earlier layout that has the same columns and meaning, and so wins the tie.
"""

import csv
import io
import re
from datetime import datetime, time
from functools import cache
from pathlib import Path

import polars as pl
import pytest
import yaml
from polars.testing import assert_frame_equal
from xlsxwriter import Workbook

from dockcast.mappings.catalog import packaged_mappings
from dockcast.reading.delivery import read_delivery
from dockcast.reading.rows import STATION_ROWS, TRIP_ROWS

MAPPINGS = packaged_mappings()


def each(*kinds):
    return pytest.mark.parametrize(
        ("mapping", "shape"),
        [
            pytest.param(mapping, shape, id=f"{mapping.operator}-{shape.name}")
            for mapping in MAPPINGS
            for kind in kinds
            for shape in getattr(mapping, kind)
        ],
    )


@cache
def written(operator):
    return yaml.safe_load((Path(__file__).with_name("layouts") / f"{operator}.yaml").read_bytes())


def write_workbook(text, path):
    """With dates and times as cells of those types, as the operators' workbooks have them."""
    with Workbook(path, {"default_date_format": "yyyy-mm-dd hh:mm:ss"}) as workbook:
        sheet = workbook.add_worksheet()
        for number, row in enumerate(csv.reader(io.StringIO(text))):
            sheet.write_row(number, 0, map(typed_cell, row))


def typed_cell(text):
    if re.match(r"\d{4}-\d\d-\d\d", text):
        return datetime.fromisoformat(text)
    return time.fromisoformat(text) if re.match(r"\d\d:\d\d", text) else text


def read_and_expected(mapping, name, folder):
    case, path = written(mapping.operator)[name], folder / "delivery"
    if case.get("workbook"):
        write_workbook(case["file"], path)
    else:
        path.write_text(case["file"], encoding="utf-8")
    [piece] = read_delivery(path, path.name, mapping, folder)
    assert piece.part.layout in (name, case.get("read_as"))
    assert piece.part.extra_columns == ()
    schema = TRIP_ROWS if "trips" in case else STATION_ROWS
    expected = pl.read_csv((case.get("trips") or case["stations"]).encode(), infer_schema=False)
    expected = expected.select(
        pl.Series(column, [None] * expected.height, dtype)
        if column not in expected
        else typed_column(expected[column], dtype)
        for column, dtype in schema.items()
        if column != "line"
    )
    return piece.rows.drop("line", strict=False), expected


def typed_column(texts, dtype):
    if dtype == pl.Boolean:
        return texts == "true"
    return texts.str.to_datetime(time_zone="UTC") if dtype == pl.Datetime else texts.cast(dtype)


@each("layouts", "station_lists")
def test_the_written_rows_are_read_as_written(mapping, shape, tmp_path):
    assert_frame_equal(*read_and_expected(mapping, shape.name, tmp_path), rel_tol=1e-9)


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
        assert_frame_equal(*read_and_expected(alone, shape.name, tmp_path), rel_tol=1e-9)

    check(shape)
    with pytest.raises(AssertionError, match=r"start_(station_id|lat)"):
        check(shape.model_copy(update={"columns": columns}))


@pytest.mark.parametrize("mapping", MAPPINGS, ids=lambda mapping: mapping.operator)
def test_no_written_layout_has_left_its_mapping(mapping):
    mapped = {shape.name for shape in (*mapping.layouts, *mapping.station_lists)}
    assert set(written(mapping.operator)) == mapped
