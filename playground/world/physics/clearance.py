"""How high the hand must be, and how it must be turned, to clear what stands on the table."""

from math import cos, dist, sin

from playground.world import geometry, hand
from playground.world.arm import joint_angles
from playground.world.furniture import height_of
from playground.world.geometry import Vec3
from playground.world.physics import settings
from playground.world.placement import half_height, top_of
from playground.world.scene import Scene
from playground.world.things import Item, Robot


def hover_height(scene: Scene, hang: float = hand.FINGERTIP, *, without: str = "") -> float:
    """The height at which a hand, and what hangs `hang` below it, passes over everything but the item `without`."""
    tops = [place.elevation + height_of(place) for place in scene.places]
    tops += [top_of(scene, item) for item in _standing(scene) if item.name != without]
    return max(geometry.HOVER_HEIGHT, round(max(tops, default=0.0) + hang + settings.HEADROOM, 3))


def hang_of(scene: Scene, robot: Robot) -> float:
    """How far the fingers, or the item between them, reach below the grasp point."""
    held = scene.held_by(robot.name)
    if not held:
        return hand.FINGERTIP
    underside = held.position[2] - half_height(scene.kind_of(held), held.orientation)
    return min(max(hand.FINGERTIP, robot.from_base(robot.arm.target)[2] - underside), hand.LONGEST_HANG)


def palm_is_blocked(scene: Scene, point: Vec3, yaw: float) -> bool:
    """Whether the palm would come down on an item beside `point`, with the hand turned by `yaw` in the scene."""
    for item in _standing(scene):
        if top_of(scene, item) > point[2] + hand.PALM_HEIGHT:
            dx, dy, radius = item.position[0] - point[0], item.position[1] - point[1], scene.kind_of(item).width / 2
            across, along = abs(dx * cos(yaw) + dy * sin(yaw)), abs(dy * cos(yaw) - dx * sin(yaw))
            if across < hand.PALM_REACH[0] + radius and along < hand.PALM_REACH[1] + radius:
                return True
    return False


def with_hands_clear(scene: Scene) -> Scene:
    """The scene with each hand raised out of whatever a person has built where it waits."""
    for robot in scene.robots:
        point, hang = robot.from_base(robot.arm.target), hang_of(scene, robot)
        near = (item for item in _standing(scene) if dist(item.position[:2], point[:2]) < 2 * hand.PALM_REACH[1])
        if any(top_of(scene, item) > point[2] - hang for item in near):
            scene = _raised(scene, robot, hover_height(scene, hang) - point[2])
    return scene


def _raised(scene: Scene, robot: Robot, lift: float) -> Scene:
    def up(point: Vec3) -> Vec3:
        return (point[0], point[1], point[2] + lift)

    if held := scene.held_by(robot.name):
        scene = scene.with_item(held.but(position=up(held.position)))
    arm = robot.arm
    joints = (*joint_angles(up(arm.target), arm.yaw), *arm.joints[-2:])
    return scene.with_robot(robot.but(arm=arm.but(target=up(arm.target), joints=joints)))


def _standing(scene: Scene) -> list[Item]:
    grippers = scene.grippers
    return [item for item in scene.items if item.location not in grippers]
