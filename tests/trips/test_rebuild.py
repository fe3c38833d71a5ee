"""Rule 2: what is served can be made again from raw and the ledger."""

from datetime import date

import pytest

from dockcast.day_ranges import DayRange
from dockcast.errors import DockcastError
from dockcast.trips.rebuild import rebuild
from dockcast.trips.verify import faults
from tests.support.town import day_of_trips


@pytest.fixture
def features(town):
    """Of two months, with a correction and a withdrawn file."""
    town.ingest("2024-05-20.csv", day_of_trips("2024-05-20"))
    town.ingest("2024-06-03.csv", day_of_trips("2024-06-03"))
    town.ingest("2024-06-03.csv", day_of_trips("2024-06-03")[4:])
    town.ingest("2024-06-04.csv", day_of_trips("2024-06-04"))
    town.withdraw("2024-06-04.csv")
    return town.features()


def test_a_deleted_table_is_named_and_a_rebuild_of_its_month_mends_it(town, features):
    june = date(2024, 6, 1)
    town.home.lake.delete([town.history.manifest.months[june].hourly_key])
    (fault,) = faults(town.home.lake, town.mapping)
    assert "dockcast rebuild" in fault
    with pytest.raises(DockcastError, match="dockcast rebuild town"):
        town.features()

    assert len(rebuild(town.home, town.mapping, DayRange(june, june))) == 3
    assert (town.features(), town.served()) == (features, 44)


@pytest.mark.parametrize("document", ["manifests/town.json", "ledgers/town.json"])
@pytest.mark.parametrize("damage", [None, b'{"format":2,"revis'])
def test_raw_and_either_document_are_enough(town, features, document, damage):
    lake = town.home.lake
    lake.delete([*lake.list("merged"), *lake.list("gated"), document])
    if damage:
        lake.write(document, damage)
    rebuild(town.home, town.mapping)
    assert (town.features(), town.served()) == (features, 44)
    assert town.states() == ["served", "replaced", "served", "withdrawn"]


def test_a_lost_raw_file_is_named_and_its_trips_stay(town, features):
    town.home.lake.delete([town.deliveries[1].key, town.deliveries[2].key])
    with pytest.raises(DockcastError, match=r"2024-06-03\.csv is missing\. Restore raw"):
        rebuild(town.home, town.mapping)
    assert town.features() == features
