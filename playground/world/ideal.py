"""The world in which every motion does what was intended, at once. Searches run in it."""

from playground.world.primitives import MotionResult, Primitive
from playground.world.rules import intended_scene
from playground.world.scene import Scene


class IdealWorld:
    def perform(self, scene: Scene, primitive: Primitive) -> MotionResult:
        return MotionResult(intended_scene(scene, primitive))


IDEAL = IdealWorld()
