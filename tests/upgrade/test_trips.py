"""Trips that the last release stored are migrated, and those that it dropped come back."""

import json
import shutil
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

import pytest

from dockcast.home import Home
from dockcast.trips import format_1
from dockcast.trips.rebuild import migrate
from tests.support.cli import dockcast
from tests.support.old_trips import SERVED_NOW, SERVED_THEN, STATES_NOW, deliver_to_release
from tests.support.served import served_level
from tests.support.town import Town
from tests.trips import delivery_model

pytestmark = pytest.mark.slow

FIND_FAULTS = """
import json, runpy, sys, tempfile
from pathlib import Path
from hypothesis import Phase, given, settings
from dockcast.home import Home
from tests.support.town import Town

model = runpy.run_path(sys.argv[1])
for names in json.loads(sys.argv[2]):
    @settings(derandomize=True, database=None, deadline=None, phases=[Phase.generate])
    @given(model["histories"](names, 4))
    def run(steps):
        model["check"](Town(Home.open(Path(tempfile.mkdtemp(dir=sys.argv[3])))), steps)
    try:
        run()
    except AssertionError as error:
        print(error)
"""


@pytest.fixture(scope="module")
def old_root(released, tmp_path_factory):
    root = tmp_path_factory.mktemp("old") / "home"
    deliver_to_release(released, root)
    return root


def test_the_first_command_brings_back_what_the_release_dropped(released, old_root, tmp_path):
    home = Home.open(shutil.copytree(old_root, tmp_path / "home"))
    assert Town(home).history.hourly()["departures"].sum() == SERVED_THEN

    migrated = dockcast(home, "files", "town", "--json")
    assert "are now served as 2024-06-03.csv." in " ".join(migrated.stderr.split())
    listed = json.loads(migrated.stdout)
    assert [one["state"] for one in listed] == STATES_NOW
    assert sum(one["served"] for one in listed) == SERVED_NOW
    assert served_level(home, "town", station="S")[0] > 0
    assert dockcast(home, "verify").stdout == "town: verified\n"
    unsure = dockcast(home, "withdraw", "town", "north/2024-06-03.csv", expect=1)
    assert "--version 1" in unsure.stderr
    assert "has format 2" in released.dockcast(home.root, "status", expect=1).stderr


@pytest.mark.parametrize("writes_before_the_kill", [0, 1, 2])
def test_a_migration_that_is_killed_loses_nothing(old_root, tmp_path, writes_before_the_kill):
    town = Town(Home.open(shutil.copytree(old_root, tmp_path / "home")))
    lake = town.home.lake
    writes = [lake.write] * writes_before_the_kill

    def write_or_die(key, content):
        if writes:
            writes.pop()(key, content)
        if not writes:
            raise delivery_model.Killed

    with suppress(delivery_model.Killed), patch.object(lake, "write", write_or_die):
        migrate(town.home, town.mapping, None)
    is_old = format_1.is_in_use(lake, "town")
    assert is_old == (writes_before_the_kill < 2)
    assert town.history.hourly()["departures"].sum() == (SERVED_THEN if is_old else SERVED_NOW)

    migrate(town.home, town.mapping, None)
    assert (town.states(), town.served()) == (STATES_NOW, SERVED_NOW)


def test_the_model_finds_the_ways_in_which_the_release_lost_trips(released, tmp_path):
    kinds = [["reuse_a_name"], ["roll_a_window"], ["deliver", "use_another_folder"]]
    kinds.append(["deliver", "cut", "resend"])
    model = Path(delivery_model.__file__)
    found = released.python(tmp_path / "home", FIND_FAULTS, model, json.dumps(kinds), tmp_path)
    reused, rolled, other_folder, cut = found.stdout.splitlines()
    assert (reused, rolled) == ("wrong trips after reuse_a_name", "wrong trips after roll_a_window")
    assert other_folder in ("wrong trips after use_another_folder", "wrong trips after deliver")
    assert cut == "wrong trips after cut"
