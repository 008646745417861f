"""Changing the stages of a run that is going."""

import pytest

from playground import AcknowledgeStage, At, DeliverCubes, GoalStage, MoveCube, OneShotFailure, RemoveCube
from playground.engine.events import Called, Instructed, SceneChanged
from playground.engine.moves import PASS, Budget, Inject, Withdraw
from playground.engine.turn import RefusedError
from tests.support.playing import LOOK, cubes, four_cubes, injection, move, put, say, sort, take


def errand(cube="blue_cube_1", place="blue_tray", instruction="Do this.", **more):
    return GoalStage([At(cube, place)], instruction, **more)


def withdraw(game, place=0):
    return game.play(Withdraw(injection=game.board.queued[place].id))


def test_a_request_made_in_mid_stage_waits_for_the_boundary():
    game = cubes(sort(1, "Sort."), sort(2)).play(take("red"), injection("request", errand()))
    assert (game.board.index, game.column("origin")) == (0, ["authored", "injected", "authored"])
    assert game.play(put("red")).board.hidden
    assert game.play(PASS).last(Instructed)[0].interruption
    assert (game.play(*move("blue", "blue")).outcome, game.column("calls")) == ("succeeded", [2, 2, 0])


def test_in_a_continuation_with_no_calls_the_next_boundary_is_now():
    game = four_cubes().play(*move("red", "red"), injection("request", errand()))
    assert (game.board.active.origin, game.board.hidden, game.column("status")[2]) == ("injected", True, "waiting")


def test_a_continuation_whose_transition_has_run_is_not_displaced():
    game = cubes(sort(1, "Sort."), sort(2, entry_transition=DeliverCubes({"red": 1})))
    assert game.play(*move("red", "red"), injection("request", errand())).column("origin")[-1] == "injected"


def test_requests_queue_in_the_order_they_were_made_or_after_a_chosen_stage():
    game = four_cubes()
    game.play(*(injection("request", errand(instruction=text)) for text in "AB"))
    game.play(injection("request", errand(instruction="C"), after=2))
    assert game.column("instruction") == ["Sort.", "A", "B", None, None, "C", None, None]


def test_a_request_with_no_stage_left_reopens_the_run_and_is_delivered_at_once():
    game = cubes(sort(1, "Sort.")).play(*move("red", "red"), injection("request", errand(answer_after=True)))
    assert (game.outcome, game.last(Instructed)[0].interruption) == ("running", False)
    assert game.play(*move("blue", "blue"), say("Done.")).outcome == "succeeded"


def test_a_change_of_plan_replaces_the_rest_of_the_interaction_but_not_its_answer():
    game = cubes(sort(1, "Sort."), sort(2, last=True), sort(1, "Later.")).play(injection("change", errand()))
    assert game.column("status") == ["active", "waiting", "skipped", "waiting", "waiting"]


def test_a_change_of_plan_made_during_an_interruption_replaces_the_interrupted_work():
    game = four_cubes().play(*move("red", "red"), injection("question", AcknowledgeStage("Note.")), PASS)
    assert game.play(injection("change", errand())).column("status")[2:] == ["waiting", *["skipped"] * 3, "waiting"]


def test_of_two_changes_of_plan_the_later_one_stands():
    game = four_cubes().play(*(injection("change", errand(instruction=text)) for text in "AB"))
    assert [row.instruction for row in game.board.stages if row.status == "waiting"] == ["B", None]


def test_a_queued_event_outlives_the_stage_that_it_was_queued_for():
    game = four_cubes().play(take("red"), injection("event", DeliverCubes({"red": 1})), injection("change", errand()))
    assert [each.what for each in game.board.queued] == ["event", "change"]
    assert "red_cube_3" in game.play(put("red")).objects


def test_a_stop_skips_all_the_rest_and_wants_an_acknowledgement():
    game = four_cubes().play(injection("stop", AcknowledgeStage("Stop.")), *move("red", "red"), PASS)
    assert (game.play(say("Stopped.")).outcome, game.column("status")[2:]) == ("succeeded", ["skipped"] * 4)


def test_a_world_event_runs_at_the_boundary_and_the_count_drops():
    game = four_cubes().play(*move("red", "red"), take("blue"), injection("event", MoveCube("red_cube_1", "table")))
    assert (game.board.tally.have, game.last(SceneChanged)) == (1, [])
    game.play(put("blue"), injection("event", MoveCube("blue_cube_1", "table"), after=2))
    assert (game.board.index, game.board.tally.have, len(game.all(SceneChanged))) == (2, 1, 1)


def test_an_injected_event_that_has_become_impossible_says_so_and_the_run_goes_on():
    gone = injection("event", RemoveCube("blue_cube_2"))
    game = four_cubes().play(gone, gone, *move("red", "red"))
    assert "could not happen" in game.last(SceneChanged)[1].text


def test_an_injected_fault_strikes_the_very_next_call():
    game = four_cubes().play(LOOK, injection("fault", OneShotFailure(1)), take("red"))
    assert game.last(Called)[0].forgiven
    assert game.play(take("red")).last(Called)[0].ok


@pytest.mark.parametrize(
    ("bad", "rule"),
    [
        (injection("request", errand(answer_after=True)), "has the answer flag"),
        (injection("request", errand("green_cube_1")), 'Stage 2 \\(GoalStage\\): its goal At names "green_cube_1"'),
        (injection("request", errand(), after=99), "already over"),
        (injection("request", RemoveCube("red_cube_1")), '"RemoveCube" does not belong here'),
        (injection("event", RemoveCube("red_cube_1"), after=4), "No stage follows"),
        (injection("request", errand(), raises=(Budget(stage=1, target=1, limit=1),)), "only be raised"),
        (Inject(what="request", text="", specs=({"type": "os:system", "arguments": {}},)), "not loaded"),
    ],
)
def test_an_injection_that_breaks_a_rule_is_refused_with_it(bad, rule):
    game = four_cubes()
    with pytest.raises(RefusedError, match=rule):
        game.make(bad)
    assert len(game.run.nodes) == 1


@pytest.mark.parametrize("before", [(), move("red", "red")], ids=["queued", "hidden"])
@pytest.mark.parametrize("what", ["request", "change", "stop"])
def test_withdrawing_puts_the_stages_and_their_budgets_back(before, what):
    game = four_cubes().play(*before)
    board = game.board
    game.make(injection(what, errand(), raises=(Budget(stage=2, target=8, limit=9),)))
    assert withdraw(game).board == board


def test_an_injection_cannot_be_withdrawn_from_under_a_later_one():
    game = four_cubes().play(injection("request", errand()), injection("stop", AcknowledgeStage("Stop."), after=2))
    with pytest.raises(RefusedError, match='Withdraw "stop" first'):
        withdraw(game)
    assert withdraw(withdraw(game, 1)).board == game.run.root.board
