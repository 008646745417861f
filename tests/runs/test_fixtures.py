"""What earlier releases wrote. A released sample is never written again: a new format gets a new one beside it."""

import shutil

import pytest

from playground.runs import Store, assert_replays, database, load_run, runfile
from tests.support.runs import FIXTURES


def check(saved):
    assert saved.problem is None
    assert saved.name == "A question while sorting"
    assert (saved.head.depth, saved.head.state.outcome) == (13, "succeeded")
    assert [leaf.board.outcome for leaf in saved.run.leaves()] == ["failed", "succeeded"]
    assert str(saved.run.nodes[5].state.held.call) == 'take(name="blue_cube_1")'


def test_the_current_formats_have_samples():
    assert (FIXTURES / f"run-{runfile.FORMAT}.json").exists()
    assert (FIXTURES / f"store-{database.FORMAT}.sqlite").exists()


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("run-*.json")), ids=lambda path: path.name)
def test_every_released_run_file_opens_and_replays(path, catalog):
    check(load_run(path.read_bytes(), catalog))
    assert_replays(path)


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("store-*.sqlite")), ids=lambda path: path.name)
def test_every_released_store_opens(path, catalog, tmp_path):
    store = Store(tmp_path)
    shutil.copy(path, store.path)
    (summary,) = store.list()
    check(store.open(summary.id, catalog)[0])
    check(load_run(store.export_file(summary.id), catalog))
    assert store.get_document("draft", "first") == {"name": "Two cubes"}
