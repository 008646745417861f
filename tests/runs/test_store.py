import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from playground.catalog import Source
from playground.engine.moves import SKIP
from playground.runs import Store, StoreError, data_folder, load_run, recorder
from tests.support.runs import AUTHORED_MOVES, BUTTONS, MINE, authored, dumped, grow, played, press, shown

FREE = Source(preset="press_button.FreePlay")


def kept(store, saved):
    made = store.create(saved.source, saved.run, saved.name)
    made.save(saved.head)
    assert made.problem is None
    return made


def sql(store, statement):
    with closing(sqlite3.connect(store.path, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


def test_a_stored_run_comes_back_at_its_head(store, sample, catalog):
    saved, _ = store.open(kept(store, sample).run_id, catalog)
    assert list(map(shown, saved.run.nodes)) == list(map(shown, sample.run.nodes))
    assert saved.head.id == sample.head.id
    assert sql(store, "PRAGMA journal_mode") == [("wal",)]


def test_the_list_sums_a_run_up(store, sample, catalog):
    kept(store, sample)
    kept(store, played(catalog, BUTTONS, SKIP))
    marked, summary = store.list()
    assert (summary.scenario, summary.seed, summary.outcome) == ("color_sorting.QuestionWhileSorting", 3, "succeeded")
    assert (summary.steps, summary.branches, summary.marked, marked.marked) == (15, 2, False, True)


def test_a_run_with_no_move_is_not_written(store, catalog):
    assert kept(store, played(catalog, BUTTONS)).run_id
    assert not store.path.exists()


def test_a_rewind_is_kept(store, sample, catalog):
    made = kept(store, sample)
    made.save(sample.run.nodes[2])
    assert store.open(made.run_id, catalog)[0].head.id == 2


def test_two_tabs_make_branches_and_each_finds_its_own_step(store, catalog):
    run_id = kept(store, played(catalog, FREE, press("sw0"))).run_id
    tabs = {button: store.open(run_id, catalog) for button in ("sw1", "sw2", "sw3")}

    def play(button):
        saved, made = tabs[button]
        head = saved.head
        for _ in range(8):
            made.save(head := grow(saved.run, head, press(button)))
            assert made.problem is None
        return made.key_of(head)

    with ThreadPoolExecutor(3) as pool:
        keys = dict(zip(tabs, pool.map(play, tabs), strict=True))
    for button, key in keys.items():
        head = store.open(run_id, catalog, key)[0].head
        assert [node.move for node in head.path()[1:]] == [press("sw0"), *[press(button)] * 8]
    assert [(each.steps, each.branches) for each in store.list()] == [(25, 3)]
    assert store.open(run_id, catalog, "no such key")[0].head.depth == 9


def test_processes_share_a_new_store_and_lose_nothing_when_they_die(store, catalog):
    script = """
import os, sys
from pathlib import Path
from playground.runs import Store
store, data = Store(Path(sys.argv[1])), sys.stdin.buffer.read()
for _ in range(15):
    store.import_file(data, evaluation="tonight")
os._exit(0)
"""
    command = [sys.executable, "-c", script, store.path.parent]
    workers = [subprocess.Popen(command, stdin=subprocess.PIPE) for _ in range(2)]
    for worker in workers:
        with worker.stdin:
            worker.stdin.write(dumped(played(catalog, BUTTONS, press("sw1"))))
    assert [worker.wait(60) for worker in workers] == [0, 0]
    assert [each.outcome for each in store.list("tonight")] == ["failed"] * 30
    assert (len(store.list()), len(store.list("another")), len(store.list(everything=True))) == (0, 0, 30)


def test_import_and_export_need_no_code(store, tmp_path):
    data = dumped(played(authored(tmp_path), MINE, *AUTHORED_MOVES))
    assert store.export_file(store.import_file(data)) == data


def test_a_name_stays_text(store, sample, catalog):
    made = kept(store, sample)
    store.rename(made.run_id, name := "'); DROP TABLE runs; -- é")
    made.save(sample.head)
    assert store.list()[0].name == load_run(store.export_file(made.run_id), catalog).name == name
    with pytest.raises(StoreError, match="needs some text"):
        store.rename(made.run_id, " \n")


def test_a_deleted_run_stays_deleted_and_its_tab_is_told(store, sample, catalog):
    made = kept(store, sample)
    store.delete(made.run_id)
    made.save(sample.head)
    assert "It was deleted" in made.problem
    assert store.list() == sql(store, "SELECT * FROM steps") == []
    with pytest.raises(StoreError, match="no saved run"):
        store.open(made.run_id, catalog)


def locked(store, monkeypatch):
    monkeypatch.setattr(recorder, "PATIENCE", 0.01)
    db = sqlite3.connect(store.path, isolation_level=None)
    db.execute("BEGIN IMMEDIATE")
    return db.close


def under(pragma):
    def limit(store, monkeypatch):
        def connect(*arguments, real=sqlite3.connect, **options):
            (db := real(*arguments, **options)).execute(f"PRAGMA {pragma}")
            return db

        monkeypatch.setattr(sqlite3, "connect", connect)
        return monkeypatch.undo

    return limit


def corrupt(store, monkeypatch):
    store.path.write_bytes(b"not a database " * 100)
    return store.path.unlink


def newer(store, monkeypatch):
    sql(store, "PRAGMA user_version = 3")
    return lambda: sql(store, "PRAGMA user_version = 2")


def foreign(store, monkeypatch):
    sql(store, "PRAGMA application_id = 7")
    return store.path.unlink


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (locked, "locked"),
        (under("query_only = 1"), "read-only"),
        (under("max_page_count = 1"), "full"),
        (corrupt, "damaged"),
        (newer, "format 3, which is newer"),
        (foreign, "another program's"),
    ],
)
def test_play_goes_on_without_the_store_which_then_catches_up(store, catalog, monkeypatch, spoil, cause):
    saved = played(catalog, FREE, press("sw0"))
    made = kept(store, saved)
    mend = spoil(store, monkeypatch)
    made.save(head := grow(saved.run, saved.head, *[press("sw1")] * 10))
    assert cause in made.problem and made.key_of(head) is None
    mend()
    made.save(head)
    assert made.problem is None
    assert list(map(shown, store.open(made.run_id, catalog)[0].head.path())) == list(map(shown, head.path()))


