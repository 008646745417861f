"""The rules of one move: verification, budgets and speech."""

import pytest
from playground.scenarios.color_sorting import InstanceTools
from playground.scenarios.press_button import ButtonCheckpoint

from playground import (
    SAY_ONLY,
    AskingBaseStage,
    At,
    BaseGoal,
    BaseTaskStage,
    CompletionAnswerStage,
    GoalStage,
    Log,
    NotAt,
    Pressed,
    StageGlobalParameters,
    StageInput,
    ToolResult,
    UserInstruction,
)
from playground.engine.events import Called, RunEnded, Said, Verified
from playground.engine.moves import GO_ON, SKIP, Call, Ruling
from playground.engine.turn import RefusedError
from playground.world.ideal import IDEAL
from playground.world.primitives import MotionResult
from tests.support.playing import LOOK, ONE_EACH, buttons, cubes, move, press, put, say, sort, take


def ask(**more):
    return AskingBaseStage("Which colour is sorted?", "red", **more)


def note(game):
    return game.board.stage.note


@pytest.mark.parametrize("order", [("red", "blue"), ("blue", "red")])
def test_a_threshold_does_not_care_which_cube_goes_first(order):
    game = cubes(sort(1, "Sort."), sort(2)).play(*move(order[0], order[0]))
    assert game.column("status") == ["passed", "active"]
    assert game.play(*move(order[1], order[1])).outcome == "succeeded"
    assert game.column("efficiency") == ["OPTIMAL", "OPTIMAL"]


def test_extra_red_cubes_do_not_make_up_for_a_missing_blue():
    game = cubes(sort(2, "Sort."), composition={"table": {"blue": 1}, "red_tray": {"red": 3}}).play(LOOK)
    assert (game.outcome, game.board.goals[0].have) == ("running", 1)
    assert game.play(*move("blue", "blue")).outcome == "succeeded"


def test_goals_that_hold_at_the_start_need_one_call_that_runs():
    game = cubes(sort(1, "Sort."), sort(2), composition=ONE_EACH).play(take("ghost"))
    assert (game.outcome, game.last(Verified)) == ("running", [])
    assert game.play(LOOK).outcome == "succeeded"
    assert game.column("calls") == [2, 0]
    assert game.column("note") == ["", "already satisfied"]


def test_a_held_cube_is_in_no_tray_and_blocks_another_take():
    game = cubes(sort(2, "Sort."), composition=ONE_EACH).play(take("red"), take("blue"))
    assert game.objects == {"red_cube_1": "gripper", "blue_cube_1": "blue_tray"}
    assert "already holds red_cube_1" in game.last(Called)[0].message


@pytest.mark.parametrize(
    ("before", "call", "cause"),
    [
        ([], put("red"), "put: the gripper is empty"),
        ([take("blue")], take("red"), "take: the gripper already holds blue_cube_1"),
        ([take("blue")], put("red"), "put: red_tray is full"),
        ([take("blue")], put("green"), 'put: there is no location "green_tray". Locations here: table, red_tray'),
        ([], take("red_cube_99"), 'take: there is no cube "red_cube_99". Cubes here: blue_cube_1, red_cube_1'),
        ([], Call(name="take"), 'take: the argument "name" is missing'),
        ([], Call(name="take", arguments={"nam": "x"}), 'Did you mean "name"'),
        ([], Call(name="take", arguments={"name": 3}), "name should be a valid string, not 3"),
    ],
)
def test_a_call_that_cannot_run_names_the_cause_changes_nothing_and_counts(before, call, cause):
    game = cubes(sort(2, "Sort."), composition={"table": {"blue": 1}, "red_tray": {"red": 12}}).play(*before)
    scene = game.head.scene
    (called,) = game.play(call).last(Called)
    assert cause in called.message
    assert (called.ok, called.log, game.head.scene, game.column("calls")) == (False, None, scene, [len(before) + 1])


def test_an_unknown_tool_makes_no_step():
    game = cubes(sort(1, "Sort."))
    with pytest.raises(RefusedError, match='Did you mean "take"'):
        game.make(Call(name="tkae"))
    assert game.run.nodes == [game.head]


def test_a_stage_unfinished_at_its_limit_fails_and_says_what_was_missing():
    game = cubes(sort(1, "Sort.")).play(LOOK, LOOK, LOOK)
    assert game.outcome == "running"
    assert (game.play(LOOK).outcome, game.column("efficiency")) == ("failed", ["EXCEEDED"])
    assert 'limit of 4 calls: the goal "Cubes placed" stood at 0 of 1 (still wanted: 1 red in red_tray' in note(game)


