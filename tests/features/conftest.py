from tests.support.demand import mapping, store  # noqa: F401
