"""Motion with no forces: the hand follows waypoints, its load follows it, and what is let go rests on what is below.

It needs only a scene's data. A search and a person get the same end scene, and the person gets a clip too.
"""

from collections.abc import Iterable, Iterator
from math import atan2, ceil, cos, dist, hypot, pi, remainder, sin

from playground.world import geometry
from playground.world.arm import Arm, joint_angles, nearest_in_reach
from playground.world.geometry import Vec3
from playground.world.primitives import Clip, MotionResult, Primitive, Waypoint
from playground.world.scene import Scene
from playground.world.things import LOOSE, Item, Place, Robot

FINGERS_OPEN = 0.04
"""Each finger's opening. Lengths are in metres."""
MAX_STRETCH = 0.25
"""How far beyond the reach of a hand that points down a waypoint may lie, as a tilted hand gets there."""
GRASP_MARGIN = 0.01
"""How far outside an item the grasp point may be, and still hold it."""
SINKING = 0.03
"""How far below a surface an item's centre may be let go, and still come to rest on it."""
MAX_ROLL = 0.08
"""How far an item that is dropped into a container rolls, to get off another."""
BUTTON_TOP = geometry.BUTTON_BASE[2] + geometry.BUTTON_CAP_HEIGHT

FPS = 30
SPEED, TURN_SPEED = 0.9, 2.5
"""Of the hand in a clip, in metres and in radians a second."""
FINGER_FRAMES = 6

_AROUND = ((0, 0), (1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))


def end_of(scene: Scene, primitive: Primitive) -> Scene:
    """The scene after a `follow`. The hand stops at the first waypoint that is out of its reach, as a planner would."""
    for _, after in _steps(scene, primitive, every=False):
        scene = after
    return scene


def perform(scene: Scene, primitive: Primitive) -> MotionResult:
    """`end_of`, with a clip."""
    frames, name = [scene], primitive.robot
    for waypoint, after in _steps(scene, primitive, every=True):
        before = frames[-1]
        frames += _gripping(before, after, name) if isinstance(waypoint, str) else _travelling(before, after, name)
        frames.append(after)
    return MotionResult(frames[-1], clip=_clip(frames, name))


def _steps(scene: Scene, primitive: Primitive, *, every: bool) -> Iterator[tuple[Waypoint, Scene]]:
    """The scene after each waypoint. Without `every`, those that only lead to another are passed over."""
    robot, waypoints = scene.robot(primitive.robot), []
    for waypoint in primitive.waypoints:
        if not isinstance(waypoint, str):
            point = robot.to_base(waypoint[:3])
            if dist(point, nearest_in_reach(point)) > MAX_STRETCH:
                break
        waypoints.append(waypoint)
    for waypoint, following in zip(waypoints, [*waypoints[1:], "end"], strict=False):
        if waypoint == "open":
            scene = _open(scene, robot.name)
        elif isinstance(waypoint, str):
            scene = _close(scene, robot.name)
        elif every or scene.buttons or isinstance(following, str):
            scene = _press(
                _reach(scene, robot.name, robot.to_base(waypoint[:3]), waypoint[3] - robot.yaw), waypoint[:3]
            )
        yield waypoint, scene


def arm_at(point: Vec3, yaw: float, fingers: float) -> Arm:
    """An arm whose hand is at `point`. The fingers are alike, so the wrist turns by at most a right angle."""
    facing = atan2(point[1], point[0])
    yaw = facing + remainder(yaw - facing, pi)
    joints = (*joint_angles(nearest_in_reach(point), yaw), fingers, fingers)
    return _ARM.but(target=point, yaw=yaw, joints=joints)


_ARM = Arm()


def hand_of(robot: Robot) -> Vec3:
    return robot.from_base(robot.arm.target)


def _reach(scene: Scene, name: str | None, point: Vec3, yaw: float) -> Scene:
    robot = scene.robot(name)
    moved = robot.but(arm=arm_at(_rounded(point), yaw, robot.arm.joints[-1]))
    if held := scene.held_by(name):
        shifts = zip(held.position, hand_of(robot), hand_of(moved), strict=True)
        scene = scene.with_item(held.but(position=_rounded(own + new - old for own, old, new in shifts)))
    return scene.with_robot(moved)


def _rounded(point: Iterable[float]) -> Vec3:
    """To a micrometre, so that the way to a point leaves no trace."""
    x, y, z = point
    return (round(x, 6), round(y, 6), round(z, 6))


def _press(scene: Scene, point: Vec3) -> Scene:
    for button in scene.buttons:
        if point[2] < BUTTON_TOP and dist(point[:2], button.position) < geometry.BUTTON_CAP_RADIUS:
            return scene.set_button(button.name, pressed=True)
    return scene


def _with_fingers(scene: Scene, name: str | None, opening: float) -> Scene:
    robot = scene.robot(name)
    return scene.with_robot(robot.but(arm=robot.arm.but(joints=(*robot.arm.joints[:7], opening, opening))))


def _open(scene: Scene, name: str) -> Scene:
    held, scene = scene.held_by(name), _with_fingers(scene, name, FINGERS_OPEN)
    return _dropped(scene, held, rolling=True) if held else scene


def _close(scene: Scene, name: str) -> Scene:
    hand = hand_of(scene.robot(name))
    nearest = scene.held_by(name) or min(scene.items, key=lambda item: dist(item.position, hand), default=None)
    if nearest is None or not _within_grasp(scene, nearest, hand):
        return _with_fingers(scene, name, 0.0)
    scene = _with_fingers(scene, name, min(FINGERS_OPEN, scene.kind_of(nearest).size[1] / 2))
    scene = scene.with_item(nearest.but(location=scene.gripper(name)))
    return settled(scene, [above.name]) if (above := scene.item_on(nearest.name)) else scene


