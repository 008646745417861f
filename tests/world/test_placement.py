from math import cos, radians, sin

import pytest

from playground.world import geometry
from playground.world.geometry import axes
from playground.world.physics import PHYSICS
from playground.world.physics.simulation import Simulation
from playground.world.physics.world import CLIENTS
from playground.world.placement import locate
from playground.world.scene import turned
from tests.support.worlds import pick, play, scene_of

SCENE = scene_of(red_tray={"red": 1})
X, Y = SCENE.tray("red_tray").position
HALF = geometry.CUBE_SIZE / 2
ON_FLOOR = geometry.TRAY_FLOOR + HALF
OUTER_FACE = X + geometry.TRAY_INNER[0] / 2 + geometry.TRAY_WALL_THICKNESS
UPRIGHT = turned(0.0)


def location(position, orientation=UPRIGHT, speed=0.0, held=False):
    return locate(
        SCENE,
        SCENE.cubes[0].but(position=position, orientation=orientation),
        speed=speed,
        held_by="panda" if held else None,
    )


def left_alone(position, orientation=UPRIGHT, *, settle=True):
    """The cube after physics has had it, with the arm standing by."""
    with CLIENTS.borrow() as client:
        simulation = Simulation(client, SCENE.with_cube(SCENE.cubes[0].but(position=position, orientation=orientation)))
        if settle:
            simulation.settle()
        return simulation.scene().cubes[0]


def test_a_cube_dropped_inside_the_walls_is_in_the_tray_once_it_rests():
    cube = left_alone((X, Y, 0.1), turned(0.4))
    assert cube.location == "red_tray"
    assert cube.position[2] == pytest.approx(ON_FLOOR, abs=0.001)


def test_a_cube_held_over_a_tray_is_not_in_it():
    cube = play(PHYSICS, SCENE, pick("red_cube_1")).cubes[0]
    assert cube.position[:2] == pytest.approx(SCENE.cubes[0].position[:2], abs=0.002)
    assert cube.location == "gripper"


def test_a_cube_still_held_on_the_trays_floor_is_not_in_it():
    assert location((X, Y, ON_FLOOR), held=True) == "gripper"


@pytest.mark.parametrize("gap", [0.005, 0.1])
def test_a_hovering_cube_is_not_in_the_tray_even_while_motionless(gap):
    assert left_alone((X, Y, ON_FLOOR + gap), settle=False).location == "loose"


def test_a_sliding_cube_is_not_in_the_tray_yet():
    assert location((X, Y, ON_FLOOR), speed=0.05) == "loose"


def test_a_cube_leaning_on_the_outside_wall_is_not_in_the_tray():
    tilt = radians(55)
    half_extent = HALF * (cos(tilt) + sin(tilt))
    cube = left_alone((OUTER_FACE + half_extent, Y, half_extent), (0.0, -sin(tilt / 2), 0.0, cos(tilt / 2)))
    assert max(abs(axis[2]) for axis in axes(cube.orientation)) < cos(radians(15)), "it should still lean"
    assert cube.location == "table"


def test_a_cube_lying_beside_a_tray_is_on_the_table():
    assert left_alone((OUTER_FACE + HALF, Y, HALF)).location == "table"


def test_a_cube_balanced_on_the_wall_is_loose():
    cube = left_alone((OUTER_FACE - geometry.TRAY_WALL_THICKNESS / 2, Y, geometry.TRAY_WALL_HEIGHT + HALF))
    assert cube.position[2] > geometry.TRAY_WALL_HEIGHT
    assert cube.location == "loose"


def test_a_cube_past_the_tables_edge_falls_and_is_loose():
    cube = left_alone((geometry.TABLE_X[1] + 0.05, 0.0, HALF))
    assert cube.position[2] < -0.5
    assert cube.location == "loose"
