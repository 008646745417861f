import pytest

from tests.support.magma import require_magma


@pytest.fixture
def magma():
    require_magma()