def test_two_tabs_survive_the_store_being_replaced(store, catalog):
    run_id = kept(store, played(catalog, FREE, press("sw0"))).run_id
    tabs = [store.open(run_id, catalog) for _ in range(2)]
    store.path.unlink()
    for (saved, made), button in zip(tabs, ("sw1", "sw2"), strict=True):
        made.save(grow(saved.run, saved.head, press(button)))
    saved, _ = store.open(run_id, catalog)
    assert [leaf.state.scene.button("sw2").pressed for leaf in saved.run.leaves()] == [False, True]


def test_a_data_folder_that_is_a_file_is_a_problem_and_no_crash(tmp_path, sample):
    (tmp_path / "file").touch()
    made = Store(tmp_path / "file").create(sample.source, sample.run, "A run")
    made.save(sample.head)
    assert "data folder cannot be used" in made.problem


def test_a_damaged_step_is_named(store, sample, catalog):
    run_id = kept(store, sample).run_id
    sql(store, "UPDATE steps SET data = '{}' WHERE place = 4")
    with pytest.raises(StoreError, match="damaged: in step 4"):
        store.open(run_id, catalog)


def test_documents_are_kept_by_kind_and_key(store):
    for kind, key, data in [("draft", "a", 1), ("draft", "b", [2]), ("lesson", "a", 3), ("draft", "a", {"é": 4})]:
        store.put_document(kind, key, data)
    assert list(store.documents("draft").items()) == [("b", [2]), ("a", {"é": 4})]
    store.delete_document("draft", "a")
    assert (store.get_document("draft", "a"), store.get_document("lesson", "a")) == (None, 3)


def test_playground_home_moves_the_data_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("PLAYGROUND_HOME", str(tmp_path))
    assert data_folder() == Store().path.parent == tmp_path
