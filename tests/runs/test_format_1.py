"""What the first release stored opens whole. It wrote `fixtures/format-1` itself: never write those files again."""

import gzip
import json

import pytest

from playground.app.author.store import DraftStore
from playground.catalog import Source
from playground.checks.evaluation import evaluations
from playground.lessons import Progress
from playground.runs import assert_replays, load_run
from tests.support.runs import FIXTURES, shown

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


def test_drafts_keep_their_text_whether_or_not_it_can_be_read(store, catalog):
    drafts = DraftStore(store)
    assert list(drafts.list()) == ["unreadable", "readable"]
    readable, unreadable = drafts.open("readable"), drafts.open("unreadable")
    assert readable.version.text.startswith("# My note.\nformat: 1\n")
    assert (readable.seed, len(catalog.task(readable.source).stages)) == (4, 4)
    assert unreadable.version.text == unreadable.version.readable_text + "oops: [\n"
    assert "not valid YAML" in unreadable.version.problem


def test_lesson_progress_is_kept(store):
    assert Progress.of_all(store) == {
        "first-stage": Progress(done=("take", "wrong-tray", "pass"), finished=True),
        "thresholds": Progress(done=("drop",)),
    }


def test_an_evaluation_keeps_its_episodes_and_their_runs(store):
    (evaluation,) = evaluations(store)
    assert (evaluation.title, evaluation.due()) == ("autopilot on press_button.FirstTask", [])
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
