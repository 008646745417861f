"""The world in which every motion does what was intended, at once. Searches run in it."""

from playground.world import geometry
from playground.world.primitives import MotionResult, Primitive
from playground.world.scene import GRIPPER, Scene


class IdealWorld:
    def perform(self, scene: Scene, primitive: Primitive) -> MotionResult:
        match primitive.action:
            case "pick":
                cube = scene.cube(primitive.target)
                lifted = (*cube.position[:2], geometry.HOVER_HEIGHT)
                return MotionResult(scene.with_cube(cube.but(location=GRIPPER, position=lifted)))
            case "place":
                assert scene.held is not None
                return MotionResult(scene.move_cube(scene.held.name, primitive.target))
            case "press":
                return MotionResult(scene.set_button(primitive.target, pressed=True))


IDEAL = IdealWorld()
