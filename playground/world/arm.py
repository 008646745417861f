"""The Panda's pose, and its inverse kinematics with the hand pointing down."""

from math import acos, atan2, copysign, cos, hypot, pi, sin

from playground.world.geometry import Vec3
from playground.world.record import Record

FINGER_OPEN = 0.025
"""Each finger's opening, in metres. Any wider, and the fingers nudge a cube's neighbours in a tray."""
HOME: Vec3 = (0.30, 0.0, 0.32)
PARKING_HEIGHT = 0.32
JOINT_LIMITS = (
    (-2.8973, 2.8973),
    (-1.7628, 1.7628),
    (-2.8973, 2.8973),
    (-3.0718, -0.0698),
    (-2.8973, 2.8973),
    (-0.0175, 3.7525),
    (-2.8973, 2.8973),
)
"""In radians: the soft limits in the Panda's URDF."""

_UPPER_ARM, _UPPER_ANGLE = hypot(0.316, 0.0825), atan2(0.0825, 0.316)
_FOREARM, _FORE_ANGLE = hypot(0.384, 0.0825), atan2(0.0825, 0.384)
_SHOULDER_HEIGHT, _WRIST_OFFSET, _HAND_LENGTH = 0.333, 0.088, 0.212


def joint_angles(point: Vec3, yaw: float) -> tuple[float, ...]:
    """The seven joint angles that put the grasp point at `point`, in closed form: joints 3 and 5 stay at zero."""
    x, y, z = point
    reach, height = hypot(x, y) - _WRIST_OFFSET, z + _HAND_LENGTH - _SHOULDER_HEIGHT
    bend = acos((reach**2 + height**2 - _UPPER_ARM**2 - _FOREARM**2) / (2 * _UPPER_ARM * _FOREARM))
    base = atan2(y, x)
    shoulder = atan2(reach, height) - atan2(_FOREARM * sin(bend), _UPPER_ARM + _FOREARM * cos(bend)) - _UPPER_ANGLE
    elbow = -(bend + _UPPER_ANGLE + _FORE_ANGLE)
    return (base, shoulder, 0.0, elbow, 0.0, shoulder - elbow, base - yaw + pi / 4)


def grasp_point(joints: tuple[float, ...]) -> Vec3:
    """Where some joint angles put the grasp point, taking joints 3 and 5 to be at zero."""
    base, shoulder, _, elbow, _, wrist, *_ = joints
    upper, fore, tilt = shoulder + _UPPER_ANGLE, shoulder - elbow - _FORE_ANGLE, shoulder - elbow - wrist
    reach = _UPPER_ARM * sin(upper) + _FOREARM * sin(fore) + _WRIST_OFFSET * cos(tilt) - _HAND_LENGTH * sin(tilt)
    height = _UPPER_ARM * cos(upper) + _FOREARM * cos(fore) - _WRIST_OFFSET * sin(tilt) - _HAND_LENGTH * cos(tilt)
    return (reach * cos(base), reach * sin(base), height + _SHOULDER_HEIGHT)


def nearest_in_reach(point: Vec3) -> Vec3:
    """`point`, or the nearest that the grasp point gets to it with the hand pointing down."""
    x, y, z = point
    reach, height = hypot(x, y) - _WRIST_OFFSET, z + _HAND_LENGTH - _SHOULDER_HEIGHT
    length, facing, rising = hypot(reach, height), atan2(y, x), atan2(height, reach)
    allowed = min(max(length, abs(_UPPER_ARM - _FOREARM) + 1e-3), _UPPER_ARM + _FOREARM - 1e-3)
    if allowed == length:
        return point
    radius = allowed * cos(rising) + _WRIST_OFFSET
    return (radius * cos(facing), radius * sin(facing), allowed * sin(rising) - _HAND_LENGTH + _SHOULDER_HEIGHT)


def can_reach(point: Vec3, yaw: float) -> bool:
    """Whether the grasp point can be at `point` with every joint within its limits."""
    try:
        angles = joint_angles(point, yaw)
    except (ValueError, OverflowError):  # further than the arm is long
        return False
    return all(low <= angle <= high for angle, (low, high) in zip(angles, JOINT_LIMITS, strict=True))


class Arm(Record):
    """Where the arm is, and where it was last told to be."""

    target: Vec3 = HOME
    """The commanded grasp point."""
    yaw: float = 0.0
    """The commanded turn of the hand about z, in radians. At 0 the fingers open along y."""
    joints: tuple[float, float, float, float, float, float, float, float, float] = (
        *joint_angles(HOME, 0.0),  # type: ignore[assignment]
        FINGER_OPEN,
        FINGER_OPEN,
    )
    """Seven angles in radians, then each finger's opening in metres."""


def parked(base_yaw: float) -> Arm:
    """One of two arms, swung to the back of the table and out of the other's way. `base_yaw` is its base's turn."""
    target = (0.0, copysign(HOME[0], base_yaw), PARKING_HEIGHT)
    joints = (*joint_angles(target, pi / 2), FINGER_OPEN, FINGER_OPEN)
    return Arm.model_validate({"target": target, "yaw": pi / 2, "joints": joints})
