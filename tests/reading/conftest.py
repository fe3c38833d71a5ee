from functools import cache

import polars as pl
import pytest

from dockcast.mappings.catalog import read_mapping
from dockcast.reading.delivery import read_delivery
from dockcast.settings.mapping_files import PACKAGED

packaged = cache(lambda operator: read_mapping(PACKAGED / f"{operator}.yaml"))


@pytest.fixture
def pieces(tmp_path):
    """What reading text or bytes yields."""

    def read(operator, content, name="trips.csv"):
        path = tmp_path / "delivery"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_delivery(path, name, packaged(operator), tmp_path))

    return read


@pytest.fixture
def read(pieces):
    return lambda *arguments: pl.concat(piece.rows for piece in pieces(*arguments))


@pytest.fixture
def csv_of():
    """A CSV in a packaged layout (None for the current one), from rows given by field."""

    def write(operator, layout_name, *rows):
        layouts = packaged(operator).layouts
        layout = next(each for each in layouts if layout_name in (each.name, None))
        columns = {name: [row.get(field) for row in rows] for name, field in layout.columns.items()}
        table = pl.DataFrame(columns, schema=dict.fromkeys(columns, pl.String))
        return table.write_csv(separator=layout.delimiter, include_header=layout.header)

    return write


@pytest.fixture
def trip(read, csv_of):
    """One trip, written by field and read back."""

    def roundabout(operator, layout_name, **fields):
        fields = {"start_time": "2024-06-14 08:00:00"} | fields
        return read(operator, csv_of(operator, layout_name, fields)).row(0, named=True)

    return roundabout
