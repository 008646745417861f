"""The world that people watch: PyBullet, with a friction grasp, drawers drawn by their handles, and buttons.

PyBullet itself is imported at the first motion, or by `PHYSICS.warm_up()`.
"""

from playground.world.physics.world import PHYSICS, PhysicsWorld

__all__ = ["PHYSICS", "PhysicsWorld"]
