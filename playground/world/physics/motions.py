"""The hand's path for each primitive. Every path ends hovering, clear of everything on the table."""

from math import atan2, cos, pi, sin

from playground.world import geometry
from playground.world.arm import FINGER_OPEN, can_reach
from playground.world.cubes import Cube
from playground.world.geometry import Vec3, axes
from playground.world.physics import settings
from playground.world.physics.path import Hand, Path
from playground.world.primitives import Primitive
from playground.world.scene import Scene

CLOSED = 0.0


class OutOfReachError(Exception):
    """No turn of the hand gets it to the target within the joints' limits."""


def plan(scene: Scene, primitive: Primitive) -> Path:
    match primitive.action:
        case "pick":
            cube = scene.cube(primitive.target)
            path = _approach(scene, cube.position, _yaw_of(cube), FINGER_OPEN)
            return path.grip(CLOSED).rise(geometry.HOVER_HEIGHT)
        case "place":
            point, yaw = _release_pose(scene, scene.free_spot(primitive.target))
            return _approach(scene, point, yaw, CLOSED).grip(FINGER_OPEN).rise(geometry.HOVER_HEIGHT)
        case "press":
            cap_top = geometry.BUTTON_BASE[2] + geometry.BUTTON_CAP_HEIGHT
            point = (*scene.button(primitive.target).position, cap_top - settings.BUTTON_TRAVEL + settings.FINGERTIP)
            return _approach(scene, point, 0.0, CLOSED).wait(settings.PRESS_TIME).rise(geometry.HOVER_HEIGHT)
    raise OutOfReachError


def resting_hand(scene: Scene) -> Hand:
    """What keeps the arm as it is: squeezing if it holds a cube, and otherwise with the fingers where they are."""
    arm = scene.arm
    return Hand.at(arm.target, arm.yaw, CLOSED if scene.held else arm.joints[-1])


def _approach(scene: Scene, point: Vec3, yaw: float, opening: float) -> Path:
    """Over `point`, then down to it. A cube looks the same every quarter turn, so any of those will do.

    The turn nearest to zero is best, since trays leave room for the fingers along y.
    """
    above = (point[0], point[1], geometry.HOVER_HEIGHT)
    for turn in sorted((yaw + quarters * pi / 2 for quarters in range(-3, 4)), key=abs):
        if point[2] > 0 and can_reach(above, turn) and can_reach(point, turn):
            return Path(resting_hand(scene)).travel(Hand.at(above, turn, opening)).descend(point[2])
    raise OutOfReachError


def _yaw_of(cube: Cube) -> float:
    """The direction of a cube's most level edge, whichever face it lies on."""
    x, y, _ = min(axes(cube.orientation), key=lambda axis: abs(axis[2]))
    return atan2(y, x)


def _release_pose(scene: Scene, spot: Vec3) -> tuple[Vec3, float]:
    """The grasp point and yaw that hold the cube just above `spot`, allowing for how it sits between the fingers."""
    assert scene.held is not None
    x, y, z = (cube - hand for cube, hand in zip(scene.held.position, scene.arm.target, strict=True))
    x, y = x * cos(scene.arm.yaw) + y * sin(scene.arm.yaw), y * cos(scene.arm.yaw) - x * sin(scene.arm.yaw)
    return (spot[0] - x, spot[1] - y, spot[2] - z + settings.RELEASE_HEIGHT), 0.0
