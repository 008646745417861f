"""A request means what it will mean when its turn comes, and can be taken back until it is done."""

import pytest

from playground import MoveCube, RemoveCube
from playground.engine.moves import Call, Inject
from playground.play import interruptions
from tests.support.playing import four_cubes, move, take
from tests.support.talking import DEMO, answer, at, free_play, go_on, lines_of, moves, preset, previewed, told, typed


def demo_after(calls):
    game = preset(DEMO)
    game.driver.play()
    return go_on(game, calls)


@pytest.mark.parametrize("calls", [2, 3])
def test_a_change_of_plan_covers_what_the_robot_places_before_it_begins(calls):
    game = told(demo_after(calls), "actually, empty the red tray")
    assert (at(game, "red_tray"), lines_of(game, "robot")[-1], game.outcome) == ([], "Done.", "succeeded")


def test_then_waits_for_all_of_the_request_before_it_and_each_gets_its_own_answer():
    game = go_on(typed(free_play(), "put the red cubes in the blue tray", "then empty the blue tray"))
    assert (at(game, "blue_tray"), sum(game.column("calls")), lines_of(game, "robot").count("Done.")) == ([], 8, 2)


def test_then_may_speak_of_what_is_not_there_yet():
    lines = ("put a red cube in the blue tray", "after that, move the cube in the blue tray to the red tray")
    assert at(go_on(typed(free_play(), *lines)), "red_tray") == ["red_cube_1"]


def test_then_waits_for_a_plan_that_serves_the_scenarios_own_stages():
    game = go_on(typed(four_cubes(), "put the red cubes in the red tray", "then empty the red tray"))
    assert (at(game, "red_tray"), game.column("status")[:4]) == ([], ["passed"] * 4)


def test_then_with_no_request_before_it_waits_for_the_scenarios_own():
    game = told(demo_after(1), "then empty the blue tray")
    assert (len(at(game, "red_tray")), at(game, "blue_tray"), game.column("raised").count(True)) == (2, [], 0)


def test_a_second_request_spares_what_the_first_has_placed():
    game = go_on(typed(free_play(), "put a red cube in the blue tray", "put a red cube in the red tray"))
    assert len(at(game, "blue_tray")) == len(at(game, "red_tray")) == 1


def test_a_request_is_read_again_if_a_person_plays_otherwise_than_was_expected():
    game = four_cubes()
    game.inject(previewed(game, "empty the blue tray"))
    game.play(*move("blue_cube_2", "blue"))
    assert game.head.move.revises is not None and "blue_cube_2" in answer(game)
    game.driver.serve_active()
    assert at(go_on(game), "blue_tray") == []


def test_undo_takes_a_rereading_back_with_the_move_that_caused_it():
    game = four_cubes()
    game.inject(previewed(game, "empty the blue tray"))
    holding = game.play(take("blue")).head
    assert game.play(move("blue", "blue")[1]).before_last_move() is holding


def test_a_request_for_a_state_also_covers_what_happens_while_it_is_under_way():
    game = told(free_play(), "put the red cubes in the red tray")
    go_on(typed(game, "empty the red tray"), 2)
    game.inject(interruptions.preview(game.state, interruptions.event(game.state, MoveCube("blue_cube_1", "red_tray"))))
    assert (at(go_on(game), "red_tray"), game.outcome) == ([], "succeeded")


def test_a_request_that_has_lost_its_sense_by_its_turn_is_given_up_aloud():
    game = typed(free_play(), "put a red cube in the red tray", "then put the blue cube in the blue tray")
    event = interruptions.event(game.state, RemoveCube("blue_cube_1"))
    game.make(event.but(after=game.board.stages[1].id))
    assert "after all" in answer(go_on(game)) and lines_of(game, "robot").count("Done.") == 1


def test_the_robot_says_when_its_earlier_work_will_undo_a_request_and_when_it_goes_back_to_that():
    game = typed(demo_after(3), "empty the red tray")
    assert "will undo it" in answer(game)
    turns = lines_of(go_on(game), "turn")
    assert turns[0] == 'The robot turns to "empty the red tray"' and turns[1].startswith("Back to the earlier work")
    assert lines_of(game, "user").count("empty the red tray") == 1


def test_a_request_that_the_earlier_work_leaves_alone_gets_no_such_warning():
    assert "undo" not in answer(typed(demo_after(1), "put a blue cube in the blue tray"))


@pytest.mark.parametrize("calls", range(6))
def test_a_withdrawn_request_is_not_carried_on_and_the_earlier_work_is(calls):
    game = go_on(typed(demo_after(1), "put the blue cubes in the red tray"), calls)
    game.hear("cancel that" if calls % 2 else "never mind")
    assert "I drop the request" in answer(game)
    go_on(game)
    assert (game.outcome, at(game, "blue_tray")) == ("succeeded", ["blue_cube_1", "blue_cube_2"])


def test_a_change_that_comes_too_late_to_replace_anything_follows_the_answer_that_is_owed():
    game = typed(free_play(), "put red_cube_1 in the red tray", "actually, put the red cubes in the blue tray")
    assert game.column("origin") == ["injected", "completion", "injected", "injected", "completion"]


def test_a_change_of_plan_names_the_requests_that_it_replaces():
    game = typed(
        free_play(), "sort the cubes", "then empty the red tray", "actually, put the blue cube in the red tray"
    )
    assert answer(game).endswith('It takes the place of "sort the cubes" and "then empty the red tray".')
    assert lines_of(go_on(game), "robot").count("Done.") == 1


def test_in_free_play_a_withdrawal_stops_the_arm_and_claims_nothing():
    game = told(go_on(typed(free_play(), "put the red cubes in the blue tray"), 1), "never mind", "carry on")
    assert (len(moves(game, Call)), "Done." in lines_of(game, "robot"), game.outcome) == (1, False, "running")
    assert "I am still holding red_cube_1." in lines_of(game, "robot")[-1]


def test_never_mind_drops_a_plan_that_serves_the_scenarios_own_stages():
    game = told(typed(four_cubes(), "sort the cubes"), "never mind")
    assert (game.state.work, game.board.index) == ([], 0)


def test_never_mind_in_answer_to_a_question_drops_only_that_line():
    game = told(typed(free_play(), "put the red cubes in the red tray", "put the blue cube in the tray"), "never mind")
    assert (len(at(game, "red_tray")), len(moves(game, Inject))) == (2, 1)


def test_stop_drops_held_running_and_parked_work_alike():
    game = four_cubes()
    game.driver.by_hand(Call(name="sort_cubes"))
    go_on(typed(game, "put blue_cube_2 in the red tray"), 3)
    assert game.board.parked
    assert told(game, "stop").state.work == [] and "Still to do" in answer(game)
