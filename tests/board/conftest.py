import pytest

from dockcast.home import Home
from dockcast.services.valkey import running_valkey
from tests.support.browser import browser, page  # noqa: F401
from tests.support.commuters import commuter_town, count_docks, shift_ahead
from tests.support.servers import running_server


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    home = Home.open(tmp_path_factory.mktemp("home"))
    home.settings_file.write_text(f"{shift_ahead()}[operators.pogoh]\n")
    with running_valkey(home):
        town = commuter_town(home)
        count_docks(town)
        yield town


@pytest.fixture(scope="module")
def server(town):
    with running_server(town.home, "dockcast_app.board") as running:
        yield running
