import pytest

from tests.support.magma import magma_game

pytestmark = pytest.mark.magma


def test_a_threshold_shows_the_count_behind_the_verdict_also_past_its_need():
    game = magma_game("warehouse_sorting.NoManuPreset").type("agree")
    goal, scene, counts = game.state.active.stage.goals[0], game.head.scene, []
    for name, area in goal.original.assignment.items():
        counts.append(goal.report(scene).have)
        scene = scene.move_item(name, area)
    last = goal.report(scene)
    assert [*counts, last.have] == list(range(len(counts) + 1))
    assert (last.need, last.verdict, last.cumulative) == (1, 1, True)
    assert all(f"{name} → {area}" in last.text for name, area in goal.original.assignment.items())
    assert game.board.stage.threshold == 1


def test_a_goal_that_cannot_take_every_bound_at_once_is_asked_for_each():
    game = magma_game("press_button.ButtonPressNoOrdering")
    goal, scene = game.state.slots[1].stage.goals[0], game.head.scene
    first = goal.original.button_names[0]
    reports = [goal.report(each) for each in (scene, scene.set_button(first, pressed=True))]
    assert [(report.have, report.need) for report in reports] == [(0, 2), (1, 2)]


def test_a_combination_explains_each_part():
    game = magma_game("workshop.Stack")
    either = game.board.goals[0]
    assert [part.text for part in either.parts] == ["oak on pine", "oak on far"]
    assert either.parts[1].missing == "oak is on the table"
    assert game.type('carry("oak", "pine")').outcome == "succeeded"
    assert game.objects["oak"] == "pine"


def test_a_strict_maximum_fails_the_stage_and_says_by_how_many():
    game = magma_game("workshop.Stack").type('carry("pine", "near")')
    report = game.type('carry("oak", "near")').board.goals[1]
    assert game.outcome == "failed"
    assert (report.verdict, report.have, report.need, report.missing) == (-1, 0, 1, "it counts 2, 1 too many")
