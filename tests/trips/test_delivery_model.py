import pytest
from hypothesis import given, settings

from dockcast.home import Home
from dockcast.trips.verify import faults
from tests.support.town import Town
from tests.trips.delivery_model import ALL_STEPS, check, histories


@pytest.mark.slow
@settings(max_examples=15)
@given(histories(ALL_STEPS, length=14))
def test_any_history_serves_what_the_model_does(tmp_path_factory, steps):
    town = Town(Home.open(tmp_path_factory.mktemp("home")))
    check(town, steps)
    assert list(faults(town.home.lake, town.mapping)) == []
