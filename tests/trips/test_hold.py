import pytest

from dockcast.errors import DockcastError
from dockcast.trips.gate.gating import release_hold
from dockcast.trips.gate.hold import reason_to_hold
from dockcast.trips.landing.ledger import Delivery, Gated, load_ledger
from tests.support.town import day_of_trips


def gated(rows, **quarantined):
    return Gated(folder="", rows_read=rows, quarantined=quarantined)


@pytest.mark.parametrize(
    ("usual_percent", "file", "is_held"),
    [
        (None, gated(100, bad_time=51), True),
        (None, gated(100, bad_time=50), False),
        (None, gated(99, bad_time=99), False),
        (None, gated(100, non_public=90), False),
        (0, gated(100, too_long=5), False),
        (0, gated(100, too_long=6), True),
        (2, gated(100, too_long=10), False),
        (2, gated(100, too_long=11), True),
        (10, gated(100, too_long=25), False),
        (10, gated(100, too_long=26), True),
    ],
)
def test_the_share_of_corrupt_rows_that_holds_a_file(usual_percent, file, is_held):
    earlier = []
    if usual_percent is not None:
        earlier = [Delivery.model_construct(name="old", gated=gated(100, bad_time=usual_percent))]
    assert bool(reason_to_hold("new", file, earlier)) == is_held


def test_a_shrunken_correction_waits_for_a_release(town):
    town.ingest("trips.csv", day_of_trips("2024-06-03", 100))
    (file,) = town.ingest("trips.csv", day_of_trips("2024-06-03", 49, prefix="new")).files
    assert file.status == "held"
    assert "replace 100 rows with 49" in file.problem
    assert town.trips().height == 100

    town.build([release_hold(town.home, "town", None)])
    assert town.trips().height == 49
    with pytest.raises(DockcastError, match="No file of town is held"):
        release_hold(town.home, "town", None)


def test_a_good_correction_settles_a_held_file(town):
    town.ingest("trips.csv", day_of_trips("2024-06-03", 100, lasting=-1))
    assert len(load_ledger(town.home.lake, "town").needing_attention()) == 1
    town.ingest("trips.csv", day_of_trips("2024-06-03", 100))
    assert load_ledger(town.home.lake, "town").needing_attention() == []


def test_a_far_smaller_file_is_published_with_a_warning(town):
    town.ingest("3.csv", day_of_trips("2024-06-03", 100))
    (file,) = town.ingest("4.csv", day_of_trips("2024-06-04", 19)).files
    assert (file.status, file.warnings) == ("published", ["19 rows a day, where 100 are usual"])


def test_a_stray_file_can_be_dismissed(town):
    town.ingest("README.txt", b"Trips are exported nightly.\n")
    assert len(load_ledger(town.home.lake, "town").needing_attention()) == 1
    release_hold(town.home, "town", "README.txt")
    assert load_ledger(town.home.lake, "town").needing_attention() == []
