"""Where a cube counts as being. This is the only rule that turns a pose into a location."""

from collections.abc import Iterable

from playground.world import geometry
from playground.world.cubes import Tray
from playground.world.geometry import Quaternion, Vec3, axes
from playground.world.things import GRIPPER, LOOSE, TABLE

REST_SPEED = 0.01
"""In metres a second. A cube whose fastest point is slower than this is at rest."""
SURFACE_TOLERANCE = 0.002
"""In metres. A cube whose lowest point is this close to a surface stands on it."""


def locate(position: Vec3, orientation: Quaternion, *, speed: float, held: bool, trays: Iterable[Tray]) -> str:
    """A cube's location. It is in a tray only when released, at rest, on the tray's floor and inside its walls."""
    if held:
        return GRIPPER
    if speed >= REST_SPEED:
        return LOOSE
    x, y, z = position
    lowest = z - geometry.CUBE_SIZE / 2 * sum(abs(axis[2]) for axis in axes(orientation))
    width, depth = geometry.TRAY_INNER
    for tray in trays:
        if abs(x - tray.position[0]) < width / 2 and abs(y - tray.position[1]) < depth / 2:
            return tray.name if abs(lowest - geometry.TRAY_FLOOR) <= SURFACE_TOLERANCE else LOOSE
    over_table = geometry.TABLE_X[0] <= x <= geometry.TABLE_X[1] and geometry.TABLE_Y[0] <= y <= geometry.TABLE_Y[1]
    return TABLE if over_table and abs(lowest) <= SURFACE_TOLERANCE else LOOSE
