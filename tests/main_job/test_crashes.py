"""An ingest that is killed, or runs out of disk, loses nothing, and the rerun mends all."""

import json
import random
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from dockcast.home import Home
from dockcast.services.valkey import running_valkey
from dockcast.trips.verify import faults
from tests.support.served import served_level
from tests.support.town import Town, day_of_trips

pytestmark = pytest.mark.slow


class Trial:
    """A home with a day published, and a correction to it that also brings a new day."""

    def __init__(self, folder, driver):
        self.folder, self.driver = folder, driver
        self.base = Town(Home.open(folder / "base"))
        self.ingest(self.base, self.base.file("trips.csv", day_of_trips("2024-06-03", 300)))
        rows = day_of_trips("2024-06-03", 300)[::2] + day_of_trips("2024-06-03", 300)[1:100:2]
        rows += day_of_trips("2024-06-04", 20_000)
        self.correction = self.base.file("trips.csv", rows)
        self.undisturbed = self.copy("undisturbed")
        _, self.operations = self.ingest(self.undisturbed, self.correction)
        self.served = served_level(self.undisturbed.home, "town")

    def copy(self, name):
        return Town(Home.open(shutil.copytree(self.base.home.root, self.folder / name)))

    def ingest(self, town, file, **fault):
        order = {"home": str(town.home.root), "arguments": ["town", str(file)], **fault}
        print(json.dumps(order), file=self.driver.stdin, flush=True)
        return json.loads(self.driver.stdout.readline())

    def assert_recovers(self, town):
        assert town.features() in (self.base.features(), self.undisturbed.features())
        assert self.ingest(town, self.correction)[0] == 0
        assert town.features() == self.undisturbed.features()
        assert served_level(town.home, "town") == self.served
        assert list(faults(town.home.lake, town.mapping)) == []
        assert list(town.home.folder("scratch").iterdir()) == []


@pytest.fixture(scope="module")
def trial(tmp_path_factory):
    command = [sys.executable, Path(__file__).with_name("interrupted_ingest.py")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as driver:
        yield Trial(tmp_path_factory.mktemp("crashes"), driver)


@pytest.mark.parametrize("sixth", range(6))
def test_kill_9_at_a_seeded_point(trial, sixth):
    town = trial.copy(f"killed{sixth}")
    kill_at = int((sixth + random.Random(sixth).random()) / 6 * 0.95 * trial.operations) + 1
    assert trial.ingest(town, trial.correction, kill_at=kill_at)[0] == -signal.SIGKILL
    trial.assert_recovers(town)


@pytest.mark.parametrize("most_bytes", [20_000, 1_000_000])
def test_no_room_to_write(trial, most_bytes):
    town = trial.copy(f"full{most_bytes}")
    with running_valkey(town.home):
        assert trial.ingest(town, trial.correction, most_bytes=most_bytes)[0] == 1
        trial.assert_recovers(town)
