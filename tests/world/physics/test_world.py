from itertools import pairwise
from math import cos, dist, pi, sin

import pytest

from playground.world import geometry
from playground.world.arm import JOINT_LIMITS
from playground.world.errors import SceneError
from playground.world.ideal import IDEAL
from playground.world.physics import PHYSICS, settings
from playground.world.scene import turned
from tests.support.worlds import pick, place, play, press, scene_of

SCENE = scene_of(table={"red": 2, "blue": 1}, buttons=("sw0", "sw1"))


@pytest.fixture(scope="module")
def holding():
    return play(PHYSICS, SCENE, pick("red_cube_1"))


def with_red_cube(scene=SCENE, **changes):
    return scene.with_cube(scene.cube("red_cube_1").but(**changes))


def test_a_picked_cube_hangs_between_the_fingers_of_a_hovering_hand(holding):
    assert holding.held.name == "red_cube_1"
    assert holding.arm.target[2] == geometry.HOVER_HEIGHT
    assert dist(holding.held.position, holding.arm.target) < 0.002
    assert holding.arm.joints[-2:] == pytest.approx([geometry.CUBE_SIZE / 2] * 2, abs=0.001)


@pytest.mark.parametrize("location", ["table", "red_tray", "blue_tray"])
def test_a_cube_is_put_at_the_free_spot(holding, location):
    scene = play(PHYSICS, holding, place(location))
    assert scene.location_of("red_cube_1") == location
    assert dist(scene.cube("red_cube_1").position, holding.free_spot(location)) < 0.002
    assert scene.arm.target[2] == geometry.HOVER_HEIGHT


def test_only_friction_holds_a_cube(monkeypatch):
    monkeypatch.setattr(settings, "FRICTION", 0.0)
    outcome = PHYSICS.perform(SCENE, pick("red_cube_1"))
    assert outcome.scene.held is None
    assert outcome.failure.startswith("the grasp missed red_cube_1")


def test_a_cube_that_is_not_really_between_the_fingers_is_not_placed():
    outcome = PHYSICS.perform(play(IDEAL, SCENE, pick("red_cube_1")), place("red_tray"))
    assert outcome.scene.location_of("red_cube_1") == "table"
    assert outcome.failure is not None


def test_a_cube_that_slips_on_the_way_is_reported(holding):
    heavy = holding.but(kinds={"cube": holding.kinds["cube"].but(mass=50.0)})
    failure = PHYSICS.perform(heavy, place("red_tray")).failure
    assert failure.startswith("red_cube_1 did not come to rest in red_tray: it is ")


def test_a_cube_out_of_reach_is_reported_and_nothing_moves():
    scene = with_red_cube(position=(0.79, 0.6, 0.02))
    outcome = PHYSICS.perform(scene, pick("red_cube_1"))
    assert (outcome.scene, outcome.failure) == (scene, "red_cube_1 is out of the arm's reach.")


def test_an_impossible_pose_is_refused_with_its_cause():
    with pytest.raises(SceneError, match="red_cube_1 is more than 10 m from the arm"):
        PHYSICS.perform(with_red_cube(position=(1e305, 0.0, 0.0)), press("sw0"))
    with pytest.raises(SceneError, match="the arm cannot be at"):
        PHYSICS.perform(SCENE.but(arm=SCENE.arm.but(target=(5.0, 0.0, 0.0))), press("sw0"))


def test_a_toppled_cube_can_be_picked():
    half = 0.5**0.5
    on_its_side = (-half * sin(0.3), half * cos(0.3), half * sin(0.3), half * cos(0.3))
    assert play(PHYSICS, with_red_cube(orientation=on_its_side), pick("red_cube_1")).held.name == "red_cube_1"


def test_the_top_cube_of_a_stack_can_be_picked():
    x, y, z = SCENE.cube("red_cube_2").position
    stacked = with_red_cube(position=(x, y, z + geometry.CUBE_SIZE), location="loose")
    assert play(PHYSICS, stacked, pick("red_cube_1"), place("table")).objects == SCENE.objects


def test_the_finger_pushes_a_button_past_its_latch_and_it_stays_down():
    outcome = PHYSICS.perform(SCENE, press("sw1"))
    assert (outcome.scene.objects["sw0"], outcome.scene.objects["sw1"]) == ("released", "pressed")
    assert list(outcome.clip.buttons) == ["sw1"]
    depths = outcome.clip.buttons["sw1"]
    assert (depths[0], depths[-1]) == (0.0, geometry.BUTTON_LATCHED_DEPTH)
    assert max(depths) == pytest.approx(settings.BUTTON_TRAVEL, abs=0.001)


def test_a_button_that_is_down_can_be_pressed_again_and_others_stay_down():
    scene = play(PHYSICS, SCENE, press("sw0"), press("sw0"), press("sw1"))
    assert [button.pressed for button in scene.buttons] == [True, True]


def test_a_button_too_stiff_for_the_arm_is_not_pressed(monkeypatch):
    monkeypatch.setattr(settings, "BUTTON_SPRING_FORCE", 5000.0)
    monkeypatch.setattr(settings, "BUTTON_CAP_MASS", 100.0)
    outcome = PHYSICS.perform(SCENE, press("sw0"))
    assert outcome.scene.objects["sw0"] == "released"
    assert outcome.failure == "the finger did not push sw0 far enough to latch it."


@pytest.mark.parametrize(
    "transition",
    [
        lambda scene: scene.remove_cube("red_cube_1"),
        lambda scene: scene.move_cube("red_cube_1", "table").add_cube("green"),
        lambda scene: SCENE.but(arm=scene.arm),
    ],
)
def test_the_arm_carries_on_when_its_cube_is_taken_away(holding, transition):
    scene = play(PHYSICS, transition(holding), pick("blue_cube_1"), place("blue_tray"), press("sw0"))
    assert scene.location_of("blue_cube_1") == "blue_tray"


def test_a_clip_runs_from_one_scene_to_the_next_and_leaves_out_what_stood_still(holding):
    outcome = PHYSICS.perform(holding, place("red_tray"))
    clip = outcome.clip
    assert (clip.fps, list(clip.items), clip.buttons) == (30, ["red_cube_1"], {})
    for frame, scene in ((0, holding), (-1, outcome.scene)):
        cube = scene.cube("red_cube_1")
        assert clip.joints[frame] == pytest.approx(scene.arm.joints, abs=1e-4)
        assert clip.items["red_cube_1"][frame] == pytest.approx(cube.position + cube.orientation, abs=1e-4)
    assert outcome.scene.cube("red_cube_2") is holding.cube("red_cube_2")
    assert len(clip.model_dump_json()) < 10_000


@pytest.mark.parametrize("yaw", [-pi / 4 + 0.01, pi / 4 - 0.01])
def test_the_longest_swing_is_smooth_and_within_the_joint_limits(yaw):
    scene = scene_of(colors=("red", "blue", "green", "yellow"), yellow_tray={"red": 1})
    scene = with_red_cube(scene, position=(0.06, 0.47, 0.024), orientation=turned(yaw))
    frames = []
    for primitive in (pick("red_cube_1"), place("green_tray")):
        outcome = PHYSICS.perform(scene, primitive)
        assert outcome.failure is None
        scene, frames = outcome.scene, frames + outcome.clip.joints
    for joint, (low, high) in enumerate(JOINT_LIMITS):
        angles = [frame[joint] for frame in frames]
        assert low < min(angles) <= max(angles) < high
        assert max(abs(after - before) for before, after in pairwise(angles)) * outcome.clip.fps < 2.5
