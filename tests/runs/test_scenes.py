"""Any scene is stored as its changes, accepted from outside, and has its differences put into words."""

import json
from dataclasses import replace
from itertools import pairwise, permutations

import pytest

from playground.catalog import Source
from playground.engine.moves import SKIP
from playground.engine.run import Run
from playground.runs import RunFileError, dump_run, load_run, replay, validation
from playground.runs.differences import first_difference
from playground.runs.formats.base import to_json
from playground.runs.formats.scenes import SceneChanges
from playground.runs.replaying import as_recorded
from playground.runs.scene_changes import changed_scene, scene_changes
from playground.runs.scene_differences import same_poses
from playground.world.kinds import Kind, Part
from playground.world.physics import PHYSICS
from playground.world.scene import Scene
from playground.world.things import Button, Item, Place, Robot
from tests.support.runs import BUTTONS, dumped, played, press

PARTS = tuple(Part(size=(0.1, 0.1, 0.1), position=(0.0, 0.0, level / 10), mesh="shelf") for level in range(20))
HALL = Scene(
    kinds={"jar": Kind(size=(0.05, 0.05, 0.07), parts=PARTS, stackable=True), "pen": Kind(size=(0.1, 0.01, 0.01))},
    items=[
        Item(name="jam", kind="jar", color="red", location="drawer", position=(0, 0, 0), states={"dirty": True}),
        Item(name="lid", kind="jar", color="#aabbcc", location="jam", position=(0, 0, 0.1)),
        Item(name="pen", kind="pen", color="blue", location="left_gripper", position=(0, 1, -100)),
    ],
    places=[
        Place(name="drawer", color="white", position=(0, 0), kind="drawer", open=False),
        Place(name="cart", color="white", position=(40, 0), kind="fixture", parts=PARTS),
    ],
    buttons=[Button(name="start", color="green", position=(1, 1))],
    robots=[Robot(name="left", side=(0, 5)), Robot(name="right", side=(-5, 0))],
    kinematic=True,
    extra={"actors": {"jam": [0.0, 1], "pen": [2.0, 3]}, "held": None},
)
JAM, LID, PEN = HALL.items
CHANGED = {
    "the location of lid was jam, and is now cart": HALL.with_item(LID.but(location="cart")),
    "the location of pen was left_gripper, and is now none": HALL.remove_item("pen"),
    "the colour of the item jam was red, and is now blue": HALL.with_item(JAM.but(color="blue")),
    'the state "dirty" of the item jam was True, and is now False': HALL.set_states("jam", {"dirty": False}),
    'the state "dirty" of the item jam was True, and is now 1': HALL.with_item(JAM.but(states={"dirty": 1})),
    "the order of the items was jam, lid, pen, and is now pen, jam, lid": HALL.but(items=(PEN, JAM, LID)),
    "the reach to lid was left's and right's, and is now right's": HALL.with_item(LID.but(position=(0.0, -1.0, 0.0))),
    "the place drawer was closed, and is now open": HALL.set_open("drawer", open=True),
    "the place cart was there, and is now missing": HALL.but(places=HALL.places[:1]),
    "the position of the place cart was (40.0, 0.0), and is now (2.0, 0.0)": HALL.with_place(
        HALL.place("cart").but(position=(2.0, 0.0))
    ),
    "the button start was released, and is now pressed": HALL.set_button("start", pressed=True),
    "the yaw of the robot right was 0.0, and is now 1.5": HALL.with_robot(HALL.robot("right").but(yaw=1.5)),
    "the mass of the kind pen was 0.05, and is now 2.0": HALL.but(
        kinds=HALL.kinds | {"pen": HALL.kinds["pen"].but(mass=2.0)}
    ),
    "the scene's extra.actors.pen was [2.0, 3], and is now [2.0, 4]": HALL.but(
        extra=HALL.extra | {"actors": {"jam": [0.0, 1], "pen": [2.0, 4]}}
    ),
    "the scene's extra.actors.jam was [0.0, 1], and is now null": HALL.but(
        extra=HALL.extra | {"actors": {"pen": [2.0, 3]}}
    ),
    "the scene's extra.new was null, and is now {}": HALL.but(extra=HALL.extra | {"new": {}}),
}


