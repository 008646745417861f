"""Building a scene's table, places, items and buttons in PyBullet."""

from collections.abc import Sequence
from math import hypot, sqrt

from playground.world import geometry
from playground.world.furniture import furniture_of
from playground.world.geometry import UPRIGHT, Vec3
from playground.world.kinds import Kind, Part
from playground.world.physics import settings
from playground.world.physics.clients import Client
from playground.world.scene import Scene
from playground.world.things import Button, Item, Place

SLIDER = 0
"""The only joint of a button or a drawer."""

_BASE = -1
_ORIGIN = (0.0, 0.0, 0.0)
_SLAB = 0.1
_FLOOR_DEPTH = 0.06


def start_afresh(client: Client, scene: Scene) -> None:
    """Leave only the table and the floor. Anything short of a reset keeps solver state, which changes results."""
    client.resetSimulation()
    client.setGravity(0, 0, -settings.GRAVITY)
    client.setPhysicsEngineParameter(
        fixedTimeStep=1 / settings.STEP_RATE,
        numSolverIterations=settings.SOLVER_ITERATIONS,
        deterministicOverlappingPairs=1,
    )
    for table in (place for place in scene.places if place.kind == "table"):
        _add_block(client, (*table.size[:2], _SLAB), (*table.position, table.elevation - _SLAB / 2))
    _add_block(client, (settings.ROOM_SIZE, settings.ROOM_SIZE, _SLAB), (0.0, 0.0, -settings.TABLE_HEIGHT - _SLAB / 2))


def add_item(client: Client, item: Item, kind: Kind) -> int:
    match kind.shape:
        case "box":
            shape = _box(client, kind.size)
        case "cylinder":
            shape = _footed_cylinder(client, kind.width / 2, kind.height)
        case "sphere":
            shape = client.createCollisionShape(client.GEOM_SPHERE, radius=kind.width / 2)
    body: int = client.createMultiBody(
        kind.mass, shape, -1, item.position, item.orientation, useMaximalCoordinates=True
    )
    client.changeDynamics(body, _BASE, lateralFriction=settings.FRICTION)
    if kind.shape == "sphere":
        rolling = settings.ROLLING_FRICTION
        client.changeDynamics(body, _BASE, rollingFriction=rolling, spinningFriction=rolling)
    return body


def add_place(client: Client, place: Place) -> None:
    """Its furniture, all fixed where it is now."""
    fixed, sliding = furniture_of(place)
    floor = (sliding or fixed or [None])[0]
    for parts, (x, y) in ((fixed, place.position), (sliding, place.center)):
        for part in parts:
            (length, width, height), (dx, dy, z) = part.size, part.position
            if part is floor:  # It reaches down into the table: a falling item can sink through a thin one.
                height, z = _FLOOR_DEPTH, place.floor - _FLOOR_DEPTH / 2
            _add_block(client, (length, width, height), (x + dx, y + dy, place.elevation + z))


def add_drawer(client: Client, place: Place) -> int:
    """A fixed cabinet, and a box that slides out of it against a brake. The joint's value is how far out it is."""
    (cabinet, box), (dx, dy), travel = furniture_of(place), place.travel, hypot(*place.travel)
    body = _add_slider(
        client,
        (_compound(client, cabinet), (*place.position, place.elevation)),
        (_compound(client, box), _ORIGIN),
        settings.DRAWER_MASS,
        (dx / travel, dy / travel, 0.0),
    )
    client.resetJointState(body, SLIDER, travel if place.open else 0.0)
    client.changeDynamics(body, SLIDER, lateralFriction=settings.FRICTION)
    client.setJointMotorControl2(body, SLIDER, client.VELOCITY_CONTROL, targetVelocity=0, force=settings.DRAWER_BRAKE)
    return body


def add_button(client: Client, button: Button) -> int:
    """A fixed base, and a cap that slides down into it. The joint's value is the cap's depth."""
    base_height = geometry.BUTTON_BASE[2]
    cap = client.createCollisionShape(
        client.GEOM_CYLINDER, radius=geometry.BUTTON_CAP_RADIUS, height=geometry.BUTTON_CAP_HEIGHT
    )
    body = _add_slider(
        client,
        (_box(client, geometry.BUTTON_BASE), (*button.position, base_height / 2)),
        (cap, (0, 0, (base_height + geometry.BUTTON_CAP_HEIGHT) / 2)),
        settings.BUTTON_CAP_MASS,
        (0, 0, -1),
    )
    depth = geometry.BUTTON_LATCHED_DEPTH if button.pressed else 0.0
    client.resetJointState(body, SLIDER, depth)
    spring_cap(client, body, depth)
    return body


def spring_cap(client: Client, button: int, depth: float) -> None:
    """Make a button's cap return to `depth`. A weak motor stands in for the spring."""
    client.setJointMotorControl2(button, SLIDER, client.POSITION_CONTROL, depth, force=settings.BUTTON_SPRING_FORCE)


def _add_slider(client: Client, base: tuple[int, Vec3], link: tuple[int, Vec3], mass: float, axis: Vec3) -> int:
    """A fixed base with one link that slides along `axis`. Each is given as a shape and a position."""
    body: int = client.createMultiBody(
        baseCollisionShapeIndex=base[0],
        basePosition=base[1],
        linkMasses=[mass],
        linkCollisionShapeIndices=[link[0]],
        linkVisualShapeIndices=[-1],
        linkPositions=[link[1]],
        linkOrientations=[UPRIGHT],
        linkInertialFramePositions=[_ORIGIN],
        linkInertialFrameOrientations=[UPRIGHT],
        linkParentIndices=[0],
        linkJointTypes=[client.JOINT_PRISMATIC],
        linkJointAxis=[axis],
    )
    return body


def _box(client: Client, size: Vec3) -> int:
    shape: int = client.createCollisionShape(client.GEOM_BOX, halfExtents=[side / 2 for side in size])
    return shape


def _footed_cylinder(client: Client, radius: float, height: float) -> int:
    """A cylinder that stands on a square. On a round end Bullet finds one contact a step, and a stack rocks."""
    side = radius / sqrt(2)
    shape: int = client.createCollisionShapeArray(
        shapeTypes=[client.GEOM_CYLINDER, client.GEOM_BOX],
        radii=[radius, 0.0],
        lengths=[height - 2 * settings.CYLINDER_FOOT, 0.0],
        halfExtents=[_ORIGIN, (side, side, height / 2)],
        collisionFramePositions=[_ORIGIN, _ORIGIN],
    )
    return shape


def _compound(client: Client, boxes: Sequence[Part]) -> int:
    shape: int = client.createCollisionShapeArray(
        shapeTypes=[client.GEOM_BOX] * len(boxes),
        halfExtents=[[side / 2 for side in box.size] for box in boxes],
        collisionFramePositions=[box.position for box in boxes],
    )
    return shape


def _add_block(client: Client, size: Vec3, center: Vec3) -> None:
    """A fixed box."""
    body = client.createMultiBody(0.0, _box(client, size), -1, center, UPRIGHT, useMaximalCoordinates=True)
    client.changeDynamics(body, _BASE, lateralFriction=settings.FRICTION)
