"""A run's nodes as stored steps, and back."""

from collections.abc import Iterable
from pathlib import PureWindowsPath
from typing import Any

from pydantic import ValidationError

from playground.catalog.source import Source
from playground.engine.board import Board
from playground.engine.events import Event, SceneChanged, Verified
from playground.engine.moves import Move
from playground.engine.run import Node, Note, Run
from playground.engine.state import StageRow
from playground.engine.turn import Motion
from playground.runs.formats.base import DamagedError, first_mistake, to_json
from playground.runs.formats.boards import StoredBoard, StoredStageRow
from playground.runs.formats.events import StoredSceneChanged
from playground.runs.formats.format_1 import upgrade_step
from playground.runs.formats.scenes import SceneChanges
from playground.runs.formats.steps import StoredStep
from playground.runs.saved import Restart
from playground.runs.scene_changes import changed_scene, scene_changes
from playground.runs.validation import RunValidator
from playground.world.primitives import MotionResult, Primitive
from playground.world.record import Record
from playground.world.scene import Scene


class WholeParts(Record):
    """The parts of a step that are stored whole, and not as changes."""

    source: Source | None
    move: Move | None
    note: Note
    events: tuple[Event, ...]


def encode(node: Node, parent: int | None, source: Source | None = None) -> str:
    """`node` as one line of JSON. `parent` is its parent's stored place, and `source` is for a start that is no
    `Restart` but is not stored first either."""
    scene, board = (node.parent.scene, node.parent.board) if node.parent else (None, None)
    motions = []
    for motion in node.motions:
        before, after = scene_changes(scene, motion.before), scene_changes(motion.before, motion.outcome.scene)
        failure, scene = motion.outcome.failure, motion.outcome.scene
        motions.append({"before": before or None, "primitive": motion.primitive, "after": after, "failure": failure})
    rows = dict(enumerate(board.stages)) if board else {}
    stages = {
        place: changes
        for place, row in enumerate(node.board.stages)
        if row is not rows.get(place) and (changes := StoredStageRow.changes(rows.get(place), row))
    }
    step = {
        "parent": parent,
        "source": node.source if isinstance(node, Restart) else source,
        "move": node.move,
        "note": node.note,
        "events": [_for_storing(event, node.scene) for event in node.events],
        "motions": motions,
        "scene": scene_changes(scene, node.scene) or None,
        "board": StoredBoard.changes(board, node.board),
        "stage_count": len(node.board.stages),
        "stages": stages,
    }
    return to_json(StoredStep.write(step))


def encode_all(run: Run) -> list[str]:
    return [encode(node, node.parent.id if node.parent else None) for node in run.nodes]


def decode(steps: Iterable[tuple[int, Any]], validator: RunValidator | None = None) -> Run:
    """The run that parsed steps describe, for viewing only. Each comes with its format. Raises DamagedError."""
    run: Run | None = None
    for place, (format, data) in enumerate(steps):
        try:
            stored = StoredStep.model_validate(upgrade_step(data) if format == 1 else data)
            node = _node(stored, run.nodes if run else [], validator)
            if validator:
                validator.check_step(node)
        except ValidationError as error:
            raise DamagedError(f"in step {place}, {first_mistake(error)}") from None
        except DamagedError as error:
            raise DamagedError(f"in step {place}, {str(error).rstrip('.'):.200}") from None
        if run:
            run.add(node)
        else:
            run = Run(node)
    if run is None:
        raise DamagedError("it has no steps")
    return run


def _for_storing(event: Event, last: Scene) -> Event:
    if isinstance(event, SceneChanged):
        return event.but(scene=scene_changes(last, event.scene))
    if isinstance(event, Verified) and event.log:
        return event.but(log=event.log.but(file=PureWindowsPath(event.log.file).name))  # It splits at either slash.
    return event


def _node(stored: StoredStep, earlier: list[Node], validator: RunValidator | None) -> Node:
    def following(before: Scene | None, changes: SceneChanges | None) -> Scene:
        after = before if changes is None else changed_scene(before, changes)
        if after is None:
            raise DamagedError("the scene is missing")
        if validator and after is not before:
            validator.check_scene(after)
        return after

    parent = _parent(stored, earlier)
    scene = parent.scene if parent else None
    motions = []
    for motion in stored.motions:
        before = following(scene, motion.before)
        scene = following(before, motion.after)
        motions.append(Motion(before, motion.primitive.to(Primitive), MotionResult(scene, motion.failure)))
    scene = following(scene, stored.scene)
    events = [
        vars(event) | {"scene": following(scene, event.scene)} if isinstance(event, StoredSceneChanged) else event
        for event in stored.events
    ]
    whole = stored.model_copy(update={"events": events}).to(WholeParts)
    parts = (len(earlier), parent, whole.move, whole.events, tuple(motions), scene, _board(stored, parent))
    if whole.source:
        return Restart(*parts, None, whole.note, source=whole.source)
    return Node(*parts, None, whole.note, parent.depth + 1 if parent else 0)


def _parent(stored: StoredStep, earlier: list[Node]) -> Node | None:
    if stored.parent is None:
        if stored.move or stored.motions or (earlier and not stored.source):
            raise DamagedError("the parent is missing")
        return None
    if not 0 <= stored.parent < len(earlier):
        raise DamagedError("the parent is not an earlier step")
    if stored.source or not stored.move:
        raise DamagedError("the move is missing")
    return earlier[stored.parent]


def _board(stored: StoredStep, parent: Node | None) -> Board:
    count, inherited = stored.stage_count, parent.board.stages if parent else ()
    if any(not 0 <= place < count for place in stored.stages):
        raise DamagedError("a stage's index is out of range")
    if any(place not in stored.stages for place in range(len(inherited), count)):
        raise DamagedError("a stage is missing")
    rows = inherited[:count]
    if stored.stages:
        changed = dict(enumerate(rows))
        for place, changes in stored.stages.items():
            changed[place] = StoredStageRow.changed(changed.get(place), changes, StageRow)
        rows = tuple(changed[place] for place in range(count))
    board = StoredBoard.changed(parent.board if parent else None, stored.board, Board, stages=rows)
    if not 0 <= board.index < max(count, 1):
        raise DamagedError("a stage's index is out of range")
    return board
