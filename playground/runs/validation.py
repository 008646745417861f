"""What a run from outside must satisfy, beyond its types, before a page draws it or physics plays it."""

from collections.abc import Iterator
from math import hypot

from playground.contract.goals import Explanation
from playground.engine.events import SceneChanged, Verified
from playground.engine.run import Node
from playground.engine.state import StageRow
from playground.runs.steps import DamagedError
from playground.world.arm import can_reach
from playground.world.errors import SceneError
from playground.world.physics.settings import ROOM_SIZE
from playground.world.rules import check_possible
from playground.world.scene import Scene
from playground.world.things import GRIPPER, LOOSE

MAX_OBJECTS = 500
"""In one scene."""
MAX_COUNT = 10**9
"""For calls, budgets and a goal's progress."""


def check_plausible(node: Node) -> None:
    """Raise a DamagedError if `node` holds what no run could. Its parent is taken to have been checked."""
    try:
        for scene in _new_scenes(node):
            _check_scene(scene)
        for motion in node.motions:
            check_possible(motion.before, motion.primitive)
        _check_stages(node)
    except (DamagedError, SceneError) as error:
        raise DamagedError(f"in step {node.id}, {str(error).rstrip('.'):.200}") from None


def _new_scenes(node: Node) -> Iterator[Scene]:
    scenes = [node.scene, *(event.scene for event in node.events if isinstance(event, SceneChanged))]
    scenes += [scene for motion in node.motions for scene in (motion.before, motion.outcome.scene)]
    distinct = {id(scene): scene for scene in scenes}
    return (scene for scene in distinct.values() if not node.parent or scene is not node.parent.scene)


def _check_scene(scene: Scene) -> None:
    names = [thing.name for things in (scene.cubes, scene.trays, scene.buttons) for thing in things]
    if len(names) > MAX_OBJECTS:
        raise DamagedError(f"a scene has more than {MAX_OBJECTS} objects")
    if len(set(names)) < len(names):
        raise DamagedError("two objects have one name")
    if not can_reach(scene.arm.target, scene.arm.yaw):
        raise DamagedError("the arm is beyond its joints")
    for things in (scene.cubes, scene.trays, scene.buttons):
        for thing in things:
            if max(map(abs, thing.position)) > ROOM_SIZE:
                raise DamagedError(f"{thing.name} is more than {ROOM_SIZE:g} m from the arm")
    locations = {GRIPPER, LOOSE, *scene.locations}
    for cube in scene.cubes:
        if cube.location not in locations or abs(hypot(*cube.orientation) - 1) > 0.01:
            raise DamagedError(f"{cube.name} has an impossible location or orientation")


def _check_stages(node: Node) -> None:
    rows, inherited = node.board.stages, node.parent.board.stages if node.parent else ()
    ids = {row.id for row in rows}
    if len(ids) < len(rows):
        raise DamagedError("two stages have one id")
    checked = set(map(id, inherited))
    goals = [*node.board.goals, *(goal for event in node.events if isinstance(event, Verified) for goal in event.goals)]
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
    in_range = max(abs(goal.have), abs(goal.need)) <= MAX_COUNT and goal.verdict in (1, 0, -1, None)
    return in_range and all(map(_goal_fits, goal.parts))
