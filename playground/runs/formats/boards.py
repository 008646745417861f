"""How the stages stand at a step."""

from typing import Literal

from playground.runs.formats.base import Stored
from playground.runs.formats.moves import InjectionKind, StoredCall

Outcome = Literal["running", "succeeded", "failed", "finished"]
Status = Literal["waiting", "active", "passed", "failed", "skipped"]
Efficiency = Literal["OPTIMAL", "ACCEPTABLE", "UNASSESSED", "EXCEEDED"]


class StoredStageRow(Stored):
    id: int
    name: str
    description: str
    title: str = ""
    instruction: str | None
    kind: Literal["action", "question", "reply"]
    origin: Literal["authored", "completion", "injected"]
    interaction: int
    request: int | None = None
    interrupts: bool = False
    resets: bool = False
    has_event: bool = False
    has_fault: bool = False
    threshold: int | None = None
    target: int | None
    limit: int
    raised: bool = False
    status: Status = "waiting"
    efficiency: Efficiency | None = None
    calls: int = 0
    forgiven: int = 0
    cause: Literal["satisfied", "stopped", "replaced", "withdrawn", "author", "unjudged"] | None = None
    note: str = ""


class StoredExplanation(Stored):
    text: str
    have: int
    need: int
    missing: str = ""
    objects: tuple[str, ...] = ()
    parts: tuple["StoredExplanation", ...] = ()
    cumulative: bool = False
    goal: str = ""
    verdict: int | None = None


class StoredWorkRow(Stored):
    call: StoredCall
    label: str | None
    alongside: tuple[StoredCall, ...] = ()


class StoredQueuedRow(Stored):
    id: int
    what: InjectionKind
    text: str


class StoredTally(Stored):
    label: str
    have: int
    interaction: int | None = None
    before_change: int | None = None


class StoredBoard(Stored):
    """Without its stages, which a step holds row by row."""

    outcome: Outcome
    marked: bool = False
    index: int
    hidden: bool = False
    unsure: bool = False
    expected_answer: str | None = None
    goals: tuple[StoredExplanation, ...] = ()
    tally: StoredTally
    running: StoredWorkRow | None = None
    held: StoredWorkRow | None = None
    parked: tuple[StoredWorkRow, ...] = ()
    queued: tuple[StoredQueuedRow, ...] = ()
    faults: tuple[str, ...] = ()
    hidden_cubes: tuple[str, ...] = ()
    ungraspable_cubes: tuple[str, ...] = ()
