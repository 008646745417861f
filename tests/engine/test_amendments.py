"""Withdrawing a request that has begun, and giving one new stages at its turn."""

import pytest

from playground import At, GoalStage
from playground.engine.moves import PASS, Withdraw
from playground.engine.turn import RefusedError
from tests.support.playing import cubes, four_cubes, injection, move, take


def errand(cube, instruction=None, **more):
    return GoalStage([At(cube, "red_tray")], instruction, **more)


def serving(what):
    """One red cube is sorted, and a request for both blue ones has been delivered. Also the request's id."""
    game = four_cubes().play(*move("red", "red"))
    game.play(injection(what, errand("blue_cube_1", "Blue too."), errand("blue_cube_2")), PASS)
    return game, game.board.active.request


def test_withdrawing_a_request_that_has_begun_skips_only_what_is_left_of_it():
    game, request = serving("request")
    game.play(*move("blue", "red"), Withdraw(injection=request))
    assert game.column("cause")[:4] == [None, None, "withdrawn", None]
    assert game.column("status")[:4] == ["passed", "passed", "skipped", "active"]


def test_withdrawing_a_change_of_plan_brings_the_old_plan_back():
    game, change = serving("change")
    game.play(Withdraw(injection=change)).finish()
    assert (game.outcome, game.objects["blue_cube_1"]) == ("succeeded", "blue_tray")


def test_a_request_that_is_done_cannot_be_withdrawn():
    game, request = serving("request")
    with pytest.raises(RefusedError, match="taken effect"):
        game.play(*move("blue", "red"), *move("blue_cube_2", "red"), Withdraw(injection=request))


def test_free_play_does_not_count_a_withdrawn_request_as_a_success():
    game = cubes().play(injection("request", errand("red_cube_1", "Go.", answer_after=True)))
    game.play(Withdraw(injection=game.board.active.request))
    assert (game.outcome, game.board.active, game.column("cause")) == ("running", None, ["withdrawn"] * 2)


def test_a_change_of_plan_leaves_one_answer_for_the_requests_that_it_replaces():
    game = cubes().play(injection("request", errand("red_cube_1", "Red.", answer_after=True)))
    game.play(injection("request", errand("blue_cube_1", "Blue.", answer_after=True), after=game.board.stages[1].id))
    game.play(injection("change", GoalStage([At("red_cube_1", "blue_tray")], "No, there.")))
    assert [row.status for row in game.board.stages if row.origin == "completion"] == ["waiting", "skipped"]


def test_revised_stages_take_the_place_of_a_requests_own_and_repeat_no_instruction():
    game, request = serving("request")
    before = game.board.active
    game.play(injection("request", errand("red_cube_2", "Blue too."), revises=request))
    assert [event.kind for event in game.head.events] == ["injected"]
    assert (game.board.active.id, game.column("request").count(request)) == (before.id, 1)
    assert game.play(*move("red_cube_2", "red")).board.stages[1].status == "passed"


def test_a_stage_in_which_a_call_was_made_cannot_be_revised():
    game, request = serving("request")
    with pytest.raises(RefusedError, match="before any call"):
        game.play(take("blue"), injection("request", errand("red_cube_2", "Blue too."), revises=request))
