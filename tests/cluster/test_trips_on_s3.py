"""The tests of trips in which storage plays a part, again on S3."""

import json

import pytest

from dockcast.home import Home
from tests.support.cli import dockcast
from tests.support.old_trips import SERVED_NOW, STATES_NOW, deliver_to_release
from tests.support.town import Town
from tests.trips.test_corrections import (  # noqa: F401
    test_a_cut_upload_replaces_nothing,
    test_a_misdated_file_is_gone_once_it_is_corrected,
    test_a_rolling_window_loses_no_morning,
    test_daily_files_of_one_name_cut_at_17_are_all_served,
    test_one_name_in_two_folders_holds_two_files,
)
from tests.trips.test_decisions import (  # noqa: F401
    test_a_withdrawn_file_leaves_no_trace_and_comes_back_whole,
)
from tests.trips.test_journal import test_a_clock_that_was_a_day_ahead_loses_no_record  # noqa: F401
from tests.trips.test_rebuild import (  # noqa: F401
    features,
    test_a_deleted_table_is_named_and_a_rebuild_of_its_month_mends_it,
    test_raw_and_either_document_are_enough,
)


@pytest.fixture
def town(cluster, tmp_path):
    return Town(cluster.machine(tmp_path / "home", tmp_path.name))


def test_a_lake_of_the_last_release_is_migrated_by_another_machine(cluster, released, tmp_path):
    new = cluster.machine(tmp_path / "new", tmp_path.name)
    (tmp_path / "old").mkdir()
    (tmp_path / "old" / "dockcast.toml").write_text(new.settings_file.read_text())
    deliver_to_release(released, tmp_path / "old")

    town = Town(Home.open(new.root))
    listed = json.loads(dockcast(town.home, "files", "town", "--json").stdout)
    assert [one["state"] for one in listed] == STATES_NOW
    assert town.served() == SERVED_NOW
    assert dockcast(town.home, "verify", "town").stdout == "town: verified\n"
