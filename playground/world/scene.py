"""A scene: everything on the table, as immutable data."""

from collections.abc import Iterable
from math import cos, dist, sin
from typing import Any, Self

from playground.world import geometry
from playground.world.arm import Arm
from playground.world.geometry import Quaternion, Vec2, Vec3
from playground.world.record import Record

TABLE = "table"
GRIPPER = "gripper"
LOOSE = "loose"
"""The location of a cube that is neither held nor at rest on the table or inside a tray."""


class SceneError(ValueError):
    """A scene cannot be built or changed as asked."""


class Cube(Record):
    name: str
    color: str
    location: str
    """`table`, `gripper`, a tray's name or `loose`."""
    position: Vec3
    orientation: Quaternion = (0.0, 0.0, 0.0, 1.0)


class Tray(Record):
    name: str
    color: str
    position: Vec2


class Button(Record):
    name: str
    color: str
    position: Vec2
    pressed: bool = False


def turned(yaw: float) -> Quaternion:
    """The orientation of something upright, turned by `yaw` radians about z."""
    return (0.0, 0.0, sin(yaw / 2), cos(yaw / 2))


def at(location: str) -> str:
    """A location with its preposition: "on the table", "in red_tray"."""
    return {TABLE: "on the table", GRIPPER: "in the gripper", LOOSE: "not at rest"}.get(location, f"in {location}")


def no_such(kind: str, name: object, known: Iterable[str]) -> str:
    """The sentence for an unknown name, with the names that exist."""
    names = ", ".join(known)
    there = f"{kind.capitalize()}s here: {names}." if names else f"This scene has no {kind}s."
    return f'there is no {kind} "{name}". {there}'


class Scene(Record):
    """What goals read and transitions change. A change returns a new scene."""

    cubes: tuple[Cube, ...] = ()
    trays: tuple[Tray, ...] = ()
    buttons: tuple[Button, ...] = ()
    arm: Arm = Arm()

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        return self

    @property
    def held(self) -> Cube | None:
        """The cube in the gripper."""
        for cube in self.cubes:
            if cube.location == GRIPPER:
                return cube
        return None

    @property
    def locations(self) -> list[str]:
        """Where a cube can be put: the table and each tray."""
        return [TABLE, *(tray.name for tray in self.trays)]

    @property
    def objects(self) -> dict[str, str]:
        """Each cube's location, and `pressed` or `released` for each button."""
        found = {cube.name: cube.location for cube in self.cubes}
        for button in self.buttons:
            found[button.name] = "pressed" if button.pressed else "released"
        return found

    def cube(self, name: str) -> Cube:
        for cube in self.cubes:
            if cube.name == name:
                return cube
        raise SceneError(no_such("cube", name, (cube.name for cube in self.cubes)))

    def tray(self, name: str) -> Tray:
        for tray in self.trays:
            if tray.name == name:
                return tray
        raise SceneError(no_such("location", name, self.locations))

    def button(self, name: str) -> Button:
        for button in self.buttons:
            if button.name == name:
                return button
        raise SceneError(no_such("button", name, (button.name for button in self.buttons)))

    def location_of(self, name: str) -> str | None:
        """Where a cube is, or None if the scene does not hold it."""
        for cube in self.cubes:
            if cube.name == name:
                return cube.location
        return None

    def cubes_at(self, location: str | None = None, color: str | None = None) -> list[Cube]:
        """The cubes at a location, of a colour. None stands for any. A name that does not exist is an error."""
        found = [cube for cube in self.cubes if location in (None, cube.location) and color in (None, cube.color)]
        if not found and location not in (None, GRIPPER, LOOSE, *self.locations):
            raise SceneError(no_such("location", location, self.locations))
        if not found and color not in (None, *geometry.COLORS):
            raise SceneError(no_such("colour", color, geometry.COLORS))
        return found

    def free_spot(self, location: str) -> Vec3:
        """Where the centre of the next cube put at `location` comes to rest."""
        taken = [cube.position[:2] for cube in self.cubes if cube.location in (location, LOOSE)]
        height = geometry.CUBE_SIZE / 2
        cells: Iterable[Vec2]
        if location == TABLE:
            cells, clearance = geometry.TABLE_CELLS, geometry.TABLE_CLEARANCE
            taken += [button.position for button in self.buttons]
        else:
            x, y = self.tray(location).position
            cells, clearance = ((x + dx, y + dy) for dx, dy in geometry.TRAY_CELLS), geometry.TRAY_CLEARANCE
            height += geometry.TRAY_FLOOR
        for cell in cells:
            if all(dist(cell, other) > clearance for other in taken):
                return (*cell, height)
        raise SceneError(f"{location} is full: it holds {len(self.cubes_at(location))} cubes.")

    def with_cube(self, cube: Cube) -> Self:
        """The scene with `cube` in place of the cube of that name."""
        return self.but(cubes=tuple(cube if other.name == cube.name else other for other in self.cubes))

    def move_cube(self, name: str, location: str) -> Self:
        """The scene with a cube set down at a free spot of `location`."""
        cube = self.cube(name)
        if cube.location == location:
            return self
        spot = self.free_spot(location)
        return self.with_cube(cube.but(location=location, position=spot, orientation=turned(0.0)))

    def add_cube(self, color: str, location: str = TABLE) -> Self:
        """The scene with one more cube, numbered after the others of its colour."""
        if color not in geometry.COLORS:
            raise SceneError(no_such("colour", color, geometry.COLORS))
        numbers = [cube.name.rpartition("_")[2] for cube in self.cubes_at(color=color)]
        number = 1 + max((int(digits) for digits in numbers if digits.isdecimal()), default=0)
        cube = Cube(name=f"{color}_cube_{number}", color=color, location=location, position=self.free_spot(location))
        return self.but(cubes=(*self.cubes, cube))

    def remove_cube(self, name: str) -> Self:
        gone = self.cube(name)
        return self.but(cubes=tuple(cube for cube in self.cubes if cube is not gone))

    def set_button(self, name: str, *, pressed: bool) -> Self:
        changed = self.button(name).but(pressed=pressed)
        return self.but(buttons=tuple(changed if button.name == name else button for button in self.buttons))
