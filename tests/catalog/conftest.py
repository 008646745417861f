import pytest

from tests.support.authors import forgetting_authors


@pytest.fixture(autouse=True)
def _forget_authors():
    with forgetting_authors():
        yield
