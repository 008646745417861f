"""Goals, transitions and faults on items, places and states."""

from random import Random

import pytest

from playground import (
    AddItem,
    At,
    CountAt,
    FaultContext,
    GoalStage,
    GraspFailure,
    HasState,
    IsOpen,
    Masking,
    MoveItem,
    Or,
    Placed,
    RemoveItem,
    ScenarioError,
    SetOpen,
    SetState,
    Share,
    TakeTop,
)
from playground.contract.errors import BadNameError
from playground.contract.validation import validate_scenes
from tests.support.worlds import declared

SCENE = declared(
    kinds={"mug": {"states": {"dirty": True}}},
    places={"shelf": {"kind": "pad"}, "sink": {"kind": "bin", "sets": {"dirty": False}}, "drawer": {"kind": "drawer"}},
    items={
        "base": {"kind": "cube", "at": "shelf"},
        "top": {"kind": "cube", "at": "base"},
        "red_mug": {"kind": "mug"},
        "blue_mug": {"kind": "mug"},
        "pen": {"kind": "pen", "at": "drawer"},
    },
)


@pytest.mark.parametrize(
    ("goal", "verdict", "text", "missing", "shortfall"),
    [
        (At("top", "shelf"), 1, "top on shelf", "", 0),
        (At("base", "sink"), 0, "base in sink", "base is on shelf, under top", 1),
        (At("pen", "base"), 0, "pen on base", "pen is in drawer, which is closed, and top is on base", 1),
        (HasState("red_mug", "dirty", False), 0, "red_mug is not dirty", "red_mug is dirty", 1),
        (IsOpen("drawer"), 0, "drawer open", "drawer is closed", 1),
        (IsOpen("drawer", open=False), 1, "drawer closed", "", 0),
        (CountAt("shelf", 2, 2, "cube"), 1, "exactly 2 cubes on shelf", "", 0),
        (CountAt("table", maximum=0, kind="mug"), 0, "no mugs on the table", "it has 2", 2),
        (CountAt("table", 1, color="red"), 1, "at least 1 red item on the table", "", 0),
        (CountAt("table", 2, states={"dirty": False}), 0, "at least 2 items (not dirty) on the table", "it has 0", 2),
        (Placed([Share(cubes=("base", "top"), location="shelf", count=2)], 2), 1, "Items placed", "", 0),
    ],
)
def test_a_goal_gives_its_verdict_in_the_scenes_words(goal, verdict, text, missing, shortfall):
    report = goal.report(SCENE)
    assert (report.verdict, report.text, report.missing, report.shortfall) == (verdict, text, missing, shortfall)


@pytest.mark.parametrize("bounds", [{}, {"minimum": 2, "maximum": 1}, {"minimum": -1}])
def test_a_count_needs_bounds_that_can_be_met(bounds):
    with pytest.raises(ScenarioError, match="CountAt needs"):
        CountAt("shelf", **bounds)


@pytest.mark.parametrize(
    ("transition", "words"),
    [
        (MoveItem("red_mug", "top"), "A person puts red_mug on top."),
        (MoveItem("red_mug", "sink"), "A person puts red_mug in sink."),
        (AddItem("mug", "green", "sink", states={"dirty": False}), "green_mug_1 arrives in sink."),
        (RemoveItem("pen"), "A person takes pen away."),
        (TakeTop("base"), "A person puts top on the table."),
        (TakeTop("shelf", None), "A person takes top away."),
        (SetState("red_mug", "dirty", False), "red_mug is now clean."),
        (SetOpen("drawer"), "A person opens drawer."),
    ],
)
def test_a_transition_says_all_that_it_changed_and_survives_its_spec(transition, words):
    again = type(transition).from_spec(transition.to_spec())
    assert again.describe(SCENE, again.apply(SCENE)) == words


@pytest.mark.parametrize(
    ("goal", "transition", "cause"),
    [
        (Or([HasState("red_mug", "dirt", False)]), None, 'no state "dirt"'),
        (HasState("red_mug", "dirty", "very"), None, "true or false"),
        (IsOpen("sink"), None, "does not open"),
        (CountAt("shelf", 1, kind="mugg"), None, 'Did you mean "mug"'),
        (CountAt("shelf", 1, kind="cube", states={"dirty": True}), None, 'no state "dirty"'),
        (IsOpen("drawer"), MoveItem("red_mugg", "sink"), 'Did you mean "red_mug"'),
        (IsOpen("drawer"), AddItem("can"), "listed under the scene's kinds"),
    ],
)
def test_a_stage_that_asks_for_what_the_scene_lacks_is_refused(goal, transition, cause):
    stage = GoalStage([goal], "Go.", target_tool_calls=2, entry_transition=transition)
    with pytest.raises(BadNameError, match=cause):
        validate_scenes([stage], SCENE)


@pytest.mark.parametrize(
    ("goals", "spare"),
    [
        ([At("base", "sink")], {"red_mug", "blue_mug", "pen"}),
        ([At("pen", "top"), IsOpen("drawer", open=False)], {"red_mug", "blue_mug"}),
        ([At("red_mug", "shelf"), HasState("red_mug", "dirty", False)], {"top", "blue_mug", "pen"}),
    ],
)
def test_a_fault_spares_what_the_goals_need_and_what_lies_on_it(goals, spare):
    assert set(FaultContext(SCENE, goals, Random(0)).spare_items(9)) == spare


def test_what_rests_on_a_hidden_item_is_hidden_with_it():
    fault = Masking(items=["base"])
    fault.activate(FaultContext(SCENE, [], Random(0)))
    assert fault.hidden == ("base", "top")


def test_a_fault_that_names_no_items_is_saved_as_it_always_was():
    assert GraspFailure(["a"]).to_spec()["arguments"] == {"cubes": ["a"]}
