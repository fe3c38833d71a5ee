import polars as pl
import pytest

from dockcast.mappings.catalog import read_mapping
from dockcast.settings.mapping_files import PACKAGED
from dockcast.trips.gate.depots import DepotCheck
from dockcast.trips.places import with_places

RING = [(f"Stop {number}", f"Stop {(number + 1) % 20}") for number in range(20)] * 20


def findings(rides, unplaced=()):
    def end(name):
        return name, name, *((None, None) if name in unplaced else (45.0, -93.0))

    fields = ("station_id", "station_name", "lat", "lon")
    schema = {
        f"{side}_{field}": pl.String if "station" in field else pl.Float64
        for side in ("start", "end")
        for field in fields
    }
    trips = pl.DataFrame([end(a) + end(b) for a, b in rides], schema, orient="row")
    check = DepotCheck(read_mapping(PACKAGED / "niceride.yaml"))
    for block in trips.iter_slices(100):
        check.add(*with_places(block, "current"))
    return check.findings()


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("North WAREHOUSE", ["North WAREHOUSE (its name)"]),
        ("河濱維修中心", ["河濱維修中心 (its name)"]),
        ("Protestant Church", []),
        ("Union Depot", []),
    ],
)
def test_by_name_unless_the_mapping_calls_it_public(name, found):
    assert findings([*RING, ("Stop 1", name)]) == found


def test_by_a_missing_place_only_where_the_others_have_one():
    assert findings(RING, unplaced=["Stop 3"]) == ["Stop 3 (no coordinates)"]
    assert findings(RING, unplaced=[start for start, _ in RING]) == []


def test_by_one_way_flows_only_where_they_are_rare():
    assert findings(RING + [("Stop 1", "Yard")] * 40) == ["Yard (0 departures, 40 arrivals)"]
    out_of_town = [(f"Stop {number}", f"Suburb {number}") for number in range(10)] * 40
    assert findings(RING + out_of_town) == []
    extract = [(f"Stop {number}", f"Quiet {number}") for number in range(10)] * 5
    assert findings(RING + extract + [("Stop 1", "Yard")] * 40) == []
