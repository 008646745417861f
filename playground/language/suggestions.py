"""Example sentences, made from the objects of a scene."""

from collections.abc import Iterator

from playground.contract.vocabulary import Vocabulary
from playground.contract.wording import at_place
from playground.world.scene import Scene
from playground.world.things import TABLE


def sentences_for(scene: Scene, vocabulary: Vocabulary) -> Iterator[str]:
    """Likely sentences, the most useful first. The caller keeps those that are understood."""
    if scene.cubes and vocabulary.cube and vocabulary.tray and vocabulary.move:
        yield from _about_cubes(scene, vocabulary)
    if scene.buttons and vocabulary.press:
        press, first, last = vocabulary.press[0].capitalize(), scene.buttons[0], scene.buttons[-1]
        yield f"{press} {last.name} and then {first.name}"
        yield f"{press} {first.name} twice"
        if vocabulary.button:
            yield f"{press} the {scene.buttons[len(scene.buttons) // 2].color} {vocabulary.button[0]}"
        yield f"Is {first.name} pressed?"


def _about_cubes(scene: Scene, vocabulary: Vocabulary) -> Iterator[str]:
    noun, tray_noun, move = vocabulary.cube[0], vocabulary.tray[0], vocabulary.move[0].capitalize()
    cube = scene.held or next(iter(scene.cubes_at(TABLE)), scene.cubes[0])
    elsewhere = [tray for tray in scene.trays if tray.name != cube.location]
    home = [tray for tray in elsewhere if tray.color == cube.color]
    astray = [tray for tray in elsewhere if tray.color != cube.color]
    moves = [f"{move} a {cube.color} {noun} to the {tray.color} {tray_noun}" for tray in (*home[:1], *astray[-1:])]
    yield from moves[:1]
    if vocabulary.sort:
        yield f"{vocabulary.sort[0].capitalize()} everything by colour"
    yield from moves[1:]
    filled = [tray for tray in scene.trays if scene.cubes_at(tray.name)]
    if filled and vocabulary.empty:
        yield f"{vocabulary.empty[0].capitalize()} the {filled[0].color} {tray_noun}"
    yield "Put it down" if scene.held else f"Pick up {cube.name}"
    yield f"What is {at_place(filled[0].name if filled else TABLE)}?"
