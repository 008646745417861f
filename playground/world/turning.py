"""Turning vectors and boxes by a quaternion."""

from itertools import product

from playground.world.geometry import UPRIGHT, Quaternion, Vec3


def placed(point: Vec3, position: Vec3, orientation: Quaternion) -> Vec3:
    """A point of a frame that has this pose, in the frame around it."""
    (x, y, z), (i, j, k, w), (left, front, up) = point, orientation, position
    a, b, c = 2 * (j * z - k * y), 2 * (k * x - i * z), 2 * (i * y - j * x)
    return (left + x + w * a + j * c - k * b, front + y + w * b + k * a - i * c, up + z + w * c + i * b - j * a)


def corners(center: Vec3, size: Vec3, orientation: Quaternion = UPRIGHT) -> list[Vec3]:
    """The eight corners of a turned box."""
    return [placed((x, y, z), center, orientation) for x, y, z in product(*((-side / 2, side / 2) for side in size))]
