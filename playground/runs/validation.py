"""What a run from outside must satisfy, beyond its types, before a page draws it or physics plays it."""

from collections.abc import Iterable
from math import hypot

from playground.contract.goals import Explanation
from playground.engine.events import Verified
from playground.engine.run import Node
from playground.engine.state import StageRow
from playground.runs.formats.base import DamagedError
from playground.world.arm import can_reach
from playground.world.errors import SceneError
from playground.world.geometry import Quaternion
from playground.world.kinds import Kind, Part
from playground.world.physics.settings import ROOM_SIZE
from playground.world.rules import check_possible
from playground.world.scene import Scene
from playground.world.things import LOOSE, Button, Item, Place, Robot

MAX_OBJECTS = 500
"""Items, places and buttons in one scene. It may have as many kinds."""
MAX_ROBOTS = 16
MAX_PARTS = 1_000
"""Of one kind or place. A place may have as many cells."""
MAX_KINEMATIC_DISTANCE = 10_000.0
"""In metres. A simulator may keep what is not in play far out of sight. In physics the limit is `ROOM_SIZE`."""
MAX_ENTRIES = 10_000_000
"""Things and entries of extra data, over all of a run's scenes. A short change can stand for a large scene."""
MAX_COUNT = 10**9
"""For calls, budgets and a goal's progress."""


class RunValidator:
    """Checks one run's scenes and steps as they are read. Its methods raise DamagedError."""

    def __init__(self) -> None:
        self._entries = 0
        self._sound: dict[tuple[int, bool], object] = {}
        """What was checked, by its identity and its scene's `kinematic`. Scenes share most of their things."""

    def check_scene(self, scene: Scene) -> None:
        objects: list[Item | Place | Button] = [*scene.items, *scene.places, *scene.buttons]
        if max(len(objects), len(scene.kinds)) > MAX_OBJECTS:
            raise DamagedError(f"a scene has more than {MAX_OBJECTS} objects or kinds")
        if not 1 <= len(scene.robots) <= MAX_ROBOTS:
            raise DamagedError(f"a scene has {len(scene.robots)} robots, and not 1 to {MAX_ROBOTS}")
        self._entries += len(objects) + len(scene.kinds) + _entries_in(scene.extra)
        if self._entries > MAX_ENTRIES:
            raise DamagedError(f"the run's scenes hold more than {MAX_ENTRIES:,} things and entries in all")
        if len({thing.name for thing in objects}) < len(objects):
            raise DamagedError("two objects have one name")
        _check_locations(scene)
        farthest = MAX_KINEMATIC_DISTANCE if scene.kinematic else ROOM_SIZE
        for noun, kind in scene.kinds.items():
            if self._is_new(kind, scene):
                _check_lengths(f"the kind {noun}", kind.size, farthest)
                if not noun or min(*kind.size, kind.mass) < 0 or (not scene.kinematic and 0 in (*kind.size, kind.mass)):
                    raise DamagedError(f"the kind {noun} has no name, size or mass")
                self._check_parts(f"the kind {noun}", kind, scene, farthest)
        for thing in (*objects, *scene.robots):
            if self._is_new(thing, scene):
                self._check_thing(thing, scene, farthest)

    def check_step(self, node: Node) -> None:
        """Its scenes and its parent are taken to have been checked."""
        try:
            for motion in node.motions:
                check_possible(motion.before, motion.primitive)
        except SceneError as error:
            raise DamagedError(str(error)) from None
        _check_stages(node)

    def _is_new(self, shared: object, scene: Scene) -> bool:
        key = (id(shared), scene.kinematic)
        if key in self._sound:
            return False
        self._sound[key] = shared
        return True

    def _check_thing(self, thing: Item | Place | Button | Robot, scene: Scene, farthest: float) -> None:
        _check_lengths(thing.name, thing.position, farthest)
        if isinstance(thing, Item | Place):
            _check_orientation(thing.name, thing.orientation)
        if isinstance(thing, Robot) and not scene.kinematic and not can_reach(thing.arm.target, thing.arm.yaw):
            raise DamagedError(f"the arm of {thing.name} is beyond its joints")
        if isinstance(thing, Place):
            _check_lengths(thing.name, (*thing.size, *thing.travel, thing.elevation, thing.floor), farthest)
            if min(thing.size) < 0 or len(thing.cells) > MAX_PARTS:
                raise DamagedError(f"{thing.name} has a negative size, or more than {MAX_PARTS:,} cells")
            if self._is_new(thing.cells, scene):
                _check_lengths(thing.name, (length for cell in thing.cells for length in cell), farthest)
            self._check_parts(thing.name, thing, scene, farthest)

    def _check_parts(self, name: str, owner: Kind | Place, scene: Scene, farthest: float) -> None:
        if len(owner.parts) > MAX_PARTS:
            raise DamagedError(f"{name} has more than {MAX_PARTS:,} parts")
        parts: tuple[Part, ...] = owner.parts if self._is_new(owner.parts, scene) else ()
        for part in parts:
            _check_lengths(f"a part of {name}", (*part.size, *part.position), farthest)
            _check_orientation(f"a part of {name}", part.orientation)


