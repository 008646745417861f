from itertools import pairwise
from math import dist

import pytest

from playground.world import kinematic
from playground.world.arm import grasp_point
from playground.world.errors import SceneError
from playground.world.kinds import Kind
from playground.world.primitives import Primitive
from playground.world.rules import check_possible
from playground.world.scene import Scene
from playground.world.things import Button, Item, Place, Robot

SPOTS = {"a": (0.0, 0.0), "b": (0.0, 0.1), "c": (0.0, -0.1)}
SCENE = Scene(
    kinematic=True,
    kinds={"cube": Kind(size=(0.04, 0.04, 0.04), stackable=True)},
    items=[Item(name=name, color="red", location="table", position=(*xy, 0.02)) for name, xy in SPOTS.items()],
    places=[
        Place(name="table", kind="table", color="white", position=(0, 0), size=(1, 1, 0), floor=0, preposition="on"),
        Place(name="bin", kind="bin", color="blue", position=(-0.2, 0.3), size=(0.2, 0.2, 0.1), floor=0.01),
    ],
    buttons=[Button(name="go", color="green", position=(-0.2, -0.3))],
    robots=[Robot(position=(-0.6, 0, 0), yaw=0.5)],
)


def carrying(*moves):
    waypoints = []
    for (x, y), (to_x, to_y) in moves:
        waypoints += ["open", (x, y, 0.2, 0), (x, y, 0.02, 0), "close", (x, y, 0.2, 0), (to_x, to_y, 0.15, 0), "open"]
    return Primitive(action="follow", target="carry", waypoints=waypoints)


def after(*moves):
    return kinematic.end_of(SCENE, carrying(*moves))


def test_what_is_let_go_rests_on_the_floor_below_it():
    item = after((SPOTS["a"], (-0.2, 0.3))).item("a")
    assert (item.location, item.position) == ("bin", (-0.2, 0.3, 0.03))


def test_what_falls_beside_every_place_is_loose():
    assert after((SPOTS["a"], (-0.6, 0.6))).objects["a"] == "loose"


def test_items_stack_on_a_table_and_spread_in_a_bin():
    assert after((SPOTS["a"], SPOTS["b"])).item("a").position == (0, 0.1, 0.06)
    both = after((SPOTS["a"], (-0.2, 0.3)), (SPOTS["b"], (-0.2, 0.3)))
    assert [item.location for item in both.items] == ["bin", "bin", "table"]


def test_what_was_on_an_item_falls_when_that_is_taken():
    assert after((SPOTS["a"], SPOTS["b"]), (SPOTS["b"], (-0.2, 0.3))).item("a").position == (0, 0.1, 0.02)


def test_fingers_that_close_on_nothing_move_nothing():
    assert after(((0.1, 0.3), (-0.2, 0.3))).items == SCENE.items


def test_the_hand_stops_before_a_waypoint_that_is_out_of_reach():
    assert after((SPOTS["a"], (2.0, 0.0))).objects["a"] == "gripper"


def test_only_a_low_hand_presses_a_button():
    def pressed(height):
        waypoints = ("close", (-0.2, -0.3, height, 0), (-0.2, -0.3, 0.2, 0))
        return kinematic.end_of(SCENE, Primitive(action="follow", target="press", waypoints=waypoints)).objects["go"]

    assert (pressed(0.015), pressed(0.06)) == ("pressed", "released")


def test_a_clip_ends_in_the_same_scene_and_its_load_stays_in_a_hand_that_never_jumps():
    primitive = carrying((SPOTS["a"], (-0.2, 0.3)))
    result = kinematic.perform(SCENE, primitive)
    hands = [SCENE.robot().from_base(grasp_point(joints)) for joints in result.clip.joints]
    lifted = [(hand, pose) for hand, pose in zip(hands, result.clip.items["a"], strict=True) if pose[2] > 0.16]
    assert result.scene == kinematic.end_of(SCENE, primitive)
    assert max(dist(*pair) for pair in pairwise(hands)) < 0.06
    assert max(dist(hand, pose[:3]) for hand, pose in lifted) < 1e-3


def test_a_scene_with_physics_follows_no_waypoints():
    with pytest.raises(SceneError, match="kinematic"):
        check_possible(Scene(), carrying())
