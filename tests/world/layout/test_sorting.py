from itertools import combinations
from math import dist

import pytest

from playground.world import geometry
from playground.world.errors import SceneError
from tests.support.worlds import scene_of


def test_one_seed_gives_one_scene():
    assert scene_of(table={"red": 4}, seed=1) == scene_of(table={"red": 4}, seed=1)
    assert scene_of(table={"red": 4}, seed=1) != scene_of(table={"red": 4}, seed=2)


@pytest.mark.parametrize(("cubes", "buttons"), [(30, 0), (18, 12), (12, 5)])
def test_nothing_on_the_table_crowds_anything_else(cubes, buttons):
    scene = scene_of(table={"red": cubes}, buttons=tuple(f"sw{n}" for n in range(buttons)))
    spots = [thing.position[:2] for thing in (*scene.cubes, *scene.buttons)]
    assert len(spots) == cubes + buttons
    assert min(dist(*pair) for pair in combinations(spots, 2)) > geometry.TABLE_CLEARANCE


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"table": {"red": 31}}, "table is full"),
        ({"red_tray": {"red": 10**9}}, "red_tray is full"),
        ({"shelf": {"red": 1}}, 'no location "shelf"'),
        ({"table": {"pink": 1}}, 'no colour "pink"'),
        ({"colors": ("red", "red")}, "listed twice"),
        ({"colors": geometry.COLORS}, "at most 4 trays"),
        ({"buttons": tuple(f"sw{n}" for n in range(13))}, "at most 12 buttons"),
        ({"buttons": ("table",)}, "name is taken"),
    ],
)
def test_an_impossible_scene_is_refused_with_its_cause(options, cause):
    with pytest.raises(SceneError, match=cause):
        scene_of(**options)
