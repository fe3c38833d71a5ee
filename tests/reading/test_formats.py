import gzip
import io
import json
import zipfile
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from xlsxwriter import Workbook

from dockcast.errors import UnreadableFileError
from dockcast.mappings.catalog import read_mapping
from dockcast.reading import limits, text
from dockcast.reading.delivery import read_delivery
from dockcast.reading.rows import StationTable, TripBatch
from dockcast.settings.mapping_files import PACKAGED

TABLE = pl.DataFrame(
    {
        "Start date": [datetime(2012, 6, 14, 8, 1), datetime(2012, 6, 14, 9, 2)],
        "Start station": ["Mill Gate", "Río"],
        "Start terminal": [30001, 30002],
        "End date": [datetime(2012, 6, 14, 8, 11), datetime(2012, 6, 14, 9, 22)],
        "End station": ["Río", None],
        "End terminal": [30002.0, None],
        "Total duration (ms)": [600_000, 1_200_000],
        "Account type": ["Member", "Casual"],
    }
)
CSV = TABLE.write_csv().encode()
RECORDS = json.loads(TABLE.write_json())
STATIONS = "Terminal,Station,Latitude,Longitude,Nb docks\n30001,Mill Gate,44.9,-93.2,15\n"


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def workbook(sheets, corner=(0, 0)):
    out = io.BytesIO()
    with Workbook(out, {"default_date_format": "yyyy-mm-dd hh:mm"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(corner[0] + number, corner[1], row)
    return out.getvalue()


def parquet(table):
    out = io.BytesIO()
    table.write_parquet(out)
    return out.getvalue()


SHEETS = {
    "Blank": [],
    "Notes": [["From the city"]],
    "June": [["Trips"], TABLE.columns, *TABLE.rows()],
}
FORMATS = {
    "gzip": gzip.compress(CSV, mtime=0),
    "zip": zipped({"trips.csv": CSV}),
    "nested": zipped({"a/inner.zip": zipped({"trips.csv.gz": gzip.compress(CSV, mtime=0)})}),
    "json lines": TABLE.write_ndjson().encode(),
    "json array": TABLE.write_json().encode(),
    "indented json": json.dumps(RECORDS, indent=2).encode("utf-8-sig"),
    "json object": json.dumps({"data": {"trips": RECORDS}}).encode(),
    "indented json object": json.dumps({"trips": RECORDS}, indent=2).encode(),
    "parquet": parquet(TABLE),
    "zoned parquet": parquet(
        TABLE.with_columns(pl.col(pl.Datetime).dt.replace_time_zone("America/Chicago"))
    ),
    "parquet in gzip": gzip.compress(parquet(TABLE), mtime=0),
    "xlsx": workbook(SHEETS, corner=(2, 1)),
    "xlsx in zip": zipped({"trips.xlsx": workbook(SHEETS)}),
}


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_trips(read, name):
    plain = read("niceride", CSV)
    assert plain.select("started_at", "end_station_id").rows() == [
        (datetime(2012, 6, 14, 13, 1, tzinfo=UTC), "30002"),
        (datetime(2012, 6, 14, 14, 2, tzinfo=UTC), None),
    ]
    assert read("niceride", FORMATS[name]).drop("line").equals(plain.drop("line"))


def test_a_sheets_lines_are_its_row_numbers(read):
    assert read("niceride", FORMATS["xlsx"])["line"].to_list() == [5, 6]


def test_date_time_and_duration_cells(read, csv_of):
    header = csv_of("biketown", "sobi").strip().split(",")
    cells = {
        "StartDate": date(2018, 6, 14),
        "StartTime": time(8, 5),
        "Duration": timedelta(minutes=9),
    }
    rows = read("biketown", workbook({"Trips": [header, [cells.get(name) for name in header]]}))
    assert rows["ended_at"].to_list() == [datetime(2018, 6, 14, 15, 14, tzinfo=UTC)]


def test_a_broken_json_line_costs_that_line(read):
    first, second = FORMATS["json lines"].splitlines()
    rows = read("niceride", b"\n".join([first[:30], b"oops", first, b"", b"[1]", second]))
    assert rows.select("line", "malformed", "start_station_id").rows() == [
        (1, "not a JSON object", None),
        (2, "not a JSON object", None),
        (3, None, "30001"),
        (5, "not a JSON object", None),
        (6, None, "30002"),
    ]


def test_an_archive_yields_its_trips_and_stations_and_skips_the_rest(pieces, tmp_path):
    members = {
        "2012/": "",
        "2012/README.txt": "Start date is local, such as 8:01",
        "2012/weather.csv": "day,rain\n2012-06-14,0\n",
        "__MACOSX/2012/._trips.csv": b"\0\5\x16\7",
        "2012/.DS_Store": b"\0\0\0\1",
        "2012/stations.csv": STATIONS,
        "../../outside.csv.gz": gzip.compress(CSV),
    }
    stations, trips = pieces("niceride", zipped(members))
    assert isinstance(stations, StationTable) and isinstance(trips, TripBatch)
    assert stations.rows.rows() == [("30001", "Mill Gate", 44.9, -93.2, 15)]
    assert trips.part.name == "../../outside.csv.gz"
    assert [path.name for path in tmp_path.iterdir()] == ["delivery"]
    assert not (tmp_path.parent.parent / "outside.csv.gz").exists()


def nested(depth):
    return zipped({"inner": nested(depth - 1)}) if depth else CSV


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped({"a.csv": CSV, "b.csv": "when\n2012-06-14 08:01\n"}), "in b.csv, its columns"),
        (zipped({"readme.txt": "hello"}), "holds no trip file"),
        (FORMATS["gzip"][:-12], "damaged or cut short"),
        (FORMATS["zip"][:-30], "damaged or cut short"),
        (FORMATS["parquet"][:-30], "damaged or cut short"),
        (FORMATS["json array"][:-30], "damaged or cut short"),
        (nested(5), "nested over the limit of 4"),
        (
            workbook({"Far": [["stray"], ["cells"]]}, corner=(1_000_000, 16_000)),
            "limit of 40,000,000",
        ),
    ],
    ids=range(8),
)
def test_refusals(read, content, cause):
    with pytest.raises(UnreadableFileError, match=cause):
        read("niceride", content)


