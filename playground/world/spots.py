"""Where an item comes to rest in a scene, and which tall stacks keep the arm from a spot."""

from collections.abc import Iterator
from math import dist, hypot
from typing import TYPE_CHECKING

from playground.world import hand
from playground.world.errors import SceneError, plural
from playground.world.geometry import DRAWER_HEADROOM, MAX_STACK, Vec2, Vec3
from playground.world.kinds import Kind
from playground.world.things import LOOSE, Item, Place, Robot

if TYPE_CHECKING:
    from playground.world.scene import Scene

TALL = hand.LOWEST_GRASP + hand.WRIST_HEIGHT
"""The wrist passes over anything lower."""


def spot_on_item(scene: "Scene", below: Item, kind: Kind) -> Vec3:
    if above := scene.item_on(below.name):
        raise SceneError(f"{above.name} is already on {below.name}.")
    height, location = kind.height, below.name
    while scene.location_of(location):
        height, location = height + scene.kind_of(scene.item(location)).height, scene.item(location).location
    if location not in scene.locations:
        raise SceneError(f"nothing can be put on {below.name} while it is {scene.at(location)}.")
    _require_headroom(scene, scene.place(location), height, "the stack would be")
    x, y, z = below.position
    return (x, y, z + (scene.kind_of(below).height + kind.height) / 2)


def spot_in_place(scene: "Scene", place: Place, kind: Kind, robot: str | None) -> Vec3:
    """At the first free cell. One behind a tall stack is taken only if there is no other."""
    _require_headroom(scene, place, kind.height, "it is")
    standing = sum(item.location == place.name for item in scene.items)
    robots, last_resort = (scene.robot(robot),) if robot else scene.robots, None
    floor, tall = place.elevation + place.floor, tall_items(scene)
    for cell in _free_cells(scene, place) if standing < place.room else ():
        if robot is None or robots[0].may_work_at(cell):
            spot, grasp = (*cell, floor + kind.height / 2), (*cell, floor + hand.grasp_height(kind))
            if not (tall and any(each.may_work_at(cell) and in_the_way(scene, each, grasp, tall) for each in robots)):
                return spot
            last_resort = last_resort or spot
    if last_resort:
        return last_resort
    if robot and standing < place.room and any(_free_cells(scene, place)):
        raise SceneError(f"{place.name} is full on the side of {robot}.")
    noun = scene.noun if standing == 1 else plural(scene.noun)
    raise SceneError(f"{place.name} is full: it holds {standing} {noun}.")


def grasp_point(kind: Kind, center: Vec3) -> Vec3:
    """Where the hand holds an upright item."""
    x, y, z = center
    return (x, y, z - kind.height / 2 + hand.grasp_height(kind))


def tall_items(scene: "Scene") -> list[Item]:
    """The items that stand high enough to be in the wrist's way. A kinematic arm collides with nothing."""
    high = [item for item in scene.items if item.position[2] > TALL / 2]
    if not high or scene.kinematic:
        return []
    grippers = scene.grippers
    return [item for item in high if item.location not in grippers and _top(scene, item) > TALL]


def in_the_way(scene: "Scene", robot: Robot, point: Vec3, tall: list[Item] | None = None) -> Item | None:
    """The highest item that the wrist would strike with the grasp point at `point`. `tall` saves finding them again."""
    blocking = [
        item
        for item in (tall or tall_items(scene))
        if strikes(robot, point, (*item.position[:2], _top(scene, item)), radius_of(scene.kind_of(item)))
    ]
    return max(blocking, key=lambda item: item.position[2], default=None)


def blocked_items(scene: "Scene") -> tuple[tuple[str, str], ...]:
    """Each robot with each uncovered item that a tall stack keeps it from."""
    if not (tall := tall_items(scene)):
        return ()
    supports, grippers = {item.location for item in scene.items}, scene.grippers
    return tuple(
        (robot.name, item.name)
        for robot in scene.robots
        for item in scene.items
        if item.location not in grippers
        and item.name not in supports
        and in_the_way(scene, robot, grasp_point(scene.kind_of(item), item.position), tall)
    )


def strikes(robot: Robot, point: Vec3, top: Vec3, radius: float) -> bool:
    """Whether the wrist, with the grasp point at `point`, meets a column of this radius that ends at `top`."""
    excess = top[2] - point[2] - hand.WRIST_HEIGHT
    if excess <= 0:
        return False
    x, y = point[0] - robot.position[0], point[1] - robot.position[1]
    dx, dy, reach = top[0] - point[0], top[1] - point[1], hypot(x, y) or 1.0
    outward, left = (dx * x + dy * y) / reach, (dy * x - dx * y) / reach
    return any(  # The forearm leans back towards the base, by at most as much as it rises.
        hypot(max(back - excess - outward, 0, outward - front), max(right - left, 0, left - side)) < radius
        for (back, front), (right, side) in hand.WRIST_OUTLINE
    )


def radius_of(kind: Kind) -> float:
    """Of the circle around an item, seen from above."""
    return hypot(kind.length, kind.width) / 2 if kind.shape == "box" else kind.width / 2


def _top(scene: "Scene", item: Item) -> float:
    return item.position[2] + scene.kind_of(item).height / 2


def _require_headroom(scene: "Scene", place: Place, height: float, subject: str) -> None:
    """Refuse what the arm could not clear, or what a drawer could not close over."""
    most = place.size[2] - DRAWER_HEADROOM if place.kind == "drawer" else MAX_STACK
    if height > most + 1e-6 and not scene.kinematic:
        limit = f"at most {most:.3g} m fits {scene.at(place.name)}"
        raise SceneError(f"{subject} {height:.3g} m tall, and {limit}. Put it somewhere else.")


def _free_cells(scene: "Scene", place: Place) -> Iterator[Vec2]:
    taken = [item.position[:2] for item in scene.items if item.location in (place.name, LOOSE)]
    taken += [button.position for button in scene.buttons]
    x, y = place.center
    cells = ((x + dx, y + dy) for dx, dy in place.cells)
    return (cell for cell in cells if all(dist(cell, other) > place.clearance for other in taken))
