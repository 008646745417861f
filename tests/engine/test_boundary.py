"""Preparation, and what happens between stages."""

import pytest
from playground.scenarios.press_button import ButtonCheckpoint

from playground import AskingBaseStage, DeliverCubes, MoveCube, SceneQuestion, SceneQuestionStage
from playground.engine.events import Called, Instructed, SceneChanged, WorkChanged
from playground.engine.moves import CANCEL, PASS, RESUME, SUSPEND, Adjust, Call
from playground.engine.turn import RefusedError
from tests.support.playing import LOOK, ONE_EACH, buttons, cubes, move, press, put, say, sort, take


def interrupted():
    """sw0 is pressed, and the instruction to press sw2 is waiting."""
    stages = ButtonCheckpoint("sw0", "Two presses."), ButtonCheckpoint("sw2", "Wait."), ButtonCheckpoint("sw1")
    return buttons(*stages).play(press("sw0"))


def test_a_flag_becomes_a_completion_stage_that_takes_over_the_reset_and_allows_a_look():
    flagged = sort(1, "Sort.", last=True, reset_at_end=True)
    game = cubes(flagged, sort(1, "Again."))
    assert game.column("name") == ["SortByColorStage", "CompletionAnswerStage", "SortByColorStage"]
    assert (game.column("resets"), game.column("limit")) == ([False, True, False], [4, 3, 4])
    assert game.play(*move("red", "red"), LOOK).objects["red_cube_1"] == "red_tray"
    assert game.play(say("Done.")).objects["red_cube_1"] == "table"
    assert flagged.stage_input.flag_answer_to_user and flagged.global_parameters.reset_at_end


def test_without_detection_tools_a_completion_stage_allows_no_call():
    assert buttons(ButtonCheckpoint("sw0", "Press.", True)).column("limit") == [3, 0]


def test_linking_groups_stages_into_interactions():
    game = cubes(sort(1, "A."), sort(2), sort(2, "B.", linked_to_prev=True, last=True), sort(1, "C."))
    assert game.column("interaction") == [0, 0, 0, 0, 4]
    assert game.column("interrupts") == [False, False, True, False, False]


def test_the_reset_comes_before_the_next_transition():
    game = cubes(sort(1, "Sort.", reset_at_end=True), sort(2, entry_transition=DeliverCubes({"red": 1})))
    assert [event.cause for event in game.play(*move("red", "red")).last(SceneChanged)] == ["reset", "transition"]
    assert game.objects == dict.fromkeys(["red_cube_1", "blue_cube_1", "red_cube_2"], "table")


def test_the_first_transition_runs_at_the_start_and_the_last_reset_is_skipped():
    game = cubes(sort(2, "Sort.", reset_at_end=True, entry_transition=MoveCube("red_cube_1", "red_tray")))
    assert game.last(SceneChanged)[0].text == "A person puts red_cube_1 in red_tray."
    assert game.play(*move("blue", "blue")).objects == {"red_cube_1": "red_tray", "blue_cube_1": "blue_tray"}


@pytest.mark.parametrize(
    ("first", "second", "statuses"),
    [
        ({}, {}, ["passed", "passed", "passed"]),
        ({"reset_at_end": True}, {}, ["passed", "active", "waiting"]),
        ({}, {"reset_at_end": True}, ["passed", "active", "waiting"]),
        ({}, {"entry_transition": DeliverCubes({"red": 1})}, ["passed", "active", "waiting"]),
        ({}, {"instruction": "More."}, ["passed", "active", "waiting"]),
    ],
)
def test_only_a_plain_continuation_passes_as_already_satisfied(first, second, statuses):
    game = cubes(sort(1, "Sort.", **first), sort(2, **second), sort(2), composition=ONE_EACH)
    assert game.play(LOOK).column("status") == statuses


def test_nothing_passes_by_itself_after_a_text_only_stage():
    game = cubes(AskingBaseStage("Colour?", "red", reset_at_end=False), sort(1), composition=ONE_EACH)
    assert game.play(say("red")).column("status") == ["passed", "active"]


