import polars as pl
import pytest

from dockcast.trips.manifest import save_manifest
from dockcast.trips.verify import faults
from tests.support.cli import dockcast
from tests.support.town import day_of_trips


def found(town):
    return "\n".join(faults(town.home.lake, town.mapping))


def writable(town, key):
    path = town.home.lake.path(key)
    path.chmod(0o644)
    return path


@pytest.fixture(autouse=True)
def _with_trips(town):
    town.ingest("trips.csv", day_of_trips("2024-06-03"))


@pytest.mark.slow
def test_missing_features_and_a_changed_raw_file_fail_the_command(town):
    assert "(0 stations, of 2)" in dockcast(town.home, "verify", expect=1).stdout
    dockcast(town.home, "rebuild", "town")
    assert dockcast(town.home, "verify").stdout == "town: verified\n"
    writable(town, town.deliveries[0].key).write_text("forged")
    assert "raw file trips.csv has been changed" in dockcast(town.home, "verify", expect=1).stdout


def test_counts_that_do_not_add_up_are_found(town):
    (key,) = town.deliveries[0].gated.trip_keys
    pl.read_parquet(writable(town, key)).head(20).write_parquet(writable(town, key))
    assert found(town).splitlines() == [
        "trips.csv: 24 rows were read, but 20 trips and 0 quarantined rows are stored",
        "the hourly counts of 2024-06 differ from its gated trips",
    ]


def test_a_file_that_never_reached_the_features_is_found(town):
    town.gate("more.csv", day_of_trips("2024-06-04"))
    assert "more.csv is landed but not in the features" in found(town)


def test_wrong_covered_days_are_found(town):
    tampered = town.history.manifest.model_copy(update={"covered_days": []})
    save_manifest(town.home.lake, "town", tampered)
    assert found(town) == "the covered days differ from those that the counts give"
