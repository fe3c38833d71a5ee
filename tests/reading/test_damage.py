import pytest

from dockcast.mappings.catalog import parse_mapping
from dockcast.reading.delivery import read_delivery

LOST = (None, None, "bytes that are not text")


@pytest.fixture
def last_trip(tmp_path):
    """The last of these rows, in which `?` stands for a byte that is not text."""

    def read(fields, *rows):
        columns = {field: field for field in ["start_time", "end_time", *fields]}
        facts = {
            "city": "Town",
            "country": "NO",
            "timezone": "Europe/Oslo",
            "first_day": "2024-01-01",
            "non_public": {"named": ["verksted økern"], "pattern": "^Lager"},
            "layouts": [{"name": "only", "date_order": "day_first", "columns": columns}],
        }
        lines = [",".join(columns), *(f"2024-06-03 08:00,2024-06-03 08:10,{row}" for row in rows)]
        path = tmp_path / "trips.csv"
        path.write_bytes("\n".join(lines).encode().replace(b"?", b"\xff") + b"\n")
        [batch] = read_delivery(path, path.name, parse_mapping("town", facts), tmp_path)
        return batch.rows.row(-1, named=True)

    return read


def ends(form):
    return [f"start_station_{form}", f"end_station_{form}"]


def outcome(trip):
    return trip["start_station_id"], trip["end_station_id"], trip["malformed"]


@pytest.mark.parametrize(
    ("form", "rows", "expected"),
    [
        ("id", ["1?,2"], LOST),
        ("id", ["1,2?"], ("1", None, None)),
        ("id_and_name", ["00?71 C,0070 B"], LOST),
        ("id_and_name", ["0071 C,00?70 B"], ("0071", None, None)),
        ("id_and_name", ["0071 C?D,0070 B"], ("0071", "0070", None)),
        ("name_and_id", ["C (7?1),B (70)"], LOST),
        ("name_and_id", ["C?D (71),B (70?"], ("71", None, None)),
        ("name", ["Majorstuen T-bane,B", "Majorstuen?,B"], ("Majorstuen", "B", None)),
        ("name", ["Tøyen,Bislett", "T?yen,Bisl?tt"], ("Tøyen", "Bislett", None)),
        ("name", ["W 152 St,B", "W ?2 St,B"], LOST),
        ("name", ["W 12 St,W 2 St", "W ?2 St,B"], LOST),
        ("name", ["Gate 1,Gate 12", "Gate 1?,B"], LOST),
        ("name", ["W 152 St,B", "B,W ?2 St"], ("B", None, None)),
        ("name", ["Økern,Økern", "?,B"], LOST),
    ],
)
def test_damage_invents_no_station_and_moves_no_trip(last_trip, form, rows, expected):
    assert outcome(last_trip(ends(form), *rows)) == expected


@pytest.mark.parametrize("rest", ["59.?9,10.7,member", "59.9,10.7,mem?ber"])
@pytest.mark.parametrize("end", ["start", "end"])
def test_a_damaged_detail_costs_only_itself(last_trip, end, rest):
    trip = last_trip([*ends("id"), f"{end}_lat", f"{end}_lon", "rider_type"], f"1,2,{rest}")
    assert outcome(trip) == ("1", "2", None)
    assert (trip[f"{end}_lat"], trip["is_member"]) in [(None, True), (59.9, None)]


@pytest.mark.parametrize(
    ("form", "row"),
    [
        ("name", "Verksted ?kern,B"),
        ("name", "B,Verksted ?kern"),
        ("name", "B,Lager ?st"),
        ("id_and_name", "1 B,2 Verksted ?kern"),
    ],
)
def test_a_damaged_depot_is_still_a_depot(last_trip, form, row):
    assert last_trip(ends(form), row)["non_public"]
