"""What the robot makes of the user's words, and how it goes on by itself."""

from random import Random

import pytest

from playground import At, GoalStage, Masking, Pressed, RemoveCube
from playground.engine.events import Instructed, WorkChanged
from playground.engine.moves import Call, Inject, Plan
from playground.play import interruptions
from tests.support.playing import ONE_EACH, buttons, cubes, four_cubes, move, sort, take
from tests.support.talking import CATALOG, answer, go_on, moves, preset, previewed, told


def test_an_instruction_that_serves_the_stages_is_carried_out_within_them():
    game = told(four_cubes(), "put the red cubes in the red tray")
    assert (game.board.index, moves(game, Inject), len(moves(game, Plan))) == (2, [], 1)
    assert told(game, "sort the blue ones").outcome == "succeeded"


def test_a_few_words_answer_the_robots_question_and_the_request_is_then_worded_whole():
    game = told(four_cubes(), "put the red cube in the tray", "blue", "2")
    assert [each.text for each in moves(game, Inject)] == ["Put red_cube_2 in the blue tray."]
    assert game.objects["red_cube_2"] == "blue_tray"


def test_a_question_lapses_once_the_user_has_said_something_else():
    game = told(four_cubes(), "put a red cube in the tray", "what is on the table?", "blue")
    assert game.head.depth == 0 and answer(game).startswith("Where should that go?")


def test_a_typed_plan_follows_the_order_that_the_stages_want():
    game = cubes(GoalStage([At("blue_cube_1", "blue_tray")], "Blue first."), sort(2))
    assert (told(game, "sort the cubes").outcome, moves(game, Inject)) == ("succeeded", [])


def test_any_other_instruction_is_served_after_the_checkpoint_and_later_budgets_are_raised():
    game = told(four_cubes(), "put the red cubes in the red tray", "put the red cubes in the blue tray")
    assert game.objects["red_cube_1"] == game.objects["red_cube_2"] == "blue_tray"
    assert (game.board.active.origin, any(game.column("raised"))) == ("authored", True)
    assert game.finish().outcome == "succeeded"


def test_a_busy_robot_acknowledges_at_once_parks_its_skill_serves_and_carries_on():
    game = four_cubes()
    game.driver.by_hand(Call(name="sort_cubes"))
    game.hear("put blue_cube_2 in the red tray")
    assert game.head.note.remarks[-1].text.count("I will finish this checkpoint first.")
    assert go_on(game).outcome == "succeeded"
    assert [event.change for event in game.all(WorkChanged)] == ["started", "held", "parked", "resumed", "finished"]


@pytest.mark.slow
def test_a_request_that_would_doom_the_run_is_declined():
    class NeverSw4(GoalStage):
        def verif_log_completion(self, stage_log, full_log):
            return -1 if any(log.content == "sw4" for log in full_log) else 1

    game = told(buttons(GoalStage([Pressed("sw0")], "Go."), NeverSw4([Pressed("sw1")])), "press sw4")
    assert "would spoil the run" in answer(game) and game.head.depth == 0
    assert "pass stage 2 afterwards" in answer(game), "its number on the screen, and not the one that it would get"


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("how many cubes are on the table?", "There are 4 cubes on the table."),
        ("what can you do?", "Try "),
        ("put the red cubes on the table", "That is already so"),
        ("how many are left?", "0 of 4 cubes placed, and 4 to go. Still wanted: 2 red in red_tray"),
        ("how many red ones are left?", "0 of 2"),
        ("juggle the cubes", "juggle"),
    ],
)
def test_talk_spends_no_move(line, reply):
    game = told(four_cubes(), line)
    assert reply in answer(game) and game.head.depth == 0


@pytest.mark.parametrize("line", ["actually, put them all in the red tray", "put all the cubes in the red tray"])
def test_a_request_that_serves_only_until_an_interruption_is_still_done_in_full(line):
    game = told(preset("color_sorting.QuestionWhileSorting"), line)
    assert set(game.objects.values()) == {"red_tray"}


def test_a_typed_plan_goes_on_after_an_authored_question():
    game = told(preset("color_sorting.QuestionWhileSorting"), "sort the cubes")
    assert (game.outcome, moves(game, Inject)) == ("succeeded", [])


def test_do_this_then_carry_on_serves_all_of_an_authored_request():
    game = preset("color_sorting.ChangeOfPlan")
    game.driver.by_hand(Call(name="sort_cubes"))
    assert go_on(game).board.held
    game.driver.serve_active()
    assert go_on(game).outcome == "succeeded"


def test_a_repeated_move_keeps_what_was_said_before_it():
    game = four_cubes().play(take("red"))
    game.head = game.run.root
    assert told(game, "what can you do?").play(take("red")).head.note.remarks[0].text == "what can you do?"


def test_a_wish_that_already_holds_moves_no_cube():
    game = told(four_cubes(), "put the red cubes on the table, then a blue cube in the blue tray")
    assert [str(call) for call in moves(game, Plan)[0].calls] == ['take(name="blue_cube_1")', 'put(target="blue_tray")']