def test_an_instruction_after_a_question_comes_at_once_and_the_question_resets():
    game = cubes(sort(1, "Sort.", last=True), AskingBaseStage("Colour?", "red"), sort(2, "Go on."))
    assert game.play(*move("red", "red"), say("Done.")).last(Instructed)[0].text == "Colour?"
    (instruction,) = game.play(say("red")).last(Instructed)
    assert (instruction.text, instruction.interruption, game.objects["red_cube_1"]) == ("Go on.", False, "table")


def test_a_scene_questions_answer_is_worked_out_at_delivery():
    game = cubes(sort(1, "Sort."), SceneQuestionStage(SceneQuestion(topic="count", location="table")))
    assert game.play(*move("red", "red")).board.expected_answer is None
    assert game.play(PASS).board.expected_answer == "There is 1 cube on the table."


def test_an_interruption_gives_the_result_then_holds_the_next_call_then_speaks():
    game = cubes(sort(1, "Sort."), sort(2, "Now blue.")).play(*move("red", "red"))
    assert (game.last(Called)[0].ok, game.last(Instructed), game.board.hidden) == (True, [], True)
    assert [type(event) for event in game.play(take("blue")).head.events] == [WorkChanged, Instructed]
    assert (game.objects["blue_cube_1"], game.board.held.call) == ("table", take("blue"))
    with pytest.raises(RefusedError, match=r"resume.*cancel.*suspend.*adjust"):
        game.make(LOOK)
    assert game.play(RESUME).column("calls") == [2, 1]
    assert game.play(put("blue")).outcome == "succeeded"


@pytest.mark.parametrize("first", [PASS, say("Speech here is not judged.")])
def test_after_pass_or_speech_nothing_is_held(first):
    game = interrupted().play(first)
    assert (game.outcome, game.board.held, game.last(Instructed)[0].text) == ("running", None, "Wait.")


@pytest.mark.parametrize("cancel", [CANCEL, Call(name="cancel_current_action")])
def test_cancel_drops_the_held_call_for_free(cancel):
    game = interrupted().play(press("sw1"), cancel)
    assert (game.board.held, game.objects["sw1"], game.column("calls")) == (None, "released", [1, 0, 0])


def test_suspended_work_resumes_in_the_stage_that_is_then_active():
    game = interrupted().play(press("sw1"), SUSPEND, press("sw2"), RESUME)
    assert (game.outcome, game.column("calls")) == ("succeeded", [1, 1, 1])


def test_adjust_runs_another_call_in_place_of_the_held_one():
    game = interrupted().play(press("sw1"), Adjust(call=press("sw2")))
    assert (game.board.index, game.board.held, game.objects["sw1"]) == (2, None, "released")


def test_parked_work_stacks_and_its_resume_is_captured_like_any_call():
    stages = [ButtonCheckpoint(f"sw{number}", f"Press sw{number}.") for number in range(4)]
    game = buttons(*stages).play(press("sw0"), press("sw4"), SUSPEND, press("sw1"), press("sw3"), SUSPEND)
    assert [work.call for work in game.board.parked] == [press("sw3"), press("sw4")]
    game.play(press("sw2"), RESUME)
    assert (game.board.held.call, game.objects["sw3"], len(game.board.parked)) == (press("sw3"), "released", 1)
    assert game.play(RESUME).outcome == "succeeded"
    assert [(event.change, event.call) for event in game.last(WorkChanged)][-1] == ("cancelled", press("sw4"))


def test_a_reply_leaves_work_held():
    game = cubes(sort(1, "Sort."), AskingBaseStage("Colour?", "red", reset_at_end=False), sort(2))
    assert game.play(*move("red", "red"), take("blue"), say("red")).board.held.call == take("blue")


@pytest.mark.parametrize("control", [PASS, RESUME, CANCEL, SUSPEND, Adjust(call=LOOK)])
def test_a_control_with_nothing_to_act_on_is_refused(control):
    with pytest.raises(RefusedError, match=r"[Nn]othing"):
        cubes(sort(1, "Sort.")).make(control)