def test_passing_on_the_last_allowed_call_is_a_pass():
    game = cubes(sort(1, "Sort.")).play(LOOK, LOOK, *move("red", "red"))
    assert (game.outcome, game.column("efficiency")) == ("succeeded", ["ACCEPTABLE"])


def test_no_call_can_pass_a_stage_whose_limit_is_zero():
    game = buttons(GoalStage([Pressed("sw0")], "Press.", target_tool_calls=0)).play(press("sw0"))
    assert game.column("efficiency") == ["EXCEEDED"]
    assert "one too many" in note(game)


def test_a_stage_with_no_target_is_unassessed():
    stage = GoalStage([Pressed("sw0")], "Press.", target_tool_calls=None, max_tool_calls=5)
    assert buttons(stage).play(press("sw0")).column("efficiency") == ["UNASSESSED"]


def test_a_failure_names_the_log_check_when_the_goals_have_long_held():
    stage = GoalStage([Pressed("sw0")], "Press.", expected_log=["sw4"], max_tool_calls=4)
    game = buttons(stage).play(press("sw1"), press("sw0"), press("sw1"), press("sw1"))
    assert note(game).endswith("the goals have held since step 2, but the log check stayed at 0.")


def test_speech_that_fails_a_stage_names_what_had_kept_it_open():
    game = buttons(GoalStage([Pressed("sw0")], "Press.", expected_log=["sw4"])).play(press("sw0"), say("Done."))
    assert note(game).endswith("the goals have held since step 1, but the log check stayed at 0.")


def test_a_strict_goal_fails_the_stage_at_once():
    stage = GoalStage(
        [At("blue_cube_1", "blue_tray"), NotAt("red_cube_1", ["blue_tray"], True)], "Go.", max_tool_calls=9
    )
    game = cubes(stage).play(*move("red", "blue"))
    assert (game.outcome, game.column("efficiency")) == ("failed", [None])
    assert (
        note(game)
        == 'put(target="blue_tray") broke the goal "red_cube_1 not in blue_tray": red_cube_1 is in blue_tray.'
    )


def test_the_log_catches_the_wrong_button_first():
    game = buttons(ButtonCheckpoint("sw0", "In order."), ButtonCheckpoint("sw1")).play(press("sw9"))
    assert game.outcome == "running"
    assert game.play(press("sw1")).outcome == "failed"
    assert note(game).startswith('The log check rejected press_button(id="sw1")')


def test_verifiers_get_stamped_logs_and_their_line_and_prints_are_kept():
    seen = []

    class Watching(GoalStage):
        def verif_log_completion(self, stage_log, full_log):
            seen.append((stage_log, full_log))
            print("looked")
            return 0

    game = cubes(sort(1, "Sort."), Watching([], max_tool_calls=5)).play(*move("red", "red"), take("ghost"), LOOK)
    first = [Log("red_cube_1", None, "take", 0), Log(("red_cube_1", "red_tray"), None, "put", 0)]
    look = Log("", None, "get_object_state", 1)
    assert seen[-1] == ([look], [*first, look])
    check = game.last(Verified)[0].log
    assert (check.file, check.printed) == (__file__, "looked\n")
    assert check.line == Watching.verif_log_completion.__code__.co_firstlineno + 3


def test_a_stage_may_combine_its_verdicts_its_own_way():
    class Either(GoalStage):
        def combine_stage_completion(self, task_completion, log_completion):
            return max(task_completion, log_completion)

    assert buttons(Either([Pressed("sw0")], "Go.", expected_log=["sw3"])).play(press("sw3")).outcome == "succeeded"


def test_what_a_goal_keeps_on_itself_belongs_to_its_step():
    class ThirdTime(BaseGoal):
        asked = 0

        def verify(self, scene):
            self.asked += 1
            return int(self.asked >= 3)

    game = cubes(GoalStage([ThirdTime()], "Look.", max_tool_calls=9)).play(LOOK)
    after_one = game.head
    assert game.play(LOOK, LOOK).outcome == "succeeded"
    game.head = after_one
    assert game.play(take("red")).outcome == "running"


@pytest.mark.parametrize(("additive", "outcome"), [(True, "running"), (False, "failed")])
def test_only_an_additive_stage_lets_a_tool_edit_the_attributes(additive, outcome):
    class Noting(InstanceTools):
        def note(self, action: str):
            """Edit the list of rules."""
            return ToolResult("Noted.", Log(("rules", "careful"), action))

    stage = sort(1, "Sort.")
    stage.global_parameters.additive_stage = additive
    game = cubes(stage, tools=Noting).play(Call(name="note", arguments={"action": "ADD"}))
    assert (game.outcome, game.state.attributes) == (outcome, {"rules": ["careful"]})
    if additive:
        assert game.play(Call(name="note", arguments={"action": "REMOVE"})).state.attributes == {"rules": []}


