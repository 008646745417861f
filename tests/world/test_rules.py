import pytest

from playground.world.cubes import STANDARD_TABLE
from playground.world.errors import SceneError
from playground.world.kinds import Kind, Part
from playground.world.primitives import Primitive
from playground.world.rules import check_possible, intended_scene, possible_motions
from playground.world.scene import Scene
from playground.world.things import Place, Robot

KITCHEN = (
    Scene(
        kinds={
            "box": Kind(size=(0.04, 0.04, 0.04), stackable=True),
            "jar": Kind(shape="cylinder", size=(0.05, 0.05, 0.07), states={"dirty": True}),
        },
        places=(
            STANDARD_TABLE,
            Place(name="sink", color="blue", position=(0.4, 0.43), capacity=1, sets={"dirty": False}),
            Place(
                name="drawer",
                kind="drawer",
                color="white",
                position=(0.4, -0.43),
                size=(0.23, 0.23, 0.1),
                open=False,
                travel=(-0.15, 0),
            ),
        ),
    )
    .add_item("box", "blue", name="base")
    .add_item("box", "red", "base", name="top")
    .add_item("jar", "red", name="jam")
    .add_item("jar", "yellow", "drawer", name="honey")
)
TWO_ARMS = KITCHEN.but(robots=(Robot(name="left", side=(-0.3, 1)), Robot(name="right", side=(-1, 0.3))))


def after(scene, *motions):
    for motion in motions:
        action, target, *robot = motion.split()
        primitive = Primitive(action=action, target=target, robot=next(iter(robot), None))
        check_possible(scene, primitive)
        scene = intended_scene(scene, primitive)
    return scene


@pytest.mark.parametrize(
    ("scene", "motions", "cause"),
    [
        (KITCHEN, ["pick base"], "base is under top"),
        (KITCHEN, ["pick honey"], "honey is in drawer, and drawer is closed"),
        (KITCHEN, ["pick jam", "place drawer"], "drawer is closed"),
        (KITCHEN, ["pick jam", "place base"], "top is already on base"),
        (KITCHEN, ["pick top", "place jam"], "a jar is not stackable"),
        (KITCHEN, ["pick top", "place top"], "while it is in the gripper"),
        (KITCHEN, ["pick top", "place sink", "pick jam", "place sink"], "sink is full: it holds 1 item"),
        (KITCHEN, ["close drawer"], "already closed"),
        (KITCHEN, ["open sink"], "does not open"),
        (KITCHEN, ["pick jam", "open drawer"], "the gripper holds jam"),
        (TWO_ARMS, ["pick jam"], "name the robot"),
        (TWO_ARMS, ["pick jam right", "place sink right"], "sink is not on the side of right. Use left"),
        (TWO_ARMS, ["pick jam right", "pick jam left"], "jam is in right_gripper"),
    ],
)
def test_an_impossible_motion_is_refused_with_its_cause(scene, motions, cause):
    with pytest.raises(SceneError, match=cause):
        after(scene, *motions)


def test_a_place_gives_its_states_to_what_the_robot_puts_there_and_not_to_what_a_person_does():
    assert after(KITCHEN, "pick jam", "place sink").states["jam"] == {"dirty": False}
    assert KITCHEN.move_item("jam", "sink").states["jam"] == {"dirty": True}


def test_the_top_of_a_stack_is_in_the_place_and_directly_on_one_item():
    scene = after(KITCHEN, "pick jam", "place top")
    assert [scene.is_at("jam", location) for location in ("table", "top", "base")] == [True, True, False]
    assert scene.item("jam").position[2] == pytest.approx(0.115)


def test_what_is_in_a_drawer_slides_with_it():
    moved = after(KITCHEN, "open drawer").item("honey").position[0] - KITCHEN.item("honey").position[0]
    assert moved == pytest.approx(-0.15)


def test_the_possible_motions_are_those_that_are_not_refused():
    listed = {f"{motion.action} {motion.target}" for motion in possible_motions(KITCHEN)}
    assert listed == {"pick top", "pick jam", "open drawer"}


def test_the_key_sees_every_field_but_poses_and_looks():
    jam, jar = KITCHEN.item("jam"), KITCHEN.kinds["jar"]
    same = [
        KITCHEN.with_item(jam.but(position=(0.5, 0.2, 0.035))),
        KITCHEN.but(kinds=KITCHEN.kinds | {"jar": jar.but(parts=(Part(size=jar.size),))}),
    ]
    other = [
        KITCHEN.with_item(jam.but(color="green")),
        KITCHEN.set_states("jam", {"dirty": False}),
        KITCHEN.set_open("drawer", open=True),
        KITCHEN.with_robot(Robot(position=(1, 0, 0))),
        KITCHEN.but(kinds=KITCHEN.kinds | {"jar": jar.but(stackable=True)}),
        KITCHEN.but(extra={"light": "on"}),
        KITCHEN.but(kinematic=True),
    ]
    assert {scene.key for scene in same} == {KITCHEN.key}
    assert len({scene.key for scene in (KITCHEN, *other)}) == len(other) + 1
    assert KITCHEN.but(scenery=(Part(size=(1, 1, 1)),)).key == KITCHEN.key
    assert set(Scene.model_fields) - {"scenery"} == {
        "kinds",
        "items",
        "places",
        "buttons",
        "robots",
        "kinematic",
        "extra",
    }


def test_the_key_tells_apart_spots_that_other_robots_reach():
    assert TWO_ARMS.with_item(TWO_ARMS.item("jam").but(position=(0.5, 0.35, 0.035))).key != TWO_ARMS.key
