import pytest

from playground.catalog import Catalog
from playground.lessons import course_of
from tests.support.authors import forgetting_authors


@pytest.fixture
def catalog(tmp_path):
    """It watches `tmp_path`, as the app does its working folder."""
    with forgetting_authors():
        yield Catalog(watch_folder=tmp_path)


@pytest.fixture
def lessons(catalog):
    return course_of(catalog).lessons
