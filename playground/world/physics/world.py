"""Carrying out a primitive in physics, and saying whether it did what was meant."""

from collections.abc import Callable
from math import hypot

from playground.world import kinematic
from playground.world.arm import can_reach
from playground.world.errors import SceneError
from playground.world.physics import settings
from playground.world.physics.clearance import with_hands_clear
from playground.world.physics.clients import ClientPool
from playground.world.physics.motions import OutOfReachError, plan
from playground.world.physics.recording import clip_of
from playground.world.physics.simulation import Simulation
from playground.world.primitives import MotionResult, Primitive
from playground.world.rules import with_states_of_its_place
from playground.world.scene import Scene
from playground.world.things import LOOSE

CLIENTS = ClientPool(size=2)
"""A step holds the GIL, so more clients would cost memory and add no speed. The second lets a short motion
pass a long one."""


class PhysicsWorld:
    """Keeps nothing between motions, so any thread or process may use it."""

    def perform(
        self, scene: Scene, primitive: Primitive, checkpoint: Callable[[], object] = lambda: None
    ) -> MotionResult:
        """`checkpoint` is called before each step along the path, and may raise to abandon the motion."""
        if scene.kinematic:
            return kinematic.perform(scene, primitive)
        _check_sound(scene)
        scene = with_hands_clear(scene)
        try:
            path = plan(scene, primitive)
        except OutOfReachError:
            return MotionResult(scene, f"{primitive.target} is out of the arm's reach.")
        with CLIENTS.borrow() as client:
            simulation = Simulation(client, scene, primitive)
            simulation.follow(path, checkpoint)
            simulation.settle()
            after = simulation.scene()
        failure = _failure(primitive, scene, after, simulation)
        if primitive.action == "place" and not failure and (held := scene.held_by(primitive.robot)):
            after = with_states_of_its_place(after, held.name)
        return MotionResult(after, failure, clip_of(simulation.frames, scene, primitive.robot))

    def warm_up(self) -> None:
        """Import PyBullet and load the arm now, so that the first motion is as quick as the rest."""
        with CLIENTS.borrow() as client:
            Simulation(client, Scene())


def _check_sound(scene: Scene) -> None:
    """Refuse poses that only a damaged file could hold."""
    for arm in (robot.arm for robot in scene.robots):
        if not can_reach(arm.target, arm.yaw):
            raise SceneError(f"the arm cannot be at {arm.target}, turned by {arm.yaw}: that is beyond its joints.")
    for things in (scene.items, scene.places, scene.buttons, scene.robots):
        for thing in things:
            if max(map(abs, thing.position)) > settings.ROOM_SIZE:
                raise SceneError(f"{thing.name} is more than {settings.ROOM_SIZE:g} m from the arm.")


def _failure(primitive: Primitive, before: Scene, after: Scene, simulation: Simulation) -> str | None:
    target, robot = primitive.target, primitive.robot

    def whereabouts(location: str) -> str:
        return "lying loose" if location == LOOSE else after.at(location)

    match primitive.action:
        case "pick" if (location := after.item(target).location) != after.gripper(robot):
            instead = f" The gripper holds {held.name} instead." if (held := after.held_by(robot)) else ""
            return f"the grasp missed {target}, which is {whereabouts(location)}.{instead}"
        case "place" if (held := before.held_by(robot)) and (location := after.item(held.name).location) != target:
            return f"{held.name} did not come to rest {whereabouts(target)}: it is {whereabouts(location)}."
        case "press" if target not in simulation.tripped:
            return f"the finger did not push {target} far enough to latch it."
        case "open" | "close":
            wanted = hypot(*before.place(target).travel) if primitive.action == "open" else 0.0
            if (short := abs(simulation.frames[-1].drawers[target] - wanted)) > settings.DRAWER_TOLERANCE:
                return f"{target} stuck {short * 1000:.0f} mm short, and counts as {after.objects[target]}."
    return None


PHYSICS = PhysicsWorld()
