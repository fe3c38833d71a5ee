import pytest

from tests.support.town import Town


@pytest.fixture
def town(home):
    return Town(home)
