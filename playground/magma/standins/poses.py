"""SAPIEN's pose and ManiSkill's batch of poses. Their quaternions are w, x, y, z."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from playground.magma.standins.backend import batch
from playground.magma.standins.lacking import LackingError, StandIn

Row = tuple[float, ...]
"""A position, then a quaternion."""

IDENTITY: Row = (0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0)


def numbers(value: Any) -> Row:
    """A tensor, an array or a list, flattened."""
    return tuple(np.asarray(value, float).ravel().tolist())


def quaternion_product(first: Any, second: Any) -> NDArray[Any]:
    (a, b, c, d), (w, x, y, z) = first, second
    return np.array(
        (
            a * w - b * x - c * y - d * z,
            a * x + b * w + c * z - d * y,
            a * y - b * z + c * w + d * x,
            a * z + b * y - c * x + d * w,
        )
    )


def about(axis: Any, angle: float) -> NDArray[Any]:
    """The quaternion of a turn about an axis."""
    return np.array((np.cos(angle / 2), *(np.sin(angle / 2) * np.asarray(axis) / np.linalg.norm(axis))))


def euler2quat(roll: float, pitch: float, yaw: float, axes: str = "sxyz") -> NDArray[Any]:
    if axes != "sxyz":
        raise LackingError(f"euler2quat(axes={axes!r})")
    return quaternion_product(
        about((0, 0, 1), yaw), quaternion_product(about((0, 1, 0), pitch), about((1, 0, 0), roll))
    )


def _matrix(quaternion: Any) -> Any:
    w, x, y, z = np.asarray(quaternion, float) / np.linalg.norm(quaternion)
    return 2 * np.array(
        (
            (0.5 - y * y - z * z, x * y - z * w, x * z + y * w),
            (x * y + z * w, 0.5 - x * x - z * z, y * z - x * w),
            (x * z - y * w, y * z + x * w, 0.5 - x * x - y * y),
        )
    )


def _quaternion(matrix: NDArray[Any]) -> Any:
    """Each row of the table is a multiple of the quaternion. The one with the largest diagonal entry is soundest."""
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = matrix.tolist()
    table = (
        (1 + xx + yy + zz, zy - yz, xz - zx, yx - xy),
        (zy - yz, 1 + xx - yy - zz, xy + yx, xz + zx),
        (xz - zx, xy + yx, 1 - xx + yy - zz, yz + zy),
        (yx - xy, xz + zx, yz + zy, 1 - xx - yy + zz),
    )
    best = max(range(4), key=lambda index: table[index][index])
    return np.array(table[best]) / (2 * table[best][best] ** 0.5)


class Pose(StandIn):
    __module__ = "sapien"  # MAGMA's specs tell a pose by its module.
    stands_for = "sapien.Pose"

    def __init__(self, p: Any = IDENTITY[:3], q: Any = IDENTITY[3:]) -> None:
        position = np.array(p, np.float32)
        if position.shape == (4, 4):
            position, q = position[:3, 3], _quaternion(position[:3, :3])
        self.p, self.q = position.reshape(3), np.array(q, np.float32).reshape(4)

    def __repr__(self) -> str:
        return f"Pose({self.p.tolist()}, {self.q.tolist()})"

    def __mul__(self, other: "Pose") -> "Pose":
        return Pose(self.p + _matrix(self.q) @ other.p, quaternion_product(self.q, other.q))

    def inv(self) -> "Pose":
        return Pose(-_matrix(self.q).T @ self.p, self.q * (1, -1, -1, -1))

    def get_p(self) -> NDArray[Any]:
        return self.p.copy()

    def get_q(self) -> NDArray[Any]:
        return self.q.copy()

    def set_p(self, p: Any) -> None:
        self.p = Pose(p).p

    def set_q(self, q: Any) -> None:
        self.q = Pose(q=q).q

    def to_transformation_matrix(self) -> NDArray[Any]:
        matrix = np.eye(4)
        matrix[:3, :3], matrix[:3, 3] = _matrix(self.q), self.p
        return matrix


class BatchedPose(StandIn):
    stands_for = "mani_skill.utils.structs.Pose"

    def __init__(self, raw_pose: Any) -> None:
        self.raw_pose = raw_pose

    @classmethod
    def create_from_pq(cls, p: Any = None, q: Any = None, device: object = None) -> "BatchedPose":
        return cls(batch((*numbers(IDENTITY[:3] if p is None else p), *numbers(IDENTITY[3:] if q is None else q))))

    @classmethod
    def create(cls, pose: Any, device: object = None) -> "BatchedPose":
        return cls(batch(row_of(pose)))

    def __mul__(self, other: Any) -> "BatchedPose":
        return self.create(self.sp * pose_of(other))

    def inv(self) -> "BatchedPose":
        return self.create(self.sp.inv())

    def get_p(self) -> Any:
        return self.raw_pose[..., :3]

    def get_q(self) -> Any:
        return self.raw_pose[..., 3:]

    p, q = property(get_p), property(get_q)

    @property
    def sp(self) -> Pose:
        return pose_of(self)


def row_of(pose: Any) -> Row:
    """Either kind of pose, seven numbers, or a position alone."""
    if isinstance(pose, Pose):
        return (*pose.p.tolist(), *pose.q.tolist())
    given = numbers(pose.raw_pose if isinstance(pose, BatchedPose) else pose)
    if len(given) not in (3, 7):
        raise ValueError(f"a pose has 3 or 7 numbers, not {len(given)}")
    return (*given, *IDENTITY[len(given) :])


def pose_of(pose: Any) -> Pose:
    row = IDENTITY if pose is None else row_of(pose)
    return Pose(row[:3], row[3:])
