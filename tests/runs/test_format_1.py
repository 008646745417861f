"""What the first release stored opens whole. It wrote `fixtures/format-1` itself: never write those files again."""

import gzip
import json
import sqlite3
from contextlib import closing

import pytest

from playground.app.author.store import DraftStore
from playground.catalog import Source
from playground.checks.evaluation import evaluations
from playground.engine.moves import SKIP
from playground.lessons import LessonProgress
from playground.runs import StoreError, assert_replays, database, load_run
from playground.runs.replaying import as_recorded
from tests.support.runs import FIXTURES, grow, shown

FOLDER = FIXTURES / "format-1"
CONTENTS = json.loads((FOLDER / "store-contents.json").read_text())
"""What the release itself read from the store, by run."""
BY_NAME = {run["summary"]["name"]: id for id, run in CONTENTS.items()}
RUN_FILES = ("buttons", "faults", "injections", "scenario-file")
LAYOUTS = [json.loads(line) for line in (FOLDER / "layouts.jsonl").read_text().splitlines()]


@pytest.fixture
def store(store):
    store.path.parent.mkdir()
    store.path.write_bytes(gzip.decompress((FOLDER / "store.sqlite.gz").read_bytes()))
    return store


def test_every_stored_run_is_listed_as_it_was_and_can_be_played_on(store, catalog):
    listed = {summary.id: summary.model_dump(mode="json") for summary in store.list(everything=True)}
    assert list(listed) == list(CONTENTS)
    for id, was in CONTENTS.items():
        saved, _ = store.open(id, catalog)
        assert listed[id].items() >= was["summary"].items()
        assert saved.problem is None
        assert [str(node.move) for node in saved.run.nodes[1:]] == was["moves"]
        assert (saved.head.id, saved.head.scene.objects) == (was["head"], was["objects"])


@pytest.mark.parametrize("name", RUN_FILES)
def test_a_run_file_replays_and_holds_the_same_steps_as_the_store(name, store, catalog):
    path = FOLDER / f"{name}.json"
    from_file, (from_store, _) = load_run(path.read_bytes(), catalog), store.open(BY_NAME[name], catalog)
    assert from_file.problem is None
    assert list(map(shown, from_file.run.nodes)) == list(map(shown, from_store.run.nodes))
    assert_replays(path)


def dump(store):
    """The store's format, and each row in the columns that format 1 had."""
    with closing(sqlite3.connect(store.path)) as db:
        runs = "id, numbering, name, source, specs, evaluation, head, outcome, marked, size, moves, branches, updated"
        tables = (f"{runs} FROM runs", "run, place, parent, data FROM steps", "* FROM documents")
        rows = {row for table in tables for row in db.execute(f"SELECT {table}")}
        return db.execute("PRAGMA user_version").fetchone()[0], rows


def test_the_first_write_upgrades_the_store_and_keeps_every_row(store, catalog):
    _, rows = dump(store)
    store.open(BY_NAME["faults"], catalog)
    assert dump(store) == (1, rows)
    store.put_document("note", "new", 1)
    assert dump(store) == (2, rows | {("note", "new", "1")})
    assert all(store.open(id, catalog)[0].problem is None for id in CONTENTS)


def test_an_upgrade_that_is_cut_short_changes_nothing(store, monkeypatch):
    before = store.path.read_bytes()
    with monkeypatch.context() as patch, pytest.raises(StoreError):
        patch.setitem(database._UPGRADES, 1, (*database._UPGRADES[1], "SELECT * FROM missing"))
        store.rename(BY_NAME["faults"], "Another")
    assert store.path.read_bytes() == before
    store.rename(BY_NAME["faults"], "Another")
    assert dump(store)[0] == 2


def test_an_old_run_is_played_on_and_exported_in_the_new_format(store, catalog):
    saved, recorder = store.open(BY_NAME["faults"], catalog)
    recorder.save(grow(saved.run, saved.head, SKIP))
    exported = store.export_file(recorder.run_id)
    assert json.loads(exported)["format"] == 2
    for again in (store.open(recorder.run_id, catalog)[0], load_run(exported, catalog)):
        assert again.problem is None
        assert list(map(shown, again.run.nodes)) == list(map(shown, saved.run.nodes))


@pytest.mark.parametrize("name", RUN_FILES)
def test_without_its_code_an_old_run_shows_the_scenes_and_stages_that_it_plays(name, catalog):
    data = (FOLDER / f"{name}.json").read_bytes()
    recorded, played = as_recorded(data).run.nodes, load_run(data, catalog).run.nodes
    assert [node.scene.key for node in recorded] == [node.scene.key for node in played]
    for old, new in zip(recorded, played, strict=True):
        assert [(row.status, row.cause) for row in old.board.stages] == [(r.status, r.cause) for r in new.board.stages]


def test_a_run_that_was_left_rewound_is_listed_with_its_outcome(store):
    run = next(each for each in store.list() if each.outcome == "succeeded")
    with closing(sqlite3.connect(store.path, isolation_level=None)) as db:
        db.execute("UPDATE runs SET head = 0, outcome = 'running' WHERE id = ?", (run.id,))  # As the release did.
    assert run in store.list()


def test_drafts_keep_their_text_whether_or_not_it_can_be_read(store, catalog):
    drafts = DraftStore(store)
    assert list(drafts.list()) == ["unreadable", "readable"]
    readable, unreadable = drafts.open("readable"), drafts.open("unreadable")
    assert readable.version.text.startswith("# My note.\nformat: 1\n")
    assert (readable.seed, len(catalog.task(readable.source).stages)) == (4, 4)
    assert unreadable.version.text == unreadable.version.readable_text + "oops: [\n"
    assert "not valid YAML" in unreadable.version.problem


def test_lesson_progress_is_kept(store):
    assert LessonProgress.of_all(store) == {
        "first-stage": LessonProgress(done=("take", "wrong-tray", "pass"), finished=True),
        "thresholds": LessonProgress(done=("drop",)),
    }


def test_an_evaluation_keeps_its_episodes_and_their_runs(store):
    (evaluation,) = evaluations(store)
    assert evaluation.label.endswith("autopilot on press_button.FirstTask")
    assert evaluation.due() == []
    assert [(episode.seed, episode.result) for episode in evaluation.episodes] == [(0, "succeeded"), (1, "succeeded")]
    assert {episode.run for episode in evaluation.episodes} == {run.id for run in store.list(evaluation.id)}


@pytest.mark.parametrize("preset", sorted({layout["preset"] for layout in LAYOUTS}))
def test_each_seed_lays_out_exactly_the_released_scene(preset, catalog):
    for layout in (layout for layout in LAYOUTS if layout["preset"] == preset):
        scene = catalog.task(Source(preset=preset, seed=layout["seed"])).starting_scene()
        today = {
            "cubes": [(c.name, c.color, c.location, c.position, c.orientation) for c in scene.cubes],
            "trays": [(tray.name, tray.color, tray.position) for tray in scene.trays],
            "buttons": [(button.name, button.color, button.position, button.pressed) for button in scene.buttons],
        }
        assert json.loads(json.dumps(today)) == {part: layout[part] for part in today}
