from random import Random

import pytest

from playground import Part, SceneOptions
from playground.runs.formats.scenes import SceneChanges
from playground.runs.scene_changes import changed_scene, scene_changes
from playground.world.frames import Framer
from playground.world.layout import LayoutError, lay_out

PILLAR = Part(size=(0.2, 0.2, 0.3), position=(0.48, 0.0, 0.15))
RUG = Part(size=(0.2, 0.2, 0.001), position=(0.48, 0.0, 0.0), color="red")


def scene_with(part, **mug):
    return lay_out(SceneOptions(items={"mug": {"kind": "mug", **mug}}, scenery=(part,)), Random(0))


def test_nothing_is_set_down_inside_scenery():
    table = scene_with(PILLAR).place("table")
    spots = [(table.position[0] + x, table.position[1] + y) for x, y in table.cells]
    assert spots
    assert all(max(abs(x - 0.48), abs(y)) > 0.1 for x, y in spots)


def test_a_position_inside_scenery_is_refused_unless_that_is_flat():
    with pytest.raises(LayoutError, match=r'"mug".*overlaps part 1 of the scenery'):
        scene_with(PILLAR, position=(0.48, 0.0))
    assert scene_with(RUG, position=(0.48, 0.0)).item("mug").position[:2] == (0.48, 0.0)


def test_scenery_is_drawn_and_stored_but_is_no_location():
    scene = scene_with(RUG)
    assert scene.locations == ["table"]
    assert Framer().frame(scene).things[-1].role == "scenery"
    assert changed_scene(None, SceneChanges.model_validate(scene_changes(None, scene))) == scene