def test_wait_pauses_carry_on_goes_on_and_stop_drops_the_work():
    game = four_cubes()
    game.driver.by_hand(Call(name="sort_cubes"))
    game.hear("wait")
    assert (go_on(game).head.depth, game.board.running.label) == (1, "sort_cubes")
    game.hear("stop")
    assert (go_on(game).board.running, game.last(WorkChanged)[0].change) == (None, "cancelled")
    game.hear("carry on")
    assert go_on(game).outcome == "succeeded"


def test_undo_that_goes_back_to_before_the_request():
    game = four_cubes()
    game.hear("put the red cubes in the red tray")
    go_on(game)
    assert (game.hear("undo that"), game.before_last_request()) == ("undo", game.run.root)


def test_in_free_play_each_instruction_becomes_verified_stages_with_an_answer():
    game = told(preset("press_button.FreePlay"), "press sw3 and then sw0", "press sw3 again")
    assert game.column("origin") == ["injected", "injected", "completion", "injected", "completion"]
    assert (game.outcome, game.column("calls")) == ("succeeded", [1, 1, 0, 1, 0])


def test_by_hand_the_page_delivers_a_live_injection_itself_but_not_an_authored_one():
    game = four_cubes().play(*move("red", "red"))
    game.inject(previewed(game, "put blue_cube_1 in the red tray"))
    assert (go_on(game).last(Instructed)[0].interruption, game.objects["blue_cube_1"]) == (True, "table")
    assert go_on(cubes(sort(1, "Sort."), sort(2, "More.")).play(*move("red", "red"))).board.hidden


def test_play_until_stops_as_that_stage_begins():
    game = four_cubes()
    game.driver.play(until=2)
    assert (go_on(game).board.index, game.board.active.calls, game.driver.busy) == (2, 0, False)


def test_a_new_stages_budget_follows_from_the_work_that_it_needs():
    game = cubes(GoalStage([At("red_cube_1", "gripper")], "Take it."), sort(2, max_tool_calls=9))
    (added,) = previewed(game, "put the blue cube in the blue tray").added
    assert (added.target, added.limit) == (3, 6)


def test_a_preview_offers_to_raise_a_budget_that_would_no_longer_suffice():
    game = four_cubes().play(*move("red", "red"), *move("red_cube_2", "red"))
    outlook = previewed(game, "put the red cubes on the table")
    assert ([str(each) for each in outlook.raises], outlook.why_unfinishable) == (
        ["stage 5 will need 6 calls: limit 4 → 7"],
        None,
    )
    assert game.play(outlook.move).finish().outcome == "succeeded"


@pytest.mark.parametrize(
    "spoil",
    [
        lambda state: interruptions.event(state, RemoveCube("blue_cube_1")),
        lambda state: interruptions.fault(Masking(["blue_cube_1"])),
    ],
)
def test_a_preview_says_when_an_injection_dooms_the_run(spoil):
    game = cubes(sort(1, "Sort.", ONE_EACH), sort(2)).play(*move("red", "red"))
    assert interruptions.preview(game.state, spoil(game.state)).why_unfinishable.startswith(
        "No calls can pass stage 2 afterwards"
    )


LINES = {
    "cubes": [
        "sort the cubes",
        "put a {a} cube in the {b} tray",
        "move all the {a} cubes to the table",
        "empty the {a} tray",
        "pick up a {b} cube",
        "put it down",
        "put it in the {a} tray",
        "actually, put them all in the {b} tray",
        "swap the trays",
        "clear the table",
        "where is {a}_cube_1?",
    ],
    "things": ["put {item} in {place}", "then put {item} on the table", "pick up {item}", "actually, empty {place}"],
    "buttons": [
        "press sw{n}",
        "press sw{n} twice",
        "press all the buttons",
        "press sw4 then sw{n}",
        "instead press sw{n}",
    ],
}


@pytest.mark.slow
@pytest.mark.parametrize("ref", [ref for ref, each in CATALOG.presets.items() if not (each.exercise or each.magma)])
@pytest.mark.parametrize("seed", range(2))
def test_nothing_typed_as_the_user_can_fail_the_run(ref, seed):
    rng = Random(f"{ref}{seed}")
    game = preset(ref, seed=seed, faults=bool(seed % 2))
    kind = "buttons" if not game.head.scene.items else "cubes" if game.head.scene.noun == "cube" else "things"
    lines = [*LINES[kind], "wait", "stop", "carry on", "never mind", "hello"]
    scene = game.head.scene
    for _ in range(8):
        a, b = rng.sample([tray.color for tray in scene.trays] if len(scene.trays) > 1 else ["red", "blue"], 2)
        item, place = rng.choice([*scene.objects]), rng.choice(scene.locations)
        game.hear(rng.choice(lines).format(a=a, b=b, n=rng.randrange(5), item=item, place=place))
        go_on(game, rng.choice([0, 1, 2, 3, 400]))
        assert game.outcome != "failed"
    game.driver.play()
    assert go_on(game).board.active is None and game.outcome != "failed"


def test_the_autopilot_plans_again_after_a_persons_move():
    game = four_cubes()
    game.follow(game.autopilot)
    assert game.play(move("red", "table")[1], take("blue")).finish().outcome == "succeeded"
