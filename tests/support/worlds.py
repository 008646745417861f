"""Short ways to write scenes and primitives."""

from random import Random

from playground.world.layout import SceneOptions, lay_out
from playground.world.primitives import Primitive
from playground.world.rules import check_possible


def scene_of(colors=("red", "blue"), buttons=(), seed=0, **composition):
    """`scene_of(table={"red": 2}, red_tray={"blue": 1})`."""
    return lay_out(SceneOptions(colors=colors, buttons=buttons, composition=composition), Random(seed))


def declared(seed=0, **options):
    """`declared(items={"jam": {"kind": "can"}})`."""
    return lay_out(SceneOptions(**options), Random(seed))


def pick(name, robot=None):
    return Primitive(action="pick", target=name, robot=robot)


def place(location, robot=None):
    return Primitive(action="place", target=location, robot=robot)


def slide(action, drawer):
    return Primitive(action=action, target=drawer)


def press(button):
    return Primitive(action="press", target=button)


def play(world, scene, *primitives):
    """The scene after primitives that must all succeed."""
    for primitive in primitives:
        check_possible(scene, primitive)
        outcome = world.perform(scene, primitive)
        assert outcome.failure is None, outcome.failure
        scene = outcome.scene
    return scene
