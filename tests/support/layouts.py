"""The written rows of each packaged layout, and the trips or stations that they stand for.

The rows are invented, in the operator's published columns and formats. A field that a case leaves
out is null. `read_as` names an earlier layout with the same columns and meaning, which wins ties.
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
from xlsxwriter import Workbook

from dockcast.mappings.catalog import packaged_mappings
from dockcast.reading.rows import STATION_ROWS, TRIP_ROWS

MAPPINGS = packaged_mappings()
_FOLDER = Path(__file__).parents[1] / "mappings" / "layouts"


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
    return yaml.safe_load((_FOLDER / f"{operator}.yaml").read_bytes())


def write_file(case, path):
    if case.get("workbook"):
        _write_workbook(case["file"], path)
    else:
        path.write_text(case["file"], encoding="utf-8")
    return path


def expected_rows(case):
    schema = TRIP_ROWS if "trips" in case else STATION_ROWS
    texts = pl.read_csv((case.get("trips") or case["stations"]).encode(), infer_schema=False)
    return texts.select(
        _typed_column(texts[column], dtype)
        if column in texts
        else pl.Series(column, [None] * texts.height, dtype)
        for column, dtype in schema.items()
        if column != "line"
    )


def _write_workbook(text, path):
    """With dates and times as cells of those types, as the operators' workbooks have them."""
    with Workbook(path, {"default_date_format": "yyyy-mm-dd hh:mm:ss"}) as workbook:
        sheet = workbook.add_worksheet()
        for number, row in enumerate(csv.reader(io.StringIO(text))):
            sheet.write_row(number, 0, map(_typed_cell, row))


def _typed_cell(text):
    if re.match(r"\d{4}-\d\d-\d\d", text):
        return datetime.fromisoformat(text)
    return time.fromisoformat(text) if re.match(r"\d\d:\d\d", text) else text


def _typed_column(texts, dtype):
    if dtype == pl.Boolean:
        return texts == "true"
    return texts.str.to_datetime(time_zone="UTC") if dtype == pl.Datetime else texts.cast(dtype)