@pytest.fixture
def root(catalog):
    return played(catalog, BUTTONS).head


def file_of(root, scenes):
    run = Run(replace(root, scene=scenes[0]))
    for scene in scenes[1:]:
        run.add(replace(root, id=len(run.nodes), parent=run.nodes[-1], move=SKIP, events=(), scene=scene))
    return dump_run(BUTTONS, run, run.nodes[-1])


def test_any_scene_comes_back_exactly_from_its_changes_to_any_other():
    for before, after in permutations([HALL, Scene(), *CHANGED.values()], 2):
        changes = SceneChanges.model_validate(json.loads(to_json(scene_changes(before, after))))
        assert changed_scene(before, changes).model_dump_json() == after.model_dump_json()


def test_a_run_through_such_scenes_is_accepted_and_shares_what_did_not_change(root):
    scenes = [scene for changed in CHANGED.values() for scene in (HALL, changed)]
    read = [node.scene for node in as_recorded(file_of(root, scenes)).run.nodes]
    assert read == scenes
    assert all(before.kinds["jar"] is after.kinds["jar"] for before, after in pairwise(read))


def test_a_moving_place_stores_its_position_and_not_its_parts():
    moved = HALL.with_place(HALL.place("cart").but(position=(2.0, 0.0)))
    moved = moved.but(extra=HALL.extra | {"actors": {"jam": [0.0, 1], "pen": [5.0, 3]}})
    assert scene_changes(HALL, moved) == {
        "places": {"cart": {"position": (2.0, 0.0)}},
        "extra": {"inside": {"actors": {"set": {"pen": [5.0, 3]}}}},
    }


def test_a_small_file_cannot_stand_for_scenes_without_end(root, monkeypatch):
    monkeypatch.setattr(validation, "MAX_ENTRIES", 100)
    with pytest.raises(RunFileError, match="more than 100 things and entries"):
        as_recorded(file_of(root, [HALL.but(extra={"step": step}) for step in range(20)]))


@pytest.mark.parametrize("words", CHANGED)
def test_any_difference_is_put_into_words(root, words):
    difference = first_difference(replace(root, scene=HALL), replace(root, scene=CHANGED[words]))
    assert str(difference) == f"At the start (step 0): {words}."


def test_looks_and_exact_poses_are_no_difference_but_a_motion_is_not_reused_across_poses(root):
    nudged = HALL.with_item(JAM.but(position=(0.001, 0.0, 0.0)))
    repainted = HALL.with_place(HALL.place("cart").but(parts=()))
    assert not any(first_difference(replace(root, scene=HALL), replace(root, scene=x)) for x in (nudged, repainted))
    assert (same_poses(HALL, nudged), same_poses(HALL, repainted)) == (False, True)


def test_replay_notices_a_field_that_no_goal_reads(catalog):
    saved = played(catalog, BUTTONS, press("sw0"))
    data = dump_run(BUTTONS, saved.run, saved.head).replace(b'"mass":0.05', b'"mass":0.5')
    (difference,) = replay(as_recorded(data), catalog).differences
    assert (difference.step, difference.field) == (0, "the mass of the kind cube")


@pytest.mark.magma
def test_a_run_of_magmas_comes_back_from_its_file_and_replays(catalog):
    source = Source(preset="magma.press_button.ButtonPressOrdered")
    saved = played(catalog, source, press("sw1"), world=PHYSICS)
    recorded = as_recorded(dumped(saved))
    assert saved.head.motions
    assert (recorded.head.motions, recorded.head.scene) == (saved.head.motions, saved.head.scene)
    assert replay(recorded, catalog).matches and load_run(dumped(saved), catalog).problem is None
