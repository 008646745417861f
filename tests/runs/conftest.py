import pytest

from playground.catalog import Catalog
from playground.runs import Store
from tests.support import runs


@pytest.fixture(scope="session")
def catalog():
    return Catalog()


@pytest.fixture(scope="session")
def sample(catalog):
    """Shared, so no test may grow it."""
    return runs.sample(catalog)


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "home")
