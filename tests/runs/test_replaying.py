import pytest

from playground.catalog import Source
from playground.engine.moves import Call, Reply
from playground.runs import assert_replays, carry_on, load_run, replay
from playground.world.physics import PHYSICS, PhysicsWorld
from tests.support.runs import ANSWER, AUTHORED_MOVES, BUTTONS, MINE, QUESTION, authored, dumped, grow, played, press

OTHER_GOAL = ("Down(button)]", 'Down("sw0")]')
OTHER_LIMIT = ("max_tool_calls = 2", "max_tool_calls = 3")


@pytest.fixture
def mine(tmp_path):
    return played(authored(tmp_path), MINE, *AUTHORED_MOVES)


def test_unchanged_code_matches_on_every_branch_without_physics(sample, catalog, monkeypatch):
    monkeypatch.delattr(PhysicsWorld, "perform")
    report = replay(sample, catalog)
    assert str(report) == "Every verdict matches: 15 steps on 2 branches."
    assert report.played.head.board == sample.head.board


def test_a_run_that_must_fail_matches_while_it_still_fails(catalog):
    failed = played(catalog, BUTTONS, press("sw1"))
    assert failed.head.board.outcome == "failed" and replay(failed, catalog).matches
    assert not replay(failed, catalog, Source(preset="press_button.FirstTask", arguments={"button": "sw1"})).matches


def test_the_first_step_and_field_that_differ_are_named(mine, tmp_path):
    report = replay(mine, authored(tmp_path, *OTHER_GOAL))
    assert list(map(str, report.differences)) == [
        """At step 2, press_button(id="sw0"): the goals' verdict in stage 2 was 0, and is now 1."""
    ]
    assert (report.dropped, report.errors, report.played.head.depth) == (1, (), 2)


def test_a_branch_that_the_head_is_not_on_is_checked(tmp_path):
    saved = played(authored(tmp_path), MINE, ANSWER, press("sw2"))
    other = grow(saved.run, saved.head.parent, press("sw4"))
    edit = ("        return 1", '        return -1 if stage_log[-1].content == "sw4" else 1')
    (difference,) = replay(saved, authored(tmp_path, *edit)).differences
    assert (difference.node, difference.field) == (other.id, "the log verdict in stage 2")


def test_a_move_that_now_raises_is_a_difference(mine, tmp_path):
    report = replay(mine, authored(tmp_path, "        return 1", "        return 1 // 0"))
    assert report.differences == report.errors
    assert "ZeroDivisionError" in str(report) and "mine.py, line 21" in str(report)


def test_a_move_that_is_now_refused_is_a_difference(catalog):
    saved = played(catalog, Source(preset="press_button.FreePlay"), press("sw0"))
    saved = load_run(dumped(saved).replace(b'"name":"press_button"', b'"name":"push"'), catalog)
    (difference,) = replay(saved, catalog).differences
    assert difference.now.startswith('refused: There is no tool "push"')


def test_a_verdict_is_stale_once_the_expected_answer_changes(mine, tmp_path):
    report = replay(mine, authored(tmp_path, '"five"', '"six"'))
    assert report.stale == report.differences
    assert "At step 1, say Five." in str(report) and "stale" in str(report)


def test_physics_plays_what_the_record_does_not_hold(catalog):
    saved = played(catalog, QUESTION, Call(name="sort_cubes"))
    report = replay(saved, catalog, elsewhere := QUESTION.but(seed=4))
    assert report.matches
    assert report.played.head.scene == played(catalog, elsewhere, Call(name="sort_cubes"), world=PHYSICS).head.scene


@pytest.mark.parametrize(("edit", "shared"), [(OTHER_GOAL, 2), (OTHER_LIMIT, 0)], ids=["later", "at the start"])
def test_a_replay_goes_on_as_a_branch_that_reopens(mine, tmp_path, store, edit, shared):
    run_id, edited = store.import_file(dumped(mine)), authored(tmp_path, *edit)
    saved, recorder = store.open(run_id, edited)
    report = replay(saved, edited)
    recorder.save(head := carry_on(saved, report))
    assert carry_on(saved, report) is head
    for again in (store.open(run_id, edited)[0], load_run(store.export_file(run_id), edited)):
        assert again.head.state and again.head.board == report.played.head.board
        assert sum(node.id < 4 for node in again.head.path()) == shared
        assert [leaf.state is None for leaf in again.run.leaves()] == [True, False]
    assert store.list()[0].branches == 2


def test_a_replay_against_another_preset_keeps_its_source(catalog, store):
    saved, recorder = store.open(store.import_file(dumped(played(catalog, BUTTONS, press("sw0")))), catalog)
    other = Source(preset="press_button.FirstTask")
    recorder.save(carry_on(saved, replay(saved, catalog, other)))
    again, _ = store.open(recorder.run_id, catalog)
    assert again.problem is None and replay(again, catalog).matches
    assert [again.source_of(leaf) for leaf in again.run.leaves()] == [BUTTONS, other]


def test_a_matching_replay_adds_nothing(catalog):
    saved = played(catalog, BUTTONS, press("sw0"), press("sw1"), Reply(text="Done."))
    assert carry_on(saved, replay(saved, catalog)) is saved.head


def test_the_pytest_helper_fails_with_the_difference(mine, tmp_path):
    (path := tmp_path / "run.json").write_bytes(dumped(mine))
    assert_replays(path, scenarios=[tmp_path / "mine.py"])
    authored(tmp_path, *OTHER_GOAL)
    with pytest.raises(AssertionError, match="At step 2"):
        assert_replays(str(path), scenarios=[str(tmp_path / "mine.py")])
