"""The rules of motion: which motions are possible, and what each does.

This is the only model of that. The ideal world, the solver, its proofs and the faults all go by it.
"""

from collections.abc import Container, Iterator

from playground.world import geometry, kinematic
from playground.world.errors import SceneError
from playground.world.furniture import handle_path
from playground.world.geometry import Vec2, Vec3
from playground.world.primitives import Primitive
from playground.world.scene import Scene
from playground.world.spots import grasp_point, in_the_way
from playground.world.things import Item


def check_possible(scene: Scene, primitive: Primitive) -> None:
    """Raise a SceneError that names the cause if the motion cannot start."""
    target, robot = primitive.target, primitive.robot
    held = scene.held_by(robot)
    match primitive.action:
        case "pick":
            item = scene.item(target)
            if held:
                raise SceneError(f"the gripper already holds {held.name}. Put it down first.")
            if item.location in scene.grippers:
                raise SceneError(f"{target} is {scene.at(item.location)}. That robot must put it down first.")
            _require_access(scene, robot, target, item.position)
            scene.require_uncovered(target)
            _require_clear_way(scene, robot, target, grasp_point(scene.kind_of(item), item.position))
        case "place":
            position = _position_of_support(scene, target)
            if not held:
                raise SceneError(f"the gripper is empty. Take {_a(scene.noun)} first.")
            _require_access(scene, robot, target, position)
            spot = scene.free_spot(target, held.kind, robot)
            _require_clear_way(scene, robot, target, grasp_point(scene.kind_of(held), spot))
        case "press":
            position = scene.button(target).position
            _require_empty_gripper(held, "press")
            _require_side(scene, robot, target, position)
            _require_clear_way(scene, robot, target, (*position, geometry.BUTTON_BASE[2]))
        case "open" | "close":
            place = scene.place(target)
            if place.open is None:
                raise SceneError(f"{target} does not open or close.")
            if place.open == (primitive.action == "open"):
                raise SceneError(f"{target} is already {scene.objects[target]}.")
            _require_empty_gripper(held, f"{primitive.action} {target}")
            _require_side(scene, robot, target, place.position)
            for point in handle_path(place):
                _require_clear_way(scene, robot, target, point)
        case "follow" if not scene.kinematic:
            raise SceneError("only the arm of a kinematic scene follows waypoints.")


def intended_scene(scene: Scene, primitive: Primitive) -> Scene:
    """The scene after a possible motion that does just what it is meant to."""
    target, robot = primitive.target, primitive.robot
    match primitive.action:
        case "pick":
            item = scene.item(target)
            lifted = (*item.position[:2], max(geometry.HOVER_HEIGHT, item.position[2]))
            return scene.with_item(item.but(location=scene.gripper(robot), position=lifted))
        case "place":
            held = scene.held_by(robot)
            assert held is not None
            return with_states_of_its_place(scene.move_item(held.name, target, robot), held.name)
        case "press":
            return scene.set_button(target, pressed=True)
        case "open" | "close":
            return scene.set_open(target, open=primitive.action == "open")
        case "follow":
            return kinematic.end_of(scene, primitive)


def with_states_of_its_place(scene: Scene, name: str) -> Scene:
    """Give an item that a robot has just put down those of its place's `sets` that it has as states."""
    where, states = scene.place_of(name), scene.item(name).states
    sets = next((place.sets for place in scene.places if place.name == where), {})
    given = {state: value for state, value in sets.items() if state in states}
    return scene.set_states(name, given) if given else scene


def carried(scene: Scene, name: str, target: str) -> Scene:
    """The scene after the robots have brought an item to `target`, opening drawers and handing it over as need be.

    Raises a SceneError if something else must be moved first.
    """
    for where in (scene.place_of(name), scene.place_of(target) or target):
        if any(place.name == where and place.open is False for place in scene.places):
            scene = scene.set_open(str(where), open=True)
    return with_states_of_its_place(scene.move_item(name, target), name)


def possible_motions(scene: Scene, ignoring: Container[str] = ()) -> Iterator[Primitive]:
    """Every motion that can start in `scene`, but those that aim at the items in `ignoring`."""
    for robot in scene.robots:
        for primitive in _candidates(scene, robot.name if len(scene.robots) > 1 else None, ignoring):
            try:
                check_possible(scene, primitive)
            except SceneError:
                continue
            yield primitive


def _candidates(scene: Scene, robot: str | None, ignoring: Container[str]) -> Iterator[Primitive]:
    items = [item for item in scene.items if item.name not in ignoring]
    if scene.held_by(robot):
        supports = [*scene.locations, *(item.name for item in items if scene.kind_of(item).stackable)]
        yield from (Primitive(action="place", target=name, robot=robot) for name in supports)
        return
    yield from (Primitive(action="pick", target=item.name, robot=robot) for item in items)
    yield from (Primitive(action="press", target=button.name, robot=robot) for button in scene.buttons)
    for place in scene.places:
        if place.open is not None:
            yield Primitive(action="close" if place.open else "open", target=place.name, robot=robot)


def _position_of_support(scene: Scene, target: str) -> Vec2 | Vec3:
    """Where a place is, or an item that things can be put on."""
    if scene.location_of(target) is None or not any(kind.stackable for kind in scene.kinds.values()):
        return scene.place(target).center
    item = scene.item(target)
    if not scene.kind_of(item).stackable:
        raise SceneError(f"nothing can rest on {target}: {_a(item.kind)} is not stackable.")
    if scene.place_of(target) not in scene.locations:
        raise SceneError(f"nothing can be put on {target} while it is {scene.at(scene.place_of(target) or '')}.")
    return item.position


def _require_access(scene: Scene, robot: str | None, target: str, position: Vec2 | Vec3) -> None:
    """Refuse an item or a place that is shut away, or on another robot's side."""
    where = scene.place_of(target) or target
    if any(place.name == where and place.open is False for place in scene.places):
        inside = "" if where == target else f"{target} is in {where}, and "
        raise SceneError(f"{inside}{where} is closed. Open it first.")
    _require_side(scene, robot, target, position)


def _require_side(scene: Scene, robot: str | None, target: str, position: Vec2 | Vec3) -> None:
    if not scene.robot(robot).may_work_at(position):
        others = " or ".join(other.name for other in scene.robots if other.may_work_at(position))
        mend = f" Use {others}." if others else ""
        raise SceneError(f"{target} is not on the side of {scene.robot(robot).name}.{mend}")


def _require_clear_way(scene: Scene, robot: str | None, target: str, point: Vec3) -> None:
    if top := in_the_way(scene, scene.robot(robot), point):
        raise SceneError(f"the arm cannot reach past the tall stack with {top.name} to {target}. Lower it first.")


def _require_empty_gripper(held: Item | None, action: str) -> None:
    if held:
        raise SceneError(f"the gripper holds {held.name}, and cannot {action} with it. Put it down first.")


def _a(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"
