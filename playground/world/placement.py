"""Where an item counts as being. This is the only rule that turns a pose into a location."""

from math import hypot, sqrt

from playground.world.geometry import Quaternion, axes
from playground.world.kinds import Kind
from playground.world.scene import Scene
from playground.world.things import LOOSE, Item, Place

REST_SPEED = 0.01
"""In metres a second. An item whose fastest point is slower than this is at rest."""
SURFACE_TOLERANCE = 0.002
"""In metres. An item whose lowest point is this close to a surface stands on it."""


def locate(scene: Scene, item: Item, *, speed: float = 0.0, held_by: str | None = None) -> str:
    """An item's location, from the scene's poses.

    It is at a place or on a stackable item only when it is released and at rest, with its centre over that
    surface and its lowest point on it.
    """
    if held_by:
        return scene.gripper(held_by)
    if speed >= REST_SPEED:
        return LOOSE
    lowest = item.position[2] - half_height(scene.kind_of(item), item.orientation)
    for other in scene.items:
        carries = other.name != item.name and scene.kind_of(other).stackable and _is_over_item(scene, item, other)
        if carries and abs(lowest - top_of(scene, other)) <= SURFACE_TOLERANCE:
            return other.name
    for place in reversed(scene.places):  # The table is first, and under the rest.
        if _is_over_place(item, place) and abs(lowest - place.elevation - place.floor) <= SURFACE_TOLERANCE:
            return place.name
    return LOOSE


def half_height(kind: Kind, orientation: Quaternion) -> float:
    """From an item's centre to its lowest point, however it is turned."""
    rises = [abs(axis[2]) for axis in axes(orientation)]
    match kind.shape:
        case "box":
            return sum(edge * rise for edge, rise in zip(kind.size, rises, strict=True)) / 2
        case "cylinder":
            return (kind.height * rises[2] + kind.width * sqrt(rises[0] ** 2 + rises[1] ** 2)) / 2
        case "sphere":
            return kind.height / 2


def top_of(scene: Scene, item: Item) -> float:
    return item.position[2] + half_height(scene.kind_of(item), item.orientation)


def _is_over_item(scene: Scene, item: Item, other: Item) -> bool:
    kind = scene.kind_of(other)
    dx, dy = item.position[0] - other.position[0], item.position[1] - other.position[1]
    if hypot(dx, dy) > kind.length:
        return False
    x, y, z = (abs(dx * axis[0] + dy * axis[1]) for axis in axes(other.orientation))
    within = (
        hypot(x, y) <= kind.width / 2 if kind.shape == "cylinder" else x <= kind.size[0] / 2 and y <= kind.size[1] / 2
    )
    return within and z <= kind.height / 2


def _is_over_place(item: Item, place: Place) -> bool:
    return all(abs(item.position[axis] - place.center[axis]) <= place.size[axis] / 2 for axis in (0, 1))
