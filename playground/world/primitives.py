"""The three motions that every tool is made of, and what a world answers."""

from dataclasses import dataclass
from typing import Literal, Protocol

from playground.world.record import Record
from playground.world.scene import Scene, SceneError


class Primitive(Record):
    action: Literal["pick", "place", "press"]
    target: str
    """The cube to pick, the location to place the held cube at, or the button to press."""


class Clip(Record):
    """A recorded motion. It is never stored, since its scene and primitive give it again."""

    fps: float
    joints: list[list[float]]
    """The arm's nine joint values in each frame."""
    cubes: dict[str, list[list[float]]] = {}
    """x, y, z and a quaternion in each frame, for the cubes that moved."""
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


def check_possible(scene: Scene, primitive: Primitive) -> None:
    """Raise a SceneError that names the cause if the motion cannot start."""
    held = scene.held
    match primitive.action:
        case "pick":
            scene.cube(primitive.target)
            if held:
                raise SceneError(f"the gripper already holds {held.name}. Put it down first.")
        case "place":
            if primitive.target not in scene.locations:
                scene.tray(primitive.target)
            if not held:
                raise SceneError("the gripper is empty. Take a cube first.")
            scene.free_spot(primitive.target)
        case "press":
            scene.button(primitive.target)
            if held:
                raise SceneError(f"the gripper holds {held.name}, and cannot press with it. Put it down first.")
