"""The sorting table: up to four trays, cubes and buttons, each at its usual spot."""

from math import dist, pi
from random import Random

from playground.world import geometry
from playground.world.cubes import Tray
from playground.world.errors import SceneError, no_such
from playground.world.layout.options import LayoutError, SceneOptions, blaming
from playground.world.scene import Scene, turned
from playground.world.things import GRIPPER, LOOSE, TABLE, Button

BUTTON_COLORS = ("red", "blue", "green", "yellow", "white", "black")


def sorting_table(options: SceneOptions, rng: Random) -> Scene:
    scene = Scene(trays=_trays(options.colors), buttons=_buttons(options.buttons))
    for location, counts in options.composition.items():
        if location not in scene.locations:
            raise LayoutError(("composition", location), no_such("location", location, scene.locations))
        for color, count in counts.items():
            with blaming("composition", location, color):
                for _ in range(count):
                    scene = scene.add_cube(color, location)
    reserved = {*scene.locations, GRIPPER, LOOSE, *(cube.name for cube in scene.cubes)}
    if clashes := reserved.intersection(options.buttons):
        raise SceneError(f'a button cannot be called "{min(clashes)}": that name is taken.')
    return _scatter(scene, rng)


def _trays(colors: tuple[str, ...]) -> tuple[Tray, ...]:
    _check_names("tray", colors, geometry.MAX_TRAYS)
    for color in colors:
        if color not in geometry.COLORS:
            raise LayoutError(("colors", color), no_such("colour", color, geometry.COLORS))
    places = zip(colors, geometry.TRAY_CENTERS, strict=False)
    return tuple(Tray(name=f"{color}_tray", color=color, position=center) for color, center in places)


def _buttons(names: tuple[str, ...]) -> tuple[Button, ...]:
    _check_names("button", names, geometry.MAX_BUTTONS)
    buttons = []
    for index, name in enumerate(names):
        row, column = divmod(index, geometry.BUTTONS_PER_ROW)
        in_row = min(geometry.BUTTONS_PER_ROW, len(names) - row * geometry.BUTTONS_PER_ROW)
        position = (geometry.BUTTON_ROWS_X[row], (column - (in_row - 1) / 2) * geometry.BUTTON_SPACING)
        buttons.append(Button(name=name, color=BUTTON_COLORS[column], position=position))
    return tuple(buttons)


def _check_names(kind: str, names: tuple[str, ...], most: int) -> None:
    if len(names) > most:
        raise SceneError(f"a scene has at most {most} {kind}s, not {len(names)}.")
    for name in names:
        if names.count(name) > 1:
            raise SceneError(f'the {kind} "{name}" is listed twice.')


def _scatter(scene: Scene, rng: Random) -> Scene:
    cubes = scene.cubes_at(TABLE)
    free = [
        cell
        for cell in geometry.TABLE_CELLS
        if all(dist(cell, button.position) > geometry.TABLE_CLEARANCE for button in scene.buttons)
    ]
    central = free[: max(16, 2 * len(cubes))]
    for cube, cell in zip(cubes, rng.sample(central, len(cubes)), strict=True):
        x, y = (value + rng.uniform(-geometry.TABLE_JITTER, geometry.TABLE_JITTER) for value in cell)
        scene = scene.with_cube(cube.but(position=(x, y, cube.position[2]), orientation=turned(rng.uniform(-pi, pi))))
    return scene