def _within_grasp(scene: Scene, item: Item, hand: Vec3) -> bool:
    spans = zip(item.position, hand, scene.kind_of(item).size, strict=True)
    return all(abs(centre - point) <= edge / 2 + GRASP_MARGIN for centre, point, edge in spans)


def settled(scene: Scene, names: Iterable[str] | None = None) -> Scene:
    """The scene once some items, and what rests on them, have come to rest. By default, all that no hand holds."""
    hands = dict(zip(scene.grippers, map(hand_of, scene.robots), strict=True))
    if names is None:
        held = [item for item in scene.items if item.location in hands]
        names = {item.name for item in scene.items} - {
            i.name for i in held if _within_grasp(scene, i, hands[i.location])
        }
    falling = set(names)
    while above := {item.name for item in scene.items if item.location in falling} - falling:
        falling |= above
    for item in sorted((item for item in scene.items if item.name in falling), key=lambda item: item.position[2]):
        scene = _dropped(scene, item, in_the_air=falling)
        falling.remove(item.name)
    return scene


def _dropped(scene: Scene, item: Item, *, rolling: bool = False, in_the_air: Iterable[str] = ()) -> Scene:
    """It lands in the smallest place below it, on the highest floor there, or on another item."""
    (x, y, z), size = item.position, scene.kind_of(item).size
    below = [place for place in scene.places if covers(place, x, y) and place.elevation + place.floor <= z + SINKING]
    place = min(below, key=lambda place: place.size[0] * place.size[1], default=None)
    location, height = place.name if place else LOOSE, max((p.elevation + p.floor for p in below), default=0.0)
    apart = {item.name, *in_the_air}
    others = [other for other in scene.items if other.name not in apart and other.location not in scene.grippers]

    def top_at(x: float, y: float) -> Item | None:
        under = [other for other in others if _overhangs(x, y, other.position, scene.kind_of(other).size)]
        return max(under, key=lambda other: other.position[2], default=None)

    if rolling and place and place.preposition == "in":
        step = max(size[:2]) + 0.004
        spots = [(x + dx * step, y + dy * step) for dx, dy in _AROUND if hypot(dx, dy) * step <= MAX_ROLL]
        x, y = next((spot for spot in spots if covers(place, *spot) and not top_at(*spot)), (x, y))
    if support := top_at(x, y):
        location, height = support.name, support.position[2] + scene.kind_of(support).height / 2
    landed = item.but(location=location, position=_rounded((x, y, height + size[2] / 2)))
    return scene if landed == item else scene.with_item(landed)


def _overhangs(x: float, y: float, centre: Vec3, size: Vec3) -> bool:
    return abs(x - centre[0]) < size[0] / 2 and abs(y - centre[1]) < size[1] / 2


def covers(place: Place, x: float, y: float) -> bool:
    """Whether a point lies over a place's floor."""
    (left, front), (qx, qy, qz, qw) = place.position, place.orientation
    c, s, dx, dy = 1 - 2 * (qy * qy + qz * qz), 2 * (qx * qy + qz * qw), x - left, y - front
    return abs(c * dx + s * dy) < place.size[0] / 2 and abs(c * dy - s * dx) < place.size[1] / 2


# Clips


def _eased(count: int) -> list[float]:
    """The shares of the way at the frames between two waypoints."""
    return [(1 - cos(pi * frame / count)) / 2 for frame in range(1, count)]


def _travelling(before: Scene, after: Scene, name: str | None) -> Iterator[Scene]:
    """The hand swings about the base, and so never passes through the arm."""
    start, end = before.robot(name).arm, after.robot(name).arm
    ends = [(hypot(*arm.target[:2]), arm.joints[0], arm.target[2], arm.yaw) for arm in (start, end)]
    seconds = max(dist(start.target, end.target) / SPEED, abs(end.joints[0] - start.joints[0]) / TURN_SPEED)
    for share in _eased(ceil(FPS * seconds) + (4 if seconds > 1e-3 else 0)):
        radius, angle, height, yaw = (old + share * (new - old) for old, new in zip(*ends, strict=True))
        yield _reach(before, name, (radius * cos(angle), radius * sin(angle), height), yaw)


def _gripping(before: Scene, after: Scene, name: str | None) -> Iterator[Scene]:
    """The fingers move, and what they let go falls."""
    start, end = before.robot(name).arm.joints[-1], after.robot(name).arm.joints[-1]
    for share in _eased(FINGER_FRAMES if before != after else 0):
        items = [
            old.but(position=tuple(a + share * (b - a) for a, b in zip(old.position, new.position, strict=True)))
            for old, new in zip(before.items, after.items, strict=True)
        ]
        yield _with_fingers(before.but(items=tuple(items)), name, start + share * (end - start))


def _clip(frames: list[Scene], name: str | None) -> Clip:
    def numbers(values: Iterable[float]) -> list[float]:
        return [round(value, 4) for value in values]

    paths = zip(*(frame.items for frame in frames), strict=True)
    caps = zip(*(frame.buttons for frame in frames), strict=True)
    return Clip(
        fps=FPS,
        robot=name,
        joints=[numbers(frame.robot(name).arm.joints) for frame in frames],
        items={
            path[0].name: [numbers((*item.position, *item.orientation)) for item in path]
            for path in paths
            if any(item.position != path[0].position for item in path)
        },
        buttons={
            cap[0].name: [geometry.BUTTON_LATCHED_DEPTH if button.pressed else 0.0 for button in cap]
            for cap in caps
            if cap[0] != cap[-1]
        },
    )
