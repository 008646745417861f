import hashlib
import subprocess
import sys

import pytest

from playground.engine.moves import NEXT, RESUME, Call, Reply
from playground.engine.run import node_of
from playground.engine.step import step
from playground.engine.turn import RefusedError
from playground.runs import clips_of, load_run
from playground.world.physics import PHYSICS, PhysicsWorld
from tests.support.runs import AUTHORED_MOVES, MINE, QUESTION, authored, dumped, grow, played, press, shown


def test_a_reopened_run_is_the_same_and_runs_no_physics(sample, catalog, monkeypatch):
    monkeypatch.delattr(PhysicsWorld, "perform")
    again = load_run(dumped(sample), catalog)
    assert again.problem is None
    assert again.head.id == sample.head.id
    assert list(map(shown, again.run.nodes)) == list(map(shown, sample.run.nodes))


@pytest.mark.slow
def test_rewinding_to_any_step_and_repeating_the_moves_gives_identical_steps(sample, catalog):
    path = load_run(dumped(sample), catalog).head.path()
    assert any(node.scene.held for node in path)
    for start, node in enumerate(path):
        for expected in path[start + 1 :]:
            node = node_of(step(node.state, expected.move, PHYSICS), expected.id, node, expected.move, expected.note)
            assert shown(node) == shown(expected)


def test_another_process_goes_on_identically_from_a_cube_in_the_gripper(catalog):
    holding = played(catalog, QUESTION, Call(name="sort_cubes"), world=PHYSICS)
    assert holding.head.scene.held
    script = """
import hashlib, sys
from playground.catalog import Catalog
from playground.engine.moves import NEXT
from playground.runs import dump_run, load_run
from playground.world.physics import PHYSICS
saved = load_run(sys.stdin.buffer.read(), Catalog())
head = saved.head
for _ in range(2):
    head, _ = saved.run.grow(head, NEXT, PHYSICS)
print(hashlib.sha256(dump_run(saved.source, saved.run, head, saved.name)).hexdigest())
"""
    there = subprocess.run([sys.executable, "-c", script], input=dumped(holding), capture_output=True, check=True)
    here = played(catalog, QUESTION, Call(name="sort_cubes"), NEXT, NEXT, world=PHYSICS)
    assert there.stdout.decode().strip() == hashlib.sha256(dumped(here)).hexdigest()


@pytest.mark.parametrize("made", [1, 4, 5], ids=["running", "hidden instruction", "held"])
def test_a_skill_goes_on_after_reopening(catalog, made):
    moves = [Call(name="sort_cubes"), *[NEXT] * 4, Reply(text="Two.", verdict="pass"), RESUME, *[NEXT] * 3]
    saved = load_run(dumped(played(catalog, QUESTION, *moves[:made])), catalog)
    assert saved.head.state.running or saved.head.state.held
    assert grow(saved.run, saved.head, *moves[made:], Reply(text="Done.")).board.outcome == "succeeded"


def test_clips_are_made_again_as_they_were(catalog):
    saved = played(catalog, QUESTION)
    _, made = saved.run.grow(saved.head, Call(name="take", arguments={"name": "red_cube_1"}), PHYSICS)
    assert clips_of(load_run(dumped(saved), catalog).run.nodes[1]) == [made.motions[0].outcome.clip]


def test_without_its_code_a_run_opens_for_viewing_only(catalog, tmp_path):
    saved = load_run(dumped(played(authored(tmp_path), MINE, *AUTHORED_MOVES)), catalog)
    assert 'no preset "mine.Task"' in saved.problem
    assert [node.state for node in saved.run.nodes] == [None] * 4
    assert saved.head.board.outcome == "succeeded"
    with pytest.raises(RefusedError, match="viewing only"):
        grow(saved.run, saved.run.root, press("sw0"))


@pytest.mark.parametrize(
    ("old", "new", "playable", "why"),
    [
        ("Down(button)]", 'Down("sw0")]', 2, "the goals' verdict in stage 2 was 0, and is now 1"),
        ("        return 1", "        return 1 // 0", 2, "ZeroDivisionError"),
        ("max_tool_calls = 2", "max_tool_calls = 3", 0, "the limit of stage 2 was 2, and is now 3"),
        ('"five"', '"six"', 0, "the expected answer was"),
    ],
)
def test_steps_are_for_viewing_only_from_the_first_that_disagrees(tmp_path, old, new, playable, why):
    data = dumped(played(authored(tmp_path), MINE, *AUTHORED_MOVES))
    saved = load_run(data, authored(tmp_path, old, new))
    assert [node.state is not None for node in saved.run.nodes] == [place < playable for place in range(4)]
    assert f"From step {playable} on" in saved.problem and why in saved.problem
    assert saved.head.board.outcome == "succeeded"


@pytest.mark.parametrize(
    ("old", "new"),
    [("Press {button}.", "Push {button}!"), ("Have it", "Get it"), ("        return 1", "        print(); return 1")],
)
def test_wording_and_prints_are_no_disagreement(tmp_path, old, new):
    data = dumped(played(authored(tmp_path), MINE, *AUTHORED_MOVES))
    assert load_run(data, authored(tmp_path, old, new)).problem is None
