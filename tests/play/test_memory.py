"""Standing rules, and all else that the robot remembers, go with the steps."""

from playground.catalog import Source
from playground.play.memory import rules_at
from playground.runs import dump_run, replay
from playground.runs.reopening import reopen
from playground.runs.replaying import as_recorded
from playground.world.ideal import IDEAL
from tests.support.playing import Game, take
from tests.support.talking import CATALOG, answer, at, free_play, go_on, preset, previewed, told, typed

BAN = "from now on, leave the blue cubes alone"


def test_a_ban_shapes_later_requests_until_it_is_lifted():
    game = told(free_play(), BAN, "sort the cubes")
    assert at(game, "table") == ["blue_cube_1"]
    assert at(told(game, "forget that rule", "sort the cubes"), "table") == [] and not rules_at(game.head)


def test_whoever_plays_a_later_request_is_told_the_rule_and_held_to_it():
    game = told(free_play(), "from now on, always move the blue cubes first")
    game.inject(previewed(game, "sort the cubes"))
    assert rules_at(game.head)[0].text in game.board.active.instruction
    assert game.play(take("red")).outcome == "failed"


def test_a_rule_also_shapes_a_request_that_is_still_waiting_for_its_turn():
    game = go_on(typed(free_play(), "put red_cube_1 in the red tray", "then sort the cubes", BAN))
    assert at(game, "table") == ["blue_cube_1"]


def test_a_rule_says_that_it_does_not_change_the_work_in_hand():
    assert "not for the work in hand" in answer(typed(go_on(typed(free_play(), "sort the cubes"), 1), BAN))
    assert "I leave blue_cube_1" in answer(typed(free_play(), "sort the cubes", BAN))


def test_rules_rewind_with_the_run():
    game = told(free_play(), BAN)
    given = game.head
    game.lift(rules_at(given)[0])
    assert (len(rules_at(game.head)), len(rules_at(given)), len(rules_at(given.parent))) == (0, 1, 0)
    game.go_to(given)
    assert at(told(game, "sort the cubes"), "table") == ["blue_cube_1"]


def test_a_reopened_run_keeps_its_rules_and_its_waiting_requests_and_replays():
    source = Source(preset="color_sorting.FreePlay")
    game = typed(preset(source.preset), "put a red cube in the blue tray", "then sort the cubes", BAN)
    stored = as_recorded(dump_run(source, game.run, game.head, "talk", ()))
    saved = reopen(stored, CATALOG)
    again = Game(saved.run, saved.head, IDEAL)
    assert rules_at(again.head) == rules_at(game.head) != ()
    assert again.finish().objects == game.finish().objects and "blue_cube_1" not in at(again, "blue_tray")
    assert replay(as_recorded(dump_run(source, again.run, again.head, "talk", ())), CATALOG).matches
