import pytest

from tests.support.cluster import shared_servers


@pytest.fixture(scope="session")
def _servers(tmp_path_factory):
    with shared_servers(tmp_path_factory.mktemp("cluster")) as servers:
        yield servers


@pytest.fixture
def cluster(_servers, monkeypatch):
    """Postgres, S3 and Valkey, with the environment that points at them."""
    for name, value in _servers.environment.items():
        monkeypatch.setenv(name, value)
    return _servers
