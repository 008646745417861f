from copy import deepcopy

import pytest

from playground.world import geometry
from playground.world.errors import SceneError
from playground.world.scene import Scene
from tests.support.worlds import scene_of


def test_a_change_leaves_the_earlier_scene_as_it_was():
    scene = scene_of(table={"red": 1}, buttons=("sw0",))
    changed = scene.move_cube("red_cube_1", "blue_tray").set_button("sw0", pressed=True)
    assert changed.objects == {"red_cube_1": "blue_tray", "sw0": "pressed"}
    assert scene.objects == {"red_cube_1": "table", "sw0": "released"}


def test_a_scene_survives_json_and_needs_no_copying():
    scene = scene_of(table={"red": 2}, blue_tray={"blue": 1}, buttons=("sw0",))
    assert Scene.model_validate_json(scene.model_dump_json()) == scene
    assert deepcopy(scene) is scene


def test_a_new_cube_never_takes_the_name_of_one_that_is_there():
    scene = scene_of(table={"red": 3}).remove_cube("red_cube_1").add_cube("red")
    assert [cube.name for cube in scene.cubes] == ["red_cube_2", "red_cube_3", "red_cube_4"]


def test_cubes_are_found_by_location_and_colour():
    scene = scene_of(table={"red": 1, "blue": 1}, red_tray={"red": 1})
    assert [cube.name for cube in scene.cubes_at("table")] == ["red_cube_1", "blue_cube_1"]
    assert [cube.name for cube in scene.cubes_at(color="red")] == ["red_cube_1", "red_cube_2"]
    assert scene.location_of("red_cube_2") == "red_tray"
    assert scene.location_of("red_cube_9") is None


def test_a_freed_spot_is_used_again():
    full = scene_of(red_tray={"red": 12})
    assert full.remove_cube("red_cube_5").free_spot("red_tray") == full.cube("red_cube_5").position


def test_a_loose_cube_blocks_the_spot_under_it():
    scene = scene_of(red_tray={"red": 1})
    cube = scene.cubes[0]
    assert scene.with_cube(cube.but(location="loose")).free_spot("red_tray") != cube.position


def test_every_tray_stands_on_the_table():
    half_x, half_y = (side / 2 + geometry.TRAY_WALL_THICKNESS for side in geometry.TRAY_INNER)
    for x, y in geometry.TRAY_CENTERS:
        assert geometry.TABLE_X[0] < x - half_x < x + half_x < geometry.TABLE_X[1]
        assert geometry.TABLE_Y[0] < y - half_y < y + half_y < geometry.TABLE_Y[1]


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(SceneError, match=r'no cube "red_cube_9"\. Cubes here: red_cube_1\.'):
        scene_of(table={"red": 1}).cube("red_cube_9")
