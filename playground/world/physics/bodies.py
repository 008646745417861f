"""Building the table, cubes, trays and buttons in PyBullet."""

from playground.world import geometry
from playground.world.cubes import Cube, Tray
from playground.world.geometry import Vec3
from playground.world.physics import settings
from playground.world.physics.clients import Client
from playground.world.things import Button

CAP = 0
"""A button's only joint."""

_BASE = -1
_UPRIGHT = (0.0, 0.0, 0.0, 1.0)


def start_afresh(client: Client) -> None:
    """Leave only the table and the floor. Anything short of a reset keeps solver state, which changes results."""
    client.resetSimulation()
    client.setGravity(0, 0, -settings.GRAVITY)
    client.setPhysicsEngineParameter(
        fixedTimeStep=1 / settings.STEP_RATE,
        numSolverIterations=settings.SOLVER_ITERATIONS,
        deterministicOverlappingPairs=1,
    )
    (near, far), (right, left), slab = geometry.TABLE_X, geometry.TABLE_Y, 0.1
    _add_block(client, (far - near, left - right, slab), ((near + far) / 2, (right + left) / 2, -slab / 2))
    _add_block(client, (settings.ROOM_SIZE, settings.ROOM_SIZE, slab), (0.0, 0.0, -settings.TABLE_HEIGHT - slab / 2))


def add_cube(client: Client, cube: Cube) -> int:
    return _add_block(client, (geometry.CUBE_SIZE,) * 3, cube.position, cube.orientation, mass=settings.CUBE_MASS)


def add_tray(client: Client, tray: Tray) -> None:
    (x, y), (width, depth) = tray.position, geometry.TRAY_INNER
    wall, height = geometry.TRAY_WALL_THICKNESS, geometry.TRAY_WALL_HEIGHT
    # The floor reaches down into the table: a falling cube can sink through a thin one.
    _add_block(client, (width, depth, 2 * height), (x, y, geometry.TRAY_FLOOR - height))
    for side in (-1, 1):
        _add_block(client, (wall, depth + 2 * wall, height), (x + side * (width + wall) / 2, y, height / 2))
        _add_block(client, (width, wall, height), (x, y + side * (depth + wall) / 2, height / 2))


def add_button(client: Client, button: Button) -> int:
    """A fixed base, and a cap that slides down into it. The joint's value is the cap's depth."""
    base_height = geometry.BUTTON_BASE[2]
    cap = client.createCollisionShape(
        client.GEOM_CYLINDER, radius=geometry.BUTTON_CAP_RADIUS, height=geometry.BUTTON_CAP_HEIGHT
    )
    body: int = client.createMultiBody(
        baseCollisionShapeIndex=_box(client, geometry.BUTTON_BASE),
        basePosition=(*button.position, base_height / 2),
        linkMasses=[settings.BUTTON_CAP_MASS],
        linkCollisionShapeIndices=[cap],
        linkVisualShapeIndices=[-1],
        linkPositions=[(0, 0, (base_height + geometry.BUTTON_CAP_HEIGHT) / 2)],
        linkOrientations=[_UPRIGHT],
        linkInertialFramePositions=[(0, 0, 0)],
        linkInertialFrameOrientations=[_UPRIGHT],
        linkParentIndices=[0],
        linkJointTypes=[client.JOINT_PRISMATIC],
        linkJointAxis=[(0, 0, -1)],
    )
    depth = geometry.BUTTON_LATCHED_DEPTH if button.pressed else 0.0
    client.resetJointState(body, CAP, depth)
    spring_cap(client, body, depth)
    return body


def spring_cap(client: Client, button: int, depth: float) -> None:
    """Make a button's cap return to `depth`. A weak motor stands in for the spring."""
    client.setJointMotorControl2(button, CAP, client.POSITION_CONTROL, depth, force=settings.BUTTON_SPRING_FORCE)


def _box(client: Client, size: Vec3) -> int:
    shape: int = client.createCollisionShape(client.GEOM_BOX, halfExtents=[side / 2 for side in size])
    return shape


def _add_block(
    client: Client, size: Vec3, center: Vec3, orientation: geometry.Quaternion = _UPRIGHT, *, mass: float = 0.0
) -> int:
    """A rigid box. One with no mass is fixed."""
    body: int = client.createMultiBody(mass, _box(client, size), -1, center, orientation, useMaximalCoordinates=True)
    client.changeDynamics(body, _BASE, lateralFriction=settings.FRICTION)
    return body
