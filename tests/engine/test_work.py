"""Skills and plans."""

import pytest
from playground.scenarios.color_sorting import ColorTools
from playground.scenarios.press_button import ButtonCheckpoint

from playground import AskingBaseStage, BaseSkill, CallTick, GraspFailure, MessTick, OneShotFailure, SkillSpec
from playground.engine.events import Called, Said, WorkChanged
from playground.engine.moves import CANCEL, NEXT, PASS, RESUME, SUSPEND, Adjust, Call, Plan
from playground.engine.turn import RefusedError
from playground.engine.work import MAX_SKILL_CALLS
from tests.support.playing import LOOK, buttons, cubes, four_cubes, injection, move, press, say, sort

SORT = Call(name="sort_cubes")


def sequence(*names):
    return Call(name="press_sequence", arguments={"buttons": list(names)})


def run_on(game, first):
    game.make(first)
    while game.board.running:
        game.make(NEXT)
    return game


class Stare(BaseSkill):
    spec = SkillSpec("stare", "Look for ever.", ["get_object_state"])

    def start(self):
        return CallTick("get_object_state")

    def tick(self, status):
        return status.call


@pytest.mark.parametrize("first", [SORT, Plan(calls=(*move("red", "red"), *move("blue", "blue")))])
def test_work_makes_one_call_a_step_across_boundaries_and_ends_with_a_result_not_speech(first):
    game = run_on(cubes(sort(1, "Sort."), sort(2, last=True)), first)
    assert (game.head.depth, game.column("calls"), game.column("status")[-1]) == (4, [2, 2, 0], "active")
    assert (game.last(WorkChanged)[0].change, game.all(Said)) == ("finished", [])


def test_sort_cubes_works_with_either_set_of_tools_and_follows_an_assignment():
    crossed = {"red_tray": {"blue": 1}, "blue_tray": {"red": 1}}
    game = run_on(cubes(sort(2, "Cross.", crossed), tools=ColorTools), SORT.but(arguments={"assignment": crossed}))
    assert game.outcome == "succeeded"


def test_a_skill_is_offered_only_where_its_tools_are():
    assert list(buttons().state.setup.skills) == ["press_sequence"]


def test_a_skill_with_bad_arguments_does_not_start():
    with pytest.raises(RefusedError, match="buttons should be a valid list"):
        buttons().make(Call(name="press_sequence", arguments={"buttons": 3}))


def test_a_limit_fails_a_stage_in_the_middle_of_a_skill_and_the_rest_is_cancelled():
    game = run_on(cubes(sort(1, "Sort."), skills=[Stare]), Call(name="stare"))
    assert (game.column("efficiency"), game.column("calls")) == (["EXCEEDED"], [4])
    assert game.last(WorkChanged)[0].change == "cancelled"


def test_a_skill_that_never_ends_is_stopped():
    game = run_on(cubes(skills=[Stare]), Call(name="stare"))
    (ended,) = game.last(WorkChanged)
    assert (len(game.all(Called)), ended.ok) == (MAX_SKILL_CALLS, False)
    assert "without ending" in ended.message


def test_a_skill_with_nothing_to_do_ends_at_once():
    class Idle(BaseSkill):
        spec = SkillSpec("idle", "Do nothing.")

        def start(self):
            return MessTick("Nothing to do.")

    game = cubes(sort(1, "Sort."), skills=[Idle]).play(Call(name="idle"))
    assert (game.outcome, game.column("calls"), game.board.running) == ("running", [0], None)


def test_a_failed_call_is_tried_once_more():
    game = run_on(buttons().play(injection("fault", OneShotFailure(1))), sequence("sw0", "sw1"))
    assert [(call.call, call.ok) for call in game.all(Called)] == [
        (press("sw0"), False),
        (press("sw0"), True),
        (press("sw1"), True),
    ]


def test_after_the_second_failure_a_skill_reports():
    game = run_on(four_cubes().play(injection("fault", GraspFailure(["red_cube_1"]))), SORT)
    (ended,) = game.last(WorkChanged)
    assert (ended.ok, game.outcome, game.column("forgiven")[0]) == (False, "running", 2)
    assert "red_cube_1 cannot be grasped" in ended.message


def interrupted_sequence():
    stages = [
        ButtonCheckpoint("sw0", "Three."),
        ButtonCheckpoint("sw4", "Wait."),
        ButtonCheckpoint("sw1"),
        ButtonCheckpoint("sw2"),
    ]
    return buttons(*stages).play(sequence("sw0", "sw1", "sw2"))


@pytest.mark.parametrize("next_move", [NEXT, PASS, say("One moment.")])
def test_an_interrupted_skill_keeps_its_place(next_move):
    game = interrupted_sequence().play(next_move)
    assert (game.board.held.label, game.board.held.call) == ("press_sequence", press("sw1"))
    assert run_on(game.play(SUSPEND, press("sw4")), RESUME).outcome == "succeeded"


def test_cancel_drops_the_skill_with_its_call_and_adjust_keeps_it():
    assert interrupted_sequence().play(NEXT, CANCEL, press("sw4")).board.running is None
    assert interrupted_sequence().play(NEXT, Adjust(call=press("sw4"))).board.running.call == press("sw2")


def test_a_skill_is_held_before_a_call_that_a_text_only_stage_would_not_allow():
    game = run_on(cubes(sort(1, "Sort.", last=True), AskingBaseStage("Colour?", "red")), SORT)
    assert (game.outcome, game.board.held.label) == ("running", "sort_cubes")
    with pytest.raises(RefusedError, match="Reply first"):
        game.make(RESUME)


def test_another_call_must_wait_for_a_running_skill():
    game = four_cubes().play(SORT)
    with pytest.raises(RefusedError, match="busy with sort_cubes"):
        game.make(LOOK)
    assert game.play(SUSPEND, LOOK, RESUME).board.index == 1