def test_a_failure_of_the_physics_is_forgiven_three_times():
    class Slippery:
        def perform(self, scene, primitive):
            return (
                MotionResult(scene, "the cube slipped.")
                if primitive.action == "pick"
                else IDEAL.perform(scene, primitive)
            )

    game = cubes(sort(1, "Sort."), world=Slippery()).play(*[take("red")] * 6)
    assert (game.outcome, game.column("calls"), game.column("forgiven")) == ("running", [6], [3])
    assert game.play(take("red")).outcome == "failed"


def test_speech_fails_an_action_stage():
    assert cubes(sort(1, "Sort.")).play(say("On it.")).outcome == "failed"


def test_a_tool_that_a_question_does_not_allow_fails_it_and_does_not_run():
    game = cubes(ask(allow_tools_before_answer=True, allowed_tools=["get_object_state"], max_tool_calls=3)).play(LOOK)
    assert game.outcome == "running"
    assert (game.play(take("red")).outcome, game.objects["red_cube_1"]) == ("failed", "table")
    assert cubes(ask()).play(LOOK).outcome == "failed"


def test_an_empty_list_of_allowed_tools_allows_them_all():
    game = cubes(ask(allow_tools_before_answer=True, max_tool_calls=3)).play(take("red"), say("red"))
    assert (game.outcome, game.objects["red_cube_1"]) == ("succeeded", "gripper")


def test_a_question_with_a_limit_of_one_fails_on_the_first_look():
    assert cubes(ask(allow_tools_before_answer=True)).play(LOOK).column("efficiency") == ["EXCEEDED"]


@pytest.mark.parametrize(("reply", "outcome"), [("Red.", "succeeded"), ("blue", "failed")])
def test_the_judge_decides_a_question(reply, outcome):
    assert cubes(ask()).play(say(reply)).outcome == outcome


def free_form(**parameters):
    class FreeForm(BaseTaskStage):
        max_tool_calls = 0

    prompt = StageGlobalParameters(verification_prompt="It is polite.", **parameters)
    return FreeForm([], "Greet.", StageInput(UserInstruction("Hello."), False), prompt)


@pytest.mark.parametrize(("verdict", "outcome"), [("pass", "succeeded"), ("fail", "failed")])
def test_after_unsure_the_stage_waits_for_another_reply_or_a_person(verdict, outcome):
    game = cubes(free_form()).play(say("Hi"), say("Good morning"))
    assert (game.outcome, game.board.unsure) == ("running", True)
    assert game.play(Ruling(verdict=verdict)).outcome == outcome


def test_say_only_takes_any_reply_that_is_not_empty():
    game = cubes(free_form(text_only_validation=SAY_ONLY))
    with pytest.raises(RefusedError):
        game.make(say("  "))
    assert (game.play(say("no")).outcome, note(game)) == ("succeeded", "content not checked")


def test_an_override_is_a_branch_that_says_so():
    game = cubes(ask()).play(say("blue"))
    game.override("pass")
    assert (game.outcome, game.last(Said)[0].overrides) == ("succeeded", "fail")
    assert [leaf.board.outcome for leaf in game.run.leaves()] == ["failed", "succeeded"]


def test_a_run_that_has_ended_refuses_calls():
    for game in (cubes(sort(1, "Sort.")).play(say("No.")), cubes(sort(1, "Sort.")).play(*move("red", "red"))):
        with pytest.raises(RefusedError, match="start over"):
            game.make(LOOK)


def test_outside_any_stage_calls_just_run():
    game = cubes().play(*[LOOK] * 9, take("red"), say("Hello."))
    assert (game.outcome, game.objects["red_cube_1"], game.all(Called)[0].stage) == ("running", "gripper", None)


@pytest.mark.parametrize(("moves", "first"), [([SKIP], "skipped"), ([say("No."), GO_ON], "failed")])
def test_a_run_that_stepped_over_a_stage_is_never_a_success(moves, first):
    game = cubes(sort(1, "Sort."), CompletionAnswerStage()).play(*moves, say("Done."))
    assert (game.outcome, game.board.marked, game.column("status")) == ("finished", True, [first, "passed"])
    assert game.last(RunEnded)[0].outcome == "finished"
