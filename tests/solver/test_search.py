"""The search in declared scenes: stacks, drawers, states and two arms."""

import pytest

from playground import And, At, CountAt, HasState, IsOpen, NotAt, Or
from playground.catalog import Catalog
from playground.engine.step import step
from playground.engine.syntax import parse_calls
from playground.solver import call_for, solve
from playground.world.ideal import IDEAL
from playground.world.primitives import Primitive
from tests.support.tabletops import KITCHEN, TWO_ARMS, on_tabletop, stacked, tower

CATALOG = Catalog()


def begin(scene, *goals, **options):
    return CATALOG.start(on_tabletop(scene, *goals, **options)).state


@pytest.mark.parametrize(
    ("scene", "goals", "calls"),
    [
        (KITCHEN, [At("jam", "shelf"), HasState("jam", "dirty", False)], 4),
        (KITCHEN, [At("marker", "shelf"), IsOpen("drawer", False)], 4),
        (KITCHEN, [CountAt("shelf", 1, kind="pen"), IsOpen("drawer", False)], 4),
        (KITCHEN, [CountAt("drawer", 2, kind="jar", states={"dirty": False}), IsOpen("drawer", False)], 8),
        (TWO_ARMS, [At(f"left_can_{number}", "crate") for number in range(3)], 12),
        (tower("abcdef"), stacked("fedcba"), 16),
        (tower("abcdef"), stacked("bcdefa"), 20),
    ],
)
def test_a_stage_with_a_tight_limit_is_solved(scene, goals, calls):
    state = begin(scene, *goals, limit=calls)
    for move in solve(state).moves:
        state = step(state, move, IDEAL).state
    assert state.outcome == "succeeded"


def test_what_only_two_calls_in_one_move_can_pass_is_not_called_unsolvable():
    held = At("left_can_0", "left_gripper"), At("right_can_0", "right_gripper")
    neither = NotAt("left_can_0", ["left_gripper"], True), NotAt("right_can_0", ["right_gripper"], True)
    lifted = NotAt("left_can_0", ["table"], True), NotAt("right_can_0", ["table"], True)
    state = begin(TWO_ARMS, *held, Or([And(lifted), And(neither)]), limit=2)
    assert solve(state).status == "undecided"
    both = parse_calls('left.take(name="left_can_0"); right.take(name="right_can_0")', state.setup)
    assert step(state, both, IDEAL).state.outcome == "succeeded"


def test_a_click_gets_the_call_of_the_arm_that_reaches_the_item():
    state = begin(TWO_ARMS, CountAt("crate", 1))
    assert str(call_for(state, Primitive(action="pick", target="right_can_1"))) == 'right.take(name="right_can_1")'
