import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from dockcast.home import Home
from tests.support.released import Release

os.environ["AWS_EC2_METADATA_DISABLED"] = "true"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=25,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty home, also set as DOCKCAST_HOME."""
    monkeypatch.setenv("DOCKCAST_HOME", str(tmp_path / "home"))
    return Home.open()


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    """The last release's code, for upgrade tests."""
    return Release.unpack(tmp_path_factory.mktemp("released"))


@pytest.fixture(scope="session")
def shared_data():
    """Operators' real files, which are not ours to commit."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("operators' real files are not in ../shared/data")
    return folder
