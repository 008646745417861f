"""A lower bound must never be above the true distance, found by making every motion in the real scene."""

from math import inf
from random import Random

import pytest

from playground import At, BaseGoal, CountAt, GoalStage, HasState, IsOpen, MaxAt, NotAt, Or
from playground.catalog import Catalog
from playground.solver.lower_bounds import lower_bound
from playground.world.rules import intended_scene, possible_motions
from tests.support.tabletops import KITCHEN, TWO_ARMS, on_tabletop, stacked, tower

CATALOG = Catalog()
DEPTH = 5
SMALL = {
    "kinds": {"jar": {"shape": "cylinder", "size": [0.05, 0.05, 0.07], "states": {"dirty": True}}},
    "places": {"sink": {"kind": "bin", "capacity": 1, "sets": {"dirty": False}}, "drawer": {"kind": "drawer"}},
    "items": {"low": {"kind": "cube", "at": "sink"}, "high": {"kind": "cube", "at": "low"}, "jam": {"kind": "jar"}},
}
SIDED = {
    "robots": ["left", "right"],
    "kinds": SMALL["kinds"],
    "places": {"sink": SMALL["places"]["sink"] | {"side": "right"}, "drawer": {"kind": "drawer", "side": "left"}},
    "items": {
        "low": {"kind": "cube", "side": "left"},
        "high": {"kind": "cube"},
        "jam": {"kind": "jar", "side": "left"},
    },
}


class OnSomething(BaseGoal):
    def verify(self, scene):
        return int(
            any(item.kind == "jar" and item.location not in scene.locations + scene.grippers for item in scene.items)
        )


class Covered(BaseGoal):
    def verify(self, scene):
        return int(scene.item_on("high") is not None)


def scene_of(declared):
    return CATALOG.start(on_tabletop(declared, CountAt("table", 0))).state.scene


def bound(scene, *goals, **options):
    return lower_bound(GoalStage(list(goals), "Go."), scene, **options)


def layers_from(scene):
    layers, seen = [[scene]], {scene.key}
    for _ in range(DEPTH):
        after = (intended_scene(each, motion) for each in layers[-1] for motion in possible_motions(each))
        layers.append([each for each in after if each.key not in seen and not seen.add(each.key)])
    return layers


def any_goal(rng):
    item, location = rng.choice(["low", "high", "jam"]), rng.choice(["sink", "drawer", "table", "low", "high"])
    return rng.choice(
        [
            At(item, location),
            At(item, location),
            NotAt(item, [location], strict=False),
            MaxAt(["low", "high"], location, 0, strict=False),
            CountAt(location, rng.randint(1, 2), kind=rng.choice(["cube", None])),
            HasState("jam", "dirty", False),
            IsOpen("drawer", rng.random() < 0.5),
            Or([At("jam", "high"), At("low", "high")]),
            OnSomething(),
            Covered(),
        ]
    )


@pytest.mark.parametrize("declared", [SMALL, SIDED], ids=["one arm", "two arms"])
def test_a_lower_bound_is_never_above_the_true_distance(declared):
    scene, rng = scene_of(declared), Random(0)
    layers, tight = layers_from(scene), 0
    for _ in range(30):
        goals = [any_goal(rng) for _ in range(rng.randint(1, 2))]
        met = (n for n, layer in enumerate(layers) if any(all(goal.verify(each) for goal in goals) for each in layer))
        if (distance := next(met, None)) is not None:
            found = bound(scene, *goals, with_states=True).motions
            assert found <= distance, [goal.to_spec() for goal in goals]
            tight += found == distance > 0
    assert tight >= 8


@pytest.mark.parametrize(
    ("declared", "goals", "motions"),
    [
        (KITCHEN, [At("marker", "shelf"), IsOpen("drawer", False)], 4),
        (KITCHEN, [At("jam", "shelf"), HasState("jam", "dirty", False)], 4),
        (KITCHEN, [HasState("honey", "dirty", True)], inf),
        (KITCHEN, [At("jam", "sink"), At("honey", "sink"), At("can_0", "sink")], inf),
        (TWO_ARMS, [At("left_can_0", "crate")], 4),
        (tower("abc"), stacked("cba"), 6),
        (tower("abc"), [At("a", "b"), At("b", "a")], inf),
    ],
)
def test_the_bound_goes_by_drawers_states_room_sides_and_stacks(declared, goals, motions):
    assert bound(scene_of(declared), *goals, with_states=True).motions == motions


def test_a_state_that_a_tool_may_set_rules_nothing_out():
    assert bound(scene_of(KITCHEN), HasState("honey", "dirty", True), At("jam", "shelf")).motions == 2


@pytest.mark.parametrize("change", [{"kinematic": True}, {"extra": {"lamp": "on"}}])
def test_nothing_is_proven_of_a_scene_with_its_own_simulator(change):
    found = bound(scene_of(tower("abc")).but(**change), At("a", "b"), At("b", "a"))
    assert (found.motions, found.reads_poses) == (0, True)
