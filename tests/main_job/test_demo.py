import pytest

from dockcast.home import Home
from dockcast.services.valkey import local_valkey_pid
from dockcast_app.stack.state import stack_state
from tests.support.cli import dockcast
from tests.support.town import Town

pytestmark = pytest.mark.slow


def test_the_demo_ends_in_tours_and_a_page_and_leaves_nothing_running(home):
    printed = dockcast(home, "demo").stdout
    demo = Home.open(home.root / "demo")
    assert "Van 1, " in printed
    assert printed.endswith(f"{demo.root / 'board.html'}\n")
    assert "simulated" in (demo.root / "board.html").read_text().lower()
    assert (stack_state(demo), local_valkey_pid(demo)) == ([], None)
    assert home.lake.list("raw") == []

    Town(demo).ingest("mine.csv", [])
    assert "holds more than a demo" in dockcast(home, "demo", expect=1).stderr
