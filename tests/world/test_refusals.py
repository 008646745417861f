import pytest

from playground.world.errors import SceneError
from playground.world.ideal import IDEAL
from playground.world.rules import check_possible
from tests.support.worlds import pick, place, play, press, scene_of

EMPTY_HANDED = scene_of(table={"red": 2}, blue_tray={"blue": 12}, buttons=("sw0",))
HOLDING = play(IDEAL, EMPTY_HANDED, pick("red_cube_1"))


@pytest.mark.parametrize(
    ("scene", "primitive", "cause"),
    [
        (EMPTY_HANDED, pick("teapot"), 'no cube "teapot"'),
        (EMPTY_HANDED, press("sw9"), 'no button "sw9"'),
        (EMPTY_HANDED, place("red_tray"), "the gripper is empty"),
        (HOLDING, pick("red_cube_2"), "already holds red_cube_1"),
        (HOLDING, place("gripper"), 'no location "gripper"'),
        (HOLDING, place("blue_tray"), "blue_tray is full: it holds 12 cubes"),
        (HOLDING, press("sw0"), "cannot press"),
    ],
)
def test_a_motion_that_cannot_start_is_refused_with_its_cause(scene, primitive, cause):
    with pytest.raises(SceneError, match=cause):
        check_possible(scene, primitive)


def test_a_cube_taken_from_a_full_tray_can_go_back():
    assert play(IDEAL, EMPTY_HANDED, pick("blue_cube_3"), place("blue_tray")).objects == EMPTY_HANDED.objects
