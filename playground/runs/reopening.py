"""Giving stored steps their states back, by making their moves against their stored outcomes. No physics runs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from playground.catalog import Catalog
from playground.catalog.source import Source
from playground.contract.errors import ScenarioError
from playground.engine.run import Node, Run, node_of
from playground.engine.step import step
from playground.engine.turn import Motion, RefusedError
from playground.runs.differences import Difference, first_difference
from playground.runs.saved import Restart, SavedRun
from playground.runs.scene_differences import same_poses
from playground.world.primitives import MotionResult, Primitive, World
from playground.world.scene import Scene


class _NotRecordedError(Exception):
    def __init__(self, primitive: Primitive) -> None:
        self.primitive = primitive


@dataclass(frozen=True)
class RecordedWorld:
    """Answers with a stored outcome where the scene and the primitive match, and else asks `otherwise`."""

    motions: Sequence[Motion]
    otherwise: World | None = None

    def perform(self, scene: Scene, primitive: Primitive) -> MotionResult:
        for motion in self.motions:
            if motion.primitive == primitive and same_poses(motion.before, scene):
                return motion.outcome
        if self.otherwise is None:
            raise _NotRecordedError(primitive)
        return self.otherwise.perform(scene, primitive)


def reopen(stored: SavedRun, catalog: Catalog) -> SavedRun:
    """Each step keeps its id. From the first step that cannot be made again, a branch is for viewing only."""
    nodes: list[Node] = []
    reasons: dict[int, str] = {}
    for old in stored.run.nodes:
        parent = nodes[old.parent.id] if old.parent else None
        if parent and parent.state is None:
            found: Node | str = reasons[parent.id]
        else:
            found = _made_again(old, parent) if parent else _started_again(old, stored.source, catalog)
        if isinstance(found, str):
            reasons[old.id], found = found, replace(old, parent=parent)
        nodes.append(found)
    run = Run(nodes[0])
    for node in nodes[1:]:
        run.add(node)
    head, chosen = nodes[stored.head.id], nodes[stored.chosen.id] if stored.chosen else None
    problem = reasons.get(head.id) or next(iter(reasons.values()), None)
    return SavedRun(stored.source, run, head, stored.name, problem, reasons, chosen)


def failure_of(node: Node, error: Exception) -> Difference:
    """The difference that it makes when a recorded move no longer gives a step."""
    match error:
        case _NotRecordedError(primitive=primitive):
            recorded = ", ".join(f"{each.primitive.action} {each.primitive.target}" for each in node.motions)
            return Difference.at(node, "the motion", recorded, f"{primitive.action} {primitive.target}")
        case RefusedError():
            return Difference.at(node, "the move", "made", f"refused: {error}")
    problem = error if isinstance(error, ScenarioError) else f"{type(error).__name__}: {error}"
    return Difference.at(node, "the move", "made", f"an error: {problem}")


def _started_again(old: Node, source: Source, catalog: Catalog) -> Node | str:
    try:
        first = node_of(catalog.start(old.source if isinstance(old, Restart) else source), old.id, None, None, old.note)
    except ScenarioError as error:
        return f"This run is for viewing only, since its scenario cannot be started: {error}"
    return _if_agreeing(old, Restart(**vars(first), source=old.source) if isinstance(old, Restart) else first)


def _made_again(old: Node, parent: Node) -> Node | str:
    assert parent.state and old.move
    try:
        node = node_of(step(parent.state, old.move, RecordedWorld(old.motions)), old.id, parent, old.move, old.note)
    except Exception as error:  # Whatever goes wrong, the stored steps can still be viewed.
        return _reason(failure_of(old, error))
    return _if_agreeing(old, node)


def _if_agreeing(old: Node, new: Node) -> Node | str:
    """Stricter than a replay: what is played on from here is stored against the recorded poses and answer."""
    if difference := first_difference(old, new):
        return _reason(difference)
    if not same_poses(old.scene, new.scene):
        return _reason(Difference.at(old, "the scene", "laid out one way", "laid out another"))
    if old.board.expected_answer != new.board.expected_answer:
        return _reason(Difference.at(old, "the expected answer", old.board.expected_answer, new.board.expected_answer))
    return new


def _reason(difference: Difference) -> str:
    return f"From step {difference.step} on, this branch is for viewing only: the scenario has changed. {difference}"
