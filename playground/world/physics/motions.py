"""The hand's path for each primitive. Every path ends hovering, clear of everything on the table."""

from math import atan2, copysign, cos, isclose, pi, sin
from typing import NamedTuple

from playground.world import geometry, hand
from playground.world.arm import can_reach
from playground.world.furniture import HANDLE_BAR, handle_path
from playground.world.geometry import Vec3, axes
from playground.world.kinds import Kind
from playground.world.physics import settings
from playground.world.physics.clearance import hang_of, hover_height, palm_is_blocked
from playground.world.physics.path import Hand, Path
from playground.world.placement import half_height
from playground.world.primitives import Primitive
from playground.world.scene import Scene
from playground.world.things import Item, Robot

CLOSED = 0.0


class OutOfReachError(Exception):
    """No turn of the hand gets it to the target within the joints' limits."""


class _Grasp(NamedTuple):
    yaw: float
    """Of the hand in the scene."""
    width: float
    symmetric: bool
    """Whether the hand may as well be turned by a quarter."""


def plan(scene: Scene, primitive: Primitive) -> Path:
    """In the frame of the robot's base."""
    robot = scene.robot(primitive.robot)
    match primitive.action:
        case "pick":
            path = _pick(scene, robot, scene.item(primitive.target))
        case "place":
            path = _place(scene, robot, primitive)
        case "press":
            path = _press(scene, robot, primitive.target)
        case "open" | "close":
            path = _slide(scene, robot, primitive.target)
    return _make_way(path, robot) if len(scene.robots) > 1 else path


def resting_hand(scene: Scene, robot: Robot) -> Hand:
    """What keeps an arm as it is: squeezing if it holds an item, and otherwise with the fingers where they are."""
    arm = robot.arm
    squeeze = settings.SQUEEZE if scene.held_by(robot.name) else 0.0
    return Hand.at(arm.target, arm.yaw, max(CLOSED, arm.joints[-1] - squeeze))


def _pick(scene: Scene, robot: Robot, item: Item) -> Path:
    kind, (x, y, z) = scene.kind_of(item), item.position
    half, grasp = half_height(kind, item.orientation), _grasp_of(kind, item)
    hang = hand.grasp_height(kind, 2 * half)
    point = (x, y, z - half + hang)
    turn = _best_turn(scene, robot, point, grasp)
    path = _approach(scene, robot, point, turn, hand.opening_for(grasp.width))
    return _leave(path.grip(CLOSED), max(hover_height(scene, hang, without=item.name), point[2] + settings.HEADROOM))


def _place(scene: Scene, robot: Robot, primitive: Primitive) -> Path:
    """The item goes down with its long side along x, allowing for how it sits between the fingers."""
    held = scene.held_by(robot.name)
    assert held is not None
    kind = scene.kind_of(held)
    half, grasp = half_height(kind, held.orientation), _grasp_of(kind, held)._replace(yaw=0.0)
    x, y, z = scene.free_spot(primitive.target, held.kind, primitive.robot)
    z += half - kind.height / 2
    dx, dy, dz = (a - b for a, b in zip(held.position, robot.from_base(robot.arm.target), strict=True))
    height = z - dz + settings.RELEASE_HEIGHT
    turn = _best_turn(scene, robot, (x, y, height), grasp)
    c, s = cos(turn - robot.arm.yaw), sin(turn - robot.arm.yaw)
    point = (x - (c * dx - s * dy), y - (s * dx + c * dy), height)
    path = _approach(scene, robot, point, turn, resting_hand(scene, robot).opening)
    clear = max(hover_height(scene), round(z + half + hand.FINGERTIP + settings.HEADROOM, 3))
    return _leave(path.grip(hand.opening_for(grasp.width)), clear)


def _press(scene: Scene, robot: Robot, name: str) -> Path:
    cap_top = geometry.BUTTON_BASE[2] + geometry.BUTTON_CAP_HEIGHT
    point = (*scene.button(name).position, cap_top - settings.BUTTON_TRAVEL + hand.FINGERTIP)
    turn = _best_turn(scene, robot, point, _Grasp(0.0, 0.0, symmetric=True))
    return _leave(_approach(scene, robot, point, turn, CLOSED).wait(settings.PRESS_TIME), hover_height(scene))


def _slide(scene: Scene, robot: Robot, name: str) -> Path:
    """Take a drawer by its handle, and draw it in a straight line to its other end."""
    place = scene.place(name)
    start, _, end = reversed(handle_path(place)) if place.open else handle_path(place)
    turn = _best_turn(scene, robot, start, _Grasp(pi / 2, HANDLE_BAR, symmetric=False), end)
    opening = hand.opening_for(HANDLE_BAR)
    path = _approach(scene, robot, start, turn, opening).grip(CLOSED).slide(robot.to_base(end))
    return _leave(path.grip(opening), hover_height(scene))


def _grasp_of(kind: Kind, item: Item) -> _Grasp:
    """Across the narrower of an item's level edges, whichever face it lies on."""
    if kind.shape == "sphere":
        return _Grasp(0.0, kind.width, symmetric=True)
    edges = sorted(zip(axes(item.orientation), kind.size, strict=True), key=lambda edge: abs(edge[0][2]))[:2]
    symmetric = isclose(edges[0][1], edges[1][1])
    ((x, y, _), _), (_, width) = edges if symmetric else sorted(edges, key=lambda edge: -edge[1])
    return _Grasp(atan2(y, x), width, symmetric)


def _best_turn(scene: Scene, robot: Robot, point: Vec3, grasp: _Grasp, *later: Vec3) -> float:
    """The hand's yaw on its base. The best keeps the fingers along y, where the layout leaves them room."""
    above = (point[0], point[1], hover_height(scene, hang_of(scene, robot)))
    points = [robot.to_base(each) for each in (above, point, *later)]
    turns = [grasp.yaw - robot.yaw + quarters * pi / 2 for quarters in range(-6, 7, 1 if grasp.symmetric else 2)]
    turns.sort(key=lambda turn: abs(turn - abs(robot.yaw)))
    possible = [turn for turn in turns if point[2] > 0 and all(can_reach(each, turn) for each in points)]
    if not possible:
        raise OutOfReachError
    along_y = [turn for turn in possible if abs(sin(turn + robot.yaw)) < abs(cos(turn + robot.yaw))]
    clear = (turn for turn in (*along_y, *possible) if not palm_is_blocked(scene, point, turn + robot.yaw))
    return next(clear, possible[0])


def _approach(scene: Scene, robot: Robot, point: Vec3, turn: float, opening: float) -> Path:
    """Up if need be, over to `point`, then down to it."""
    x, y, z = robot.to_base(point)
    path, hover = Path(resting_hand(scene, robot)), hover_height(scene, hang_of(scene, robot))
    if path.end.height < hover - settings.HEADROOM / 4:
        _leave(path, hover)
    return path.travel(Hand.at((x, y, hover), turn, opening)).descend(z)


def _leave(path: Path, height: float) -> Path:
    if not can_reach(path.end._replace(height=height).point, path.end.yaw):
        raise OutOfReachError
    return path.rise(height)


def _make_way(path: Path, robot: Robot) -> Path:
    """Swing one of two arms to the side of its base, out of all that the other can sweep."""
    end = path.end
    if abs(end.bearing) >= pi / 2:
        return path
    aside = end._replace(radius=settings.WAITING_RADIUS, bearing=copysign(pi / 2, end.bearing), yaw=abs(robot.yaw))
    return path.travel(aside)