def _entries_in(data: dict[str, object]) -> int:
    """Lists count as one, since a change copies only mappings."""
    return len(data) + sum(_entries_in(value) for value in data.values() if isinstance(value, dict))


def _check_lengths(name: str, lengths: Iterable[float], farthest: float) -> None:
    if max(map(abs, lengths), default=0.0) > farthest:
        raise DamagedError(f"{name} reaches more than {farthest:,g} m from the scene's centre")


def _check_orientation(name: str, orientation: Quaternion) -> None:
    if abs(hypot(*orientation) - 1) > 0.01:
        raise DamagedError(f"{name} has an impossible orientation")


def _check_locations(scene: Scene) -> None:
    """Each item is of a known kind, and is in a known place or on a stack that stands in one."""
    grounded = {LOOSE, *scene.grippers, *scene.locations}
    below = {item.name: item.location for item in scene.items}
    for item in scene.items:
        if item.kind not in scene.kinds:
            raise DamagedError(f"{item.name} is of a kind that the scene does not have")
        stack, location = {item.name}, item.location
        while location not in grounded:
            if location in stack or location not in below:
                raise DamagedError(f"{item.name} has an impossible location")
            stack.add(location)
            location = below[location]
        grounded |= stack


def _check_stages(node: Node) -> None:
    rows, inherited = node.board.stages, node.parent.board.stages if node.parent else ()
    ids = {row.id for row in rows}
    if len(ids) < len(rows):
        raise DamagedError("two stages have one id")
    checked = set(map(id, inherited))
    goals = [goal for event in node.events if isinstance(event, Verified) for goal in event.goals]
    if node.parent is None or node.board.goals is not node.parent.board.goals:
        goals += node.board.goals
    counts_fit = all(_row_fits(row) for row in rows if id(row) not in checked) and all(map(_goal_fits, goals))
    if not counts_fit or abs(node.board.tally.have) > MAX_COUNT:
        raise DamagedError("a count is impossible")
    known = {None, *ids, *(row.id for row in inherited)}
    if any(getattr(event, "stage", None) not in known for event in node.events):
        raise DamagedError("an event names a stage that the run does not have")


def _row_fits(row: StageRow) -> bool:
    counts = (row.calls, row.forgiven, row.effective_calls, row.limit, row.target or 0, abs(row.threshold or 0))
    return all(0 <= count <= MAX_COUNT for count in counts)


def _goal_fits(goal: Explanation) -> bool:
    in_range = max(abs(goal.have), abs(goal.need), abs(goal.verdict or 0)) <= MAX_COUNT
    return in_range and all(map(_goal_fits, goal.parts))
