"""A step as plain data, the same in the store and in a run file. What its parent already holds is left out."""

import json
from collections.abc import Iterable
from pathlib import PureWindowsPath
from typing import Any

from pydantic import Field, ValidationError

from playground.catalog.source import Source
from playground.engine.board import Board
from playground.engine.events import Event, Verified
from playground.engine.moves import Move
from playground.engine.run import Node, Note, Run
from playground.engine.state import StageRow
from playground.engine.turn import Motion
from playground.runs.saved import Restart
from playground.world.primitives import MotionResult, Primitive
from playground.world.record import Record
from playground.world.scene import Scene


class DamagedError(ValueError):
    """Stored data cannot be what a run wrote. The message is a clause that says where and why."""


class StoredMotion(Record):
    before: Scene | None
    """None if the motion starts where the last one, or the parent step, ended."""
    primitive: Primitive
    after: Scene
    failure: str | None


class StoredStep(Record):
    parent: int | None
    """The parent's place among the run's steps, which is an earlier one. None for a start."""
    source: Source | None
    """Only for a start other than the first."""
    move: Move | None
    note: Note
    events: tuple[Event, ...]
    motions: tuple[StoredMotion, ...]
    scene: Scene | None
    """None if it is as the last motion, or the parent step, left it."""
    board: Board
    """Without its stages."""
    stage_count: int = Field(ge=0)
    stages: dict[int, StageRow]
    """The rows that differ from the parent's, by their place."""


def encode(node: Node, parent: int | None, source: Source | None = None) -> str:
    """`node` as one line of JSON. `parent` is its parent's stored place, and `source` is for a start that is no
    `Restart` but is not stored first either."""
    scene, rows = (node.parent.scene, node.parent.board.stages) if node.parent else (None, ())
    motions = []
    for motion in node.motions:
        before, after = None if motion.before == scene else motion.before, motion.outcome.scene
        motions.append(
            StoredMotion(before=before, primitive=motion.primitive, after=after, failure=motion.outcome.failure)
        )
        scene = after
    stored = StoredStep(
        parent=parent,
        source=node.source if isinstance(node, Restart) else source,
        move=node.move,
        note=node.note,
        events=tuple(map(_without_path, node.events)),
        motions=tuple(motions),
        scene=None if node.scene == scene else node.scene,
        board=node.board.but(stages=()),
        stage_count=len(node.board.stages),
        stages={
            place: row
            for place, row in enumerate(node.board.stages)
            if place >= len(rows) or (row is not rows[place] and row != rows[place])
        },
    )
    return to_json(stored.model_dump())


def encode_all(run: Run) -> list[str]:
    return [encode(node, node.parent.id if node.parent else None) for node in run.nodes]


def to_json(data: Any) -> str:
    """Unlike Pydantic's writer, this keeps whatever was typed: half a surrogate pair, or an infinite argument."""
    return json.dumps(data, separators=(",", ":"), default=str, skipkeys=True)


def decode(steps: Iterable[Any]) -> Run:
    """The run that parsed steps describe, for viewing only. Raises DamagedError."""
    run: Run | None = None
    for place, data in enumerate(steps):
        try:
            node = _node(StoredStep.model_validate(data), run.nodes if run else [])
        except ValidationError as error:
            raise DamagedError(f"in step {place}, {first_mistake(error)}") from None
        except DamagedError as error:
            raise DamagedError(f"in step {place}, {error}") from None
        if run:
            run.add(node)
        else:
            run = Run(node)
    if run is None:
        raise DamagedError("it has no steps")
    return run


def first_mistake(error: ValidationError) -> str:
    mistake = error.errors(include_url=False, include_input=False)[0]
    where = ".".join(map(str, mistake["loc"]))
    return f"{where or 'the data'!a:.100} is wrong ({mistake['msg']:.120})"


def _without_path(event: Event) -> Event:
    if isinstance(event, Verified) and event.log:
        return event.but(log=event.log.but(file=PureWindowsPath(event.log.file).name))  # It splits at either slash.
    return event


def _node(stored: StoredStep, earlier: list[Node]) -> Node:
    parent = _parent(stored, earlier)
    scene = parent.scene if parent else None
    motions = []
    for motion in stored.motions:
        motions.append(
            Motion(_known(motion.before or scene), motion.primitive, MotionResult(motion.after, motion.failure))
        )
        scene = motion.after
    board = stored.board.but(stages=_rows(stored, parent.board.stages if parent else ()))
    parts = (len(earlier), parent, stored.move, stored.events, tuple(motions), _known(stored.scene or scene), board)
    if stored.source:
        return Restart(*parts, None, stored.note, source=stored.source)
    return Node(*parts, None, stored.note, parent.depth + 1 if parent else 0)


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


def _known(scene: Scene | None) -> Scene:
    if scene is None:
        raise DamagedError("the scene is missing")
    return scene


def _rows(stored: StoredStep, inherited: tuple[StageRow, ...]) -> tuple[StageRow, ...]:
    count, changed = stored.stage_count, stored.stages
    if not 0 <= stored.board.index < max(count, 1) or any(not 0 <= place < count for place in changed):
        raise DamagedError("a stage's index is out of range")
    if any(place not in changed for place in range(len(inherited), count)):
        raise DamagedError("a stage is missing")
    if not changed:
        return inherited[:count]
    return tuple(changed.get(place) or inherited[place] for place in range(count))