@pytest.mark.parametrize("pack", [gzip.compress, lambda content: zipped({"a.csv": content})])
def test_unpacking_stops_at_its_limit(read, monkeypatch, pack):
    monkeypatch.setattr(limits, "PACKING_RATIO_FLOOR_BYTES", limits.MB)
    with pytest.raises(UnreadableFileError, match="unpacked size"):
        read("niceride", pack(CSV + b"\n" * 2 * limits.MB))


def test_a_file_over_the_size_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    mapping = read_mapping(PACKAGED / "niceride.yaml")
    with pytest.raises(UnreadableFileError, match="limit of 16 GB"):
        next(read_delivery(tmp_path / "huge", "huge.csv", mapping, tmp_path))


@pytest.mark.parametrize("name", ["gzip", "zip", "json lines", "json array", "parquet", "xlsx"])
@given(place=st.floats(0, 1, exclude_max=True), junk=st.binary(min_size=1, max_size=4))
def test_damage_is_refused_or_accounted_for(read, name, place, junk):
    content = bytearray(FORMATS[name])
    at = int(place * len(content))
    content[at : at + len(junk)] = junk
    with suppress(UnreadableFileError):
        rows = read("niceride", bytes(content))
        assert (rows["started_at"].is_not_null() | rows["unreadable_time"].is_not_null()).all()


def test_progress_rises_to_one(tmp_path, monkeypatch):
    monkeypatch.setattr(text, "BLOCK_BYTES", 1000)
    path = tmp_path / "trips.csv"
    pl.concat([TABLE] * 20).write_csv(path)
    shares = []
    list(
        read_delivery(
            path, path.name, read_mapping(PACKAGED / "niceride.yaml"), tmp_path, shares.append
        )
    )
    assert shares == sorted(shares)
    assert 0 < shares[0] < 0.5 and shares[-1] == 1
