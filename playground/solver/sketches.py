"""Showing a goal only part of a scene, to learn what it reads. Cubes that it cannot tell apart can be merged."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NoReturn

from playground.contract.goals import BaseGoal
from playground.contract.standard_goals import And, At, AtLeastCountAt, ExactCountAt, MaxAt, NotAt, Or, Placed, Pressed
from playground.world.cubes import Cube
from playground.world.scene import Scene
from playground.world.things import Button

_BY_NAME = (At, NotAt, AtLeastCountAt, ExactCountAt, MaxAt, Pressed, Placed)
"""Goals that read only the objects which they name."""


@dataclass(frozen=True)
class Detail:
    """How much of a scene some goals need to see."""

    groups: frozenset[frozenset[str]] = frozenset()
    """Sets of objects that are read, and told from those outside the set."""
    colors: bool = False
    """Whether every cube's colour and location are read."""
    names: bool = False
    """Whether every cube's name is read too."""
    buttons: bool = False
    poses: bool = False

    def kind_of(self, cube: Cube) -> object:
        """Cubes of one kind are interchangeable. None for a cube that is not read at all."""
        groups = frozenset(group for group in self.groups if cube.name in group)
        return cube.name if self.names else (cube.color, groups) if self.colors else groups or None

    def reads(self, button: Button) -> bool:
        return self.buttons or any(button.name in group for group in self.groups)


class NeedsMore(BaseException):
    """A goal looked at what a sketch leaves out. It is no Exception, so that the goal cannot catch it."""

    def __init__(self, **detail: Any) -> None:
        self.detail = detail


def groups_of(goal: BaseGoal) -> Iterator[frozenset[str]]:
    """What is known beforehand to be read: the objects that the standard goals name."""
    if type(goal) is And or type(goal) is Or:
        for part in goal.goal_list:
            yield from groups_of(part)
    elif type(goal) is Placed:
        yield from (frozenset(share.cubes) for share in goal.shares)
    elif type(goal) in _BY_NAME:
        yield frozenset(goal.named_objects())


def holds(goal: BaseGoal, scene: Scene, whole: Scene, detail: Detail) -> bool:
    """Whether a goal holds in `scene`, which has just those objects of `whole` that `detail` covers."""
    if type(goal) is And or type(goal) is Or:
        return (all if type(goal) is And else any)(holds(part, scene, whole, detail) for part in goal.goal_list)
    if type(goal) in _BY_NAME:
        return goal.verdict(scene) == 1
    orders = (scene.cubes, scene.cubes[::-1]) if detail.colors and not detail.names else (scene.cubes,)
    sketches: list[Any] = [_Sketch(cubes, scene, whole, detail) for cubes in orders]
    return any(goal.verdict(sketch) == 1 for sketch in sketches)


class _SketchedCube:
    __slots__ = ("color", "location", "name")

    def __init__(self, cube: Cube, named: bool) -> None:
        self.color, self.location = cube.color, cube.location
        if named:
            self.name = cube.name

    def __getattr__(self, attribute: str) -> NoReturn:
        raise NeedsMore(names=True) if attribute == "name" else NeedsMore(poses=True)


class _Sketch:
    """Stands in for a `Scene`."""

    held, objects = Scene.held, Scene.objects

    def __init__(self, cubes: tuple[Cube, ...], scene: Scene, whole: Scene, detail: Detail) -> None:
        self._scene, self._whole, self._detail, self.trays = scene, whole, detail, scene.trays
        self.places, self.locations, self.grippers, self.tray = (
            scene.places,
            scene.locations,
            scene.grippers,
            scene.tray,
        )
        self._cubes: Mapping[str, _SketchedCube] = {cube.name: _SketchedCube(cube, detail.names) for cube in cubes}

    @property
    def cubes(self) -> tuple[_SketchedCube, ...]:
        if not self._detail.colors:
            raise NeedsMore(colors=True)
        return tuple(self._cubes.values())

    items = cubes

    def cubes_at(self, location: str | None = None, color: str | None = None) -> list[_SketchedCube]:
        self._whole.cubes_at(location, color)
        return [cube for cube in self.cubes if location in (None, cube.location) and color in (None, cube.color)]

    @property
    def buttons(self) -> tuple[Button, ...]:
        if not self._detail.buttons:
            raise NeedsMore(buttons=True)
        return self._scene.buttons

    def cube(self, name: str) -> _SketchedCube:
        self._single_out(self._whole.cube(name).name)
        return self._cubes[name]

    def button(self, name: str) -> Button:
        self._single_out(self._whole.button(name).name)
        return self._scene.button(name)

    def location_of(self, name: str) -> str | None:
        return self.cube(name).location if self._whole.location_of(name) else None

    def _single_out(self, name: str) -> None:
        if frozenset([name]) not in self._detail.groups:
            raise NeedsMore(groups=self._detail.groups | {frozenset([name])})

    def __getattr__(self, attribute: str) -> NoReturn:
        raise NeedsMore(poses=True)
