"""What the robot says about the run, and the progress line that says the same."""

import pytest

from playground.app.words import in_plain_words, outcome_of
from playground.play import interruptions
from playground.play.progress import progress_of
from tests.support.playing import buttons, four_cubes, move, press, take
from tests.support.talking import DEMO, answer, at, free_play, go_on, lines_of, preset, told, typed


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("are you done yet?", "Not yet. 1 of 4 cubes placed, and 3 to go."),
        ("how many cubes have you sorted so far?", "1 of 4 cubes placed"),
        ("did you finish the blue ones?", "Not yet. Of the blue cubes, 0 of 2 are in the blue tray."),
        ("are the red cubes sorted?", "Not yet. Of the red cubes, 1 of 2 is in the red tray."),
        ("how many blue ones are left?", "Of the blue cubes, 0 of 2 are in the blue tray. That leaves 2."),
        ("which cubes have you sorted?", "So far, red_cube_1 is in the red tray. 1 of 4"),
        ("did you move the blue cubes?", "No. I have not moved the blue cubes."),
        ("have you touched the red ones?", "I have moved red_cube_1, and not red_cube_2."),
        ("why did you move blue_cube_1?", "I have not moved blue_cube_1."),
        ("where did you put red_cube_1?", "I put red_cube_1 in the red tray."),
        ("what are you doing?", 'My job is "Sort."'),
        ("what did you just do?", "I put red_cube_1 in the red tray."),
        ("why did you do that?", 'The move to put red_cube_1 in the red tray was for "Sort."'),
        ("what will you do next?", "My plan is to pick up red_cube_2."),
        ("why did it fail?", "Nothing has failed."),
        ("hello", "Hello."),
        ("thanks", "You are welcome."),
        ("what is this?", "This is Scenario Playground"),
    ],
)
def test_a_question_about_the_run_is_answered_from_it_and_costs_no_move(question, reply):
    game = four_cubes()
    game.driver.play()
    head = typed(go_on(game, 2), question).head
    assert answer(game).startswith(reply) and head.depth == 2


def test_an_answer_goes_by_what_the_user_has_seen_and_names_the_motion_that_is_playing():
    game = four_cubes().play(take("red"))
    seen = game.head
    game.play(move("red", "red")[1]).hear("how many have you done?", seen)
    assert answer(game).startswith("0 of 4")
    game.hear("what are you doing?", seen)
    assert answer(game).startswith("I am putting red_cube_1 in the red tray")


def test_after_reporting_that_it_is_done_the_robot_still_tells_of_its_last_motion():
    game = told(free_play(), "put the blue cube in the red tray", "what did you just do?")
    assert answer(game) == "I put blue_cube_1 in the red tray."


def test_the_robot_says_why_a_stage_failed():
    game = typed(preset("press_button.ButtonSequence").play(press("sw3")), "why did it fail?")
    assert answer(game) == f"Stage 1 failed. {game.board.stage.note}"


def test_a_stopped_or_withdrawn_job_is_not_called_done():
    game = told(go_on(typed(free_play(), "sort the cubes"), 2), "never mind", "are you done?")
    assert answer(game).startswith("The request was withdrawn") and "withdrawn" in in_plain_words(
        game.board, playing=False
    )
    game = four_cubes().play(*move("red", "red"))
    game.inject(interruptions.preview(game.state, interruptions.stop()))
    assert in_plain_words(game.board, playing=True).startswith("1 of 4 cubes placed.")
    assert answer(typed(game.finish(), "are you done?")).startswith("No. 1 of 4 cubes placed.")
    assert in_plain_words(game.board, playing=False) == "Stopped as asked: 1 of 4 cubes placed."


def test_cancel_everything_withdraws_every_request():
    game = typed(free_play(), "sort the red cubes", "then sort the blue cube", "cancel everything")
    assert len(at(told(game, "carry on"), "table")) == 3


def test_the_rest_and_a_colour_are_read_in_the_light_of_the_task():
    game = told(four_cubes(), "the blue ones next")
    assert (len(at(game, "blue_tray")), at(game, "red_tray")) == (2, [])
    assert told(game, "now do the rest").outcome == "succeeded"


@pytest.mark.parametrize("ref", [DEMO, "press_button.RememberTheRule", "color_sorting.CleanTablePreset"])
def test_the_dots_and_the_words_keep_one_total_from_start_to_end(ref):
    boards = [node.board for node in preset(ref).finish().head.path()]
    (total,) = {progress_of(board).total for board in boards}
    for board in boards:
        marks = progress_of(board).marks
        assert len(marks) == total and f"{marks.count('passed')} of {total} " in in_plain_words(board, playing=True)


def test_in_free_play_the_count_is_that_of_the_request_in_hand():
    game = told(buttons(), "press sw1", "press sw2 and then sw3")
    assert in_plain_words(game.board, playing=False) == "Done: 2 of 2 checkpoints passed."


def test_a_run_is_called_running_only_while_the_robot_moves():
    board = four_cubes().board
    assert (outcome_of(board), outcome_of(board, moving=True)) == ("‖ paused", "▶ running")


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        *(
            (question, 'My last job was "put a red cube in the blue tray". 1 of 1')
            for question in ("did you sort the cubes?", "did you sort the red cubes?", "are you done stacking?")
        ),
        ("are the cubes sorted?", "No, 3 cubes are out of place."),
        ("how many cubes did you move?", "I have moved 2: red_cube_1 and blue_cube_1."),
    ],
)
def test_work_that_was_not_the_job_is_never_called_done(question, reply):
    game = told(free_play(), "put the blue cube in the red tray", "put a red cube in the blue tray", question)
    assert answer(game).startswith(reply)


def test_sorting_is_done_where_the_rules_send_the_cubes():
    game = told(free_play(), "from now on, blue cubes go in the red tray", "sort the cubes", "are the cubes sorted?")
    assert answer(game) == "Yes. 3 of 3 cubes placed."


def test_a_summary_leaves_out_only_what_stays():
    game = told(free_play(red=3, blue=2), "put everything except red_cube_1 in the blue tray")
    assert "Understood: Put everything but red_cube_1 in the blue tray." in lines_of(game, "robot")


@pytest.mark.parametrize("line", ["I'd like an espresso", "make me an espresso", "can I have an espresso?"])
def test_a_recipe_is_ordered_in_other_words(line):
    assert answer(typed(preset("cafe.FreePlay"), line)).startswith("Understood: Put red_mug on the drip tray")


def test_every_toy_block_is_a_block():
    game = typed(preset("blocks.FreePlay"), "put the red block on the green block")
    assert answer(game) == "Understood: Put red_cube on green_slab."
