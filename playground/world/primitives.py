"""The motions that every tool is made of, and what a world answers."""

from dataclasses import dataclass
from typing import Literal, Protocol

from playground.world.record import Record
from playground.world.scene import Scene

Action = Literal["pick", "place", "press", "open", "close", "follow"]
Waypoint = tuple[float, float, float, float] | Literal["open", "close"]
"""Where the grasp point goes and the hand's turn about z, in the scene's frame, or what the fingers do."""


class Primitive(Record):
    action: Action
    target: str
    """The item to pick, where to place the held item, the button to press, or the drawer to open or close."""
    robot: str | None = None
    """None in a scene with one robot."""
    waypoints: tuple[Waypoint, ...] = ()
    """Of a `follow`, the one motion of a kinematic scene. Its target is the name of the tool that gave them."""


class Clip(Record):
    """A recorded motion. It is never stored, since its scene and primitive give it again."""

    fps: float
    joints: list[list[float]]
    """The arm's nine joint values in each frame."""
    robot: str | None = None
    """Whose arm that is. None in a scene with one robot."""
    items: dict[str, list[list[float]]] = {}
    """x, y, z and a quaternion in each frame, for the items that moved."""
    places: dict[str, list[list[float]]] = {}
    """x, y and z of the centre in each frame, for the places that moved, such as a drawer."""
    buttons: dict[str, list[float]] = {}
    """How far the cap is down in each frame, in metres, for the buttons that moved."""


@dataclass(frozen=True)
class MotionResult:
    """The scene after a motion."""

    scene: Scene
    failure: str | None = None
    """What went wrong, if the motion missed its aim."""
    clip: Clip | None = None


class World(Protocol):
    def perform(self, scene: Scene, primitive: Primitive) -> MotionResult:
        """Carry out a primitive that `check_possible` accepts. The same input gives the same outcome."""
