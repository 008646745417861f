"""Carrying out a primitive in physics, and saying whether it did what was meant."""

from playground.world import kinematic
from playground.world.arm import can_reach
from playground.world.errors import SceneError
from playground.world.physics import settings
from playground.world.physics.clients import ClientPool
from playground.world.physics.motions import OutOfReachError, plan
from playground.world.physics.recording import clip_of
from playground.world.physics.simulation import Simulation
from playground.world.primitives import MotionResult, Primitive
from playground.world.scene import Scene
from playground.world.things import GRIPPER, LOOSE, TABLE

CLIENTS = ClientPool(size=2)
"""A step holds the GIL, so more clients would cost memory and add no speed. The second lets a short motion
pass a long one."""


class PhysicsWorld:
    """Keeps nothing between motions, so any thread or process may use it."""

    def perform(self, scene: Scene, primitive: Primitive) -> MotionResult:
        if scene.kinematic:
            return kinematic.perform(scene, primitive)
        _check_sound(scene)
        try:
            path = plan(scene, primitive)
        except OutOfReachError:
            return MotionResult(scene, f"{primitive.target} is out of the arm's reach.")
        with CLIENTS.borrow() as client:
            simulation = Simulation(client, scene)
            simulation.follow(path)
            simulation.settle()
            after = simulation.scene()
        return MotionResult(after, _failure(primitive, scene, after, simulation.tripped), clip_of(simulation.frames))

    def warm_up(self) -> None:
        """Import PyBullet and load the arm now, so that the first motion is as quick as the rest."""
        with CLIENTS.borrow() as client:
            Simulation(client, Scene())


def _check_sound(scene: Scene) -> None:
    """Refuse poses that only a damaged file could hold."""
    if not can_reach(scene.arm.target, scene.arm.yaw):
        raise SceneError(
            f"the arm cannot be at {scene.arm.target}, turned by {scene.arm.yaw}: that is beyond its joints."
        )
    for things in (scene.cubes, scene.trays, scene.buttons):
        for thing in things:
            if max(map(abs, thing.position)) > settings.ROOM_SIZE:
                raise SceneError(f"{thing.name} is more than {settings.ROOM_SIZE:g} m from the arm.")


def _failure(primitive: Primitive, before: Scene, after: Scene, tripped: set[str]) -> str | None:
    target = primitive.target
    match primitive.action:
        case "pick" if (location := after.cube(target).location) != GRIPPER:
            instead = f" The gripper holds {after.held.name} instead." if after.held else ""
            return f"the grasp missed {target}, which is {_whereabouts(location)}.{instead}"
        case "place" if before.held and (location := after.cube(before.held.name).location) != target:
            return f"{before.held.name} did not come to rest {_whereabouts(target)}: it is {_whereabouts(location)}."
        case "press" if target not in tripped:
            return f"the finger did not push {target} far enough to latch it."
    return None


def _whereabouts(location: str) -> str:
    return {TABLE: "on the table", GRIPPER: "in the gripper", LOOSE: "lying loose"}.get(location, f"in {location}")


PHYSICS = PhysicsWorld()
