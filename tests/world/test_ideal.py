from contextlib import suppress
from random import Random

import pytest

from playground.world.errors import SceneError
from playground.world.ideal import IDEAL
from playground.world.physics import PHYSICS
from playground.world.rules import check_possible
from tests.support.worlds import pick, place, play, press, scene_of

FOUR = ("red", "blue", "green", "yellow")
SCENES = {
    "sparse": {"table": {"red": 2, "blue": 2}, "buttons": ("sw0", "sw1", "sw2")},
    "full trays": {"colors": FOUR, "table": {"red": 2}, "red_tray": {"blue": 12}, "yellow_tray": {"green": 12}},
    "full table": {"table": {"red": 30}, "blue_tray": {"blue": 12}},
    "table full with buttons": {
        "colors": ("red",),
        "table": {"red": 18},
        "red_tray": {"blue": 11},
        "buttons": tuple(f"sw{n}" for n in range(12)),
    },
}


def test_every_motion_does_what_was_meant():
    scene = play(IDEAL, scene_of(table={"red": 1}, buttons=("sw0",)), press("sw0"), pick("red_cube_1"))
    assert scene.objects == {"red_cube_1": "gripper", "sw0": "pressed"}
    assert play(IDEAL, scene, place("blue_tray")).location_of("red_cube_1") == "blue_tray"


def refusal(scene, primitive):
    try:
        check_possible(scene, primitive)
    except SceneError as error:
        return str(error)
    return None


def random_primitive(scene, rng):
    choices = [pick(rng.choice(scene.cubes).name), place(rng.choice(scene.locations))]
    return rng.choice([*choices, press(rng.choice(scene.buttons).name)] if scene.buttons else choices)


def disturbed(scene, seed):
    """What a transition might do between two motions."""
    rng = Random(seed)
    cube, location = (scene.held or rng.choice(scene.cubes)).name, rng.choice(scene.locations)
    with suppress(SceneError):
        scene = scene.move_cube(cube, location) if rng.random() < 0.7 else scene.remove_cube(cube).add_cube("white")
    for button in scene.buttons:
        scene = scene.set_button(button.name, pressed=False)
    return scene


@pytest.mark.slow
@pytest.mark.parametrize("name", SCENES)
def test_the_ideal_world_agrees_with_physics_on_locations_and_refusals(name):
    rng = Random(name)
    ideal = real = scene_of(seed=name, **SCENES[name])
    motions = 0
    while motions < 24:
        primitive = random_primitive(ideal, rng)
        if refusal(ideal, primitive) is None:
            ideal, real = play(IDEAL, ideal, primitive), play(PHYSICS, real, primitive)
            motions += 1
        if rng.random() < 0.08:
            seed = rng.random()
            ideal, real = disturbed(ideal, seed), disturbed(real, seed)
        assert real.objects == ideal.objects
        for probe in (primitive, *map(place, ideal.locations)):
            assert refusal(real, probe) == refusal(ideal, probe)
