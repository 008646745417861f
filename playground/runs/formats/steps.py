"""A step, the same in the store and in a run file. What its parent already holds is left out."""

from typing import Any

from pydantic import Field

from playground.runs.formats.base import Data, Stored
from playground.runs.formats.events import StoredEvent
from playground.runs.formats.moves import StoredMove, StoredNote, StoredSource
from playground.runs.formats.scenes import SceneChanges, StoredPrimitive

KIND = "scenario-playground run"


class StoredHeader(Stored):
    """What a run file holds between its `format` and `kind`, and its `steps`."""

    name: str
    source: StoredSource
    specs: Any = None
    head: int
    tip: int | None = None


class StoredMotion(Stored):
    before: SceneChanges | None = None
    """None if the motion starts where the last one, or the parent step, ended."""
    primitive: StoredPrimitive
    after: SceneChanges
    failure: str | None = None


class StoredStep(Stored):
    parent: int | None
    """The parent's place among the run's steps, which is an earlier one. None for a start."""
    source: StoredSource | None = None
    """Only for a start other than the first."""
    move: StoredMove | None = None
    note: StoredNote = Field(default_factory=StoredNote)
    events: tuple[StoredEvent, ...] = ()
    motions: tuple[StoredMotion, ...] = ()
    scene: SceneChanges | None = None
    """None if it is as the last motion, or the parent step, left it."""
    board: Data = {}
    """The fields of `StoredBoard` that differ from the parent's."""
    stage_count: int = Field(ge=0)
    stages: dict[int, Data] = {}
    """By a row's place, the fields of `StoredStageRow` that differ from the parent's row there."""
