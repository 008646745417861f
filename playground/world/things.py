"""The things in a scene: items, places, buttons and robots."""

from math import cos, sin
from typing import Annotated, Literal

from playground.world import geometry
from playground.world.arm import Arm
from playground.world.geometry import UPRIGHT, Quaternion, Vec2, Vec3
from playground.world.kinds import Part, StateValue
from playground.world.record import NOT_IN_KEY, KeyedRecord

TABLE = "table"
GRIPPER = "gripper"
"""The location of what a lone robot holds. With several robots, it is `NAME_gripper`."""
LOOSE = "loose"
"""The location of an item that is neither held nor at rest in a place or on another item."""

PlaceKind = Literal["table", "pad", "tray", "bin", "drawer", "fixture"]
"""A `fixture` has no shape but its parts: a machine, a shelf or a floor."""


class Item(KeyedRecord):
    """Something that can be picked up."""

    name: str
    color: str
    location: str
    """A place's name, the name of the item that it rests on, a gripper, or `loose`."""
    position: Annotated[Vec3, NOT_IN_KEY]
    """Of its centre."""
    orientation: Annotated[Quaternion, NOT_IN_KEY] = UPRIGHT
    kind: str = "cube"
    states: dict[str, StateValue] = {}


class Place(KeyedRecord):
    """Where items can be. The defaults make a sorting tray."""

    name: str
    color: str
    position: Vec2
    """Of its centre. A drawer's is that of its box when closed."""
    kind: PlaceKind = "tray"
    elevation: float = 0.0
    """The height that it stands at."""
    orientation: Quaternion = UPRIGHT
    size: Vec3 = (*geometry.TRAY_INNER, geometry.TRAY_WALL_HEIGHT)
    """Its width and depth inside the walls, and the height of the walls."""
    floor: float = geometry.TRAY_FLOOR
    """How far above `elevation` items rest."""
    cells: Annotated[tuple[Vec2, ...], NOT_IN_KEY] = geometry.TRAY_CELLS
    """Where items are set down, as offsets from its centre along the scene's axes, in the order of use."""
    clearance: float = geometry.TRAY_CLEARANCE
    """A cell is taken while an object's centre is this close."""
    capacity: int | None = None
    """The most items that stand on its floor. None leaves that to its cells."""
    preposition: Literal["in", "on"] = "in"
    open: bool | None = None
    """None if it has nothing to open."""
    travel: Vec2 = (0.0, 0.0)
    """How far it slides when it is opened."""
    sets: dict[str, StateValue] = {}
    """The states that it gives to whatever a robot puts there."""
    parts: Annotated[tuple[Part, ...], NOT_IN_KEY] = ()
    """What to draw. With none, it is drawn from its kind and its size."""

    @property
    def center(self) -> Vec2:
        """Where its floor is now."""
        (x, y), (dx, dy) = self.position, self.travel
        return (x + dx, y + dy) if self.open else self.position

    @property
    def room(self) -> int:
        """How many items can stand on its floor."""
        return len(self.cells) if self.capacity is None else min(self.capacity, len(self.cells))


class Button(KeyedRecord):
    name: str
    color: str
    position: Vec2
    pressed: bool = False


class Robot(KeyedRecord):
    """A Panda. What it holds is the item whose location is its gripper."""

    name: str = "panda"
    position: Vec3 = (0.0, 0.0, 0.0)
    """Of its base."""
    yaw: float = 0.0
    """The turn of its base about z, in radians."""
    side: Vec2 | None = None
    """The least and the greatest y at which it may work. None is anywhere."""
    arm: Annotated[Arm, NOT_IN_KEY] = Arm()
    """In the frame of its base."""

    def may_work_at(self, position: Vec2 | Vec3) -> bool:
        return self.side is None or self.side[0] <= position[1] <= self.side[1]

    def from_base(self, point: Vec3) -> Vec3:
        """A point in the frame of its base, in the scene's."""
        (x, y, z), (left, front, up), c, s = point, self.position, cos(self.yaw), sin(self.yaw)
        return (left + c * x - s * y, front + s * x + c * y, up + z)

    def to_base(self, point: Vec3) -> Vec3:
        """A point of the scene, in the frame of its base."""
        x, y, z = (value - base for value, base in zip(point, self.position, strict=True))
        return (cos(self.yaw) * x + sin(self.yaw) * y, cos(self.yaw) * y - sin(self.yaw) * x, z)
