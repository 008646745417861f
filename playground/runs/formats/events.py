"""What happened in a step."""

from typing import Annotated, Any, Literal

from pydantic import Field

from playground.runs.formats.base import Stored
from playground.runs.formats.boards import Efficiency, Outcome, Status, StoredExplanation
from playground.runs.formats.moves import InjectionKind, StoredBudget, StoredCall, Verdict
from playground.runs.formats.scenes import SceneChanges


class StoredInstructed(Stored):
    kind: Literal["instructed"]
    stage: int
    text: str
    interruption: bool


class StoredLogEntry(Stored):
    function: str
    stage_id: int
    content: Any
    action: str | None = None


class StoredCalled(Stored):
    kind: Literal["called"]
    stage: int | None
    call: StoredCall
    ok: bool
    message: str
    forgiven: bool = False
    blame: Literal["fault", "physics"] | None = None
    log: StoredLogEntry | None = None
    work: str | None = None


class StoredLogCheck(Stored):
    verdict: int
    file: str = ""
    """Its name, without any folder."""
    line: int = 0
    printed: str = ""


class StoredVerified(Stored):
    kind: Literal["verified"]
    stage: int
    goals: tuple[StoredExplanation, ...]
    goals_verdict: int
    log: StoredLogCheck | None
    verdict: int
    goals_score: int | None = None


class StoredSaid(Stored):
    kind: Literal["said"]
    stage: int | None
    text: str
    verdict: Verdict | None = None
    reason: str = ""
    overrides: Verdict | None = None


class StoredStageEnded(Stored):
    kind: Literal["stage_ended"]
    stage: int
    status: Status
    efficiency: Efficiency | None
    note: str


class StoredWorkChanged(Stored):
    kind: Literal["work"]
    change: Literal["started", "held", "parked", "resumed", "adjusted", "cancelled", "finished"]
    work: int
    label: str | None
    call: StoredCall | None
    message: str = ""
    ok: bool = True


class StoredSceneChanged(Stored):
    kind: Literal["scene_changed"]
    stage: int | None
    cause: Literal["reset", "transition"]
    text: str
    scene: SceneChanges
    """From the scene in which the step ends."""


class StoredFaultsActivated(Stored):
    kind: Literal["faults"]
    stage: int | None
    effects: tuple[str, ...]


class StoredInjected(Stored):
    kind: Literal["injected"]
    injection: int
    what: InjectionKind
    text: str
    raises: tuple[StoredBudget, ...] = ()


class StoredWithdrawn(Stored):
    kind: Literal["withdrawn"]
    injection: int
    text: str


class StoredRunEnded(Stored):
    kind: Literal["run_ended"]
    outcome: Outcome


StoredEvent = Annotated[
    StoredInstructed
    | StoredCalled
    | StoredVerified
    | StoredSaid
    | StoredStageEnded
    | StoredWorkChanged
    | StoredSceneChanged
    | StoredFaultsActivated
    | StoredInjected
    | StoredWithdrawn
    | StoredRunEnded,
    Field(discriminator="kind"),
]
