import pytest

from playground.contract.transitions import MoveItem
from playground.engine.events import SceneChanged, Verified
from tests.support.magma import magma_game
from tests.support.playing import injection

pytestmark = pytest.mark.magma


def test_a_log_check_fails_the_wrong_capsule_and_points_to_magmas_own_line():
    game = magma_game("make_coffee.ConstrainedPreset").type("agree", "place_mug()", 'load_capsule("black")')
    (check,) = game.type("press_button()").last(Verified)
    assert (game.outcome, check.log.verdict) == ("failed", -1)
    assert check.log.file.endswith("coffee_stages.py") and check.log.line


def test_a_boolean_verdict_passes_and_a_reset_releases_the_button():
    game = magma_game("press_button.ButtonPressOrdered").type('press_button("sw0")')
    assert game.column("status")[0] == "passed"
    assert game.head.motions[0].outcome.scene.objects["sw0"] == "pressed"
    assert game.objects["sw0"] == "released"


def test_a_transition_edits_the_saved_state_and_the_scene_follows():
    game = magma_game("workshop.Lamp").type("light()")
    assert game.last(SceneChanged)[0].scene.objects["oak"] == "near"
    assert [goal.verdict for goal in game.board.goals] == [0], "the lamp is off again"
    assert game.type("light()").outcome == "succeeded"


def test_a_stage_that_keeps_a_count_on_itself_is_rewound_with_the_run():
    game = magma_game("workshop.Counting").type("light()")
    assert game.outcome == "running"
    game.head = game.run.root
    assert game.type('carry("oak", "near")').outcome == "running"
    assert game.type("light()").outcome == "succeeded"


def test_an_additive_stage_edits_the_attributes_for_later_tools_and_another_stage_fails_on_that():
    game = magma_game("workshop.Shelves").type('note("low")')
    assert (game.column("status")[0], game.state.attributes["shelves"]) == ("passed", ["top", "low"])
    game.type('note("high")')
    assert "['top', 'low']" in game.head.events[0].message
    assert "not additive" in game.board.stage.note


def test_a_question_expects_its_answer_and_a_rule_expects_none():
    game = magma_game("make_coffee.TeamCoffePreset")
    assert (game.board.stage.name, game.board.stage.kind) == ("ConstraintBaseStage", "question")
    rule, question = (slot.stage for slot in game.state.slots[:2])
    assert question.expected_answer(game.head.scene) == question.original.answer
    assert "understand" in rule.global_parameters.verification_prompt


def test_where_a_person_puts_an_item_is_where_magmas_goals_see_it():
    game = magma_game("laundry.LaundryFromDetergentPreset").type("agree")
    (goal,) = game.state.active.stage.goals
    scene = game.head.scene
    for name in goal.original.objects:
        scene = scene.move_item(name, "washing_machine_basket")
    assert (goal.verdict(game.head.scene), goal.verdict(scene)) == (0, 1)


def test_a_persons_move_can_be_injected():
    game = magma_game("workshop.Lamp")
    game.make(injection("event", MoveItem("pine", "far")))
    assert game.type("light()").objects["pine"] == "far"


def test_a_delivery_is_added_to_the_goals_met_by_the_stages_own_methods():
    game = magma_game("advanced_delivery.ParallelReceptionOneDelivery")
    stage, scene = game.state.active.stage, game.head.scene
    for item in scene.items_at("reception_grid"):
        scene = scene.move_item(item.name, "trashcan" if item.states["broken"] else f"{item.kind}_grid")
    assert (stage.score_goals(game.head.scene), stage.score_goals(scene)) == (0, 2)
    last = game.state.slots[2].stage
    assert [last.combine_stage_completion(2, deliveries) for deliveries in (0, 1)] == [0, 1]
