"""What happened in a step, in order. `stage` is a stage's id, which survives injections, and not its index."""

from typing import Annotated, Any, Literal

from pydantic import Field

from playground.contract.goals import Explanation
from playground.engine.moves import Budget, Call, InjectionKind, Verdict
from playground.world.record import Record
from playground.world.scene import Scene

Outcome = Literal["running", "succeeded", "failed", "finished"]
"""`finished` is the end of a run in which a stage was skipped, a reply left unjudged, or a failure passed over."""
Status = Literal["waiting", "active", "passed", "failed", "skipped"]
Efficiency = Literal["OPTIMAL", "ACCEPTABLE", "UNASSESSED", "EXCEEDED"]


class Instructed(Record):
    """The user's words reach the agent."""

    kind: Literal["instructed"] = "instructed"
    stage: int
    text: str
    interruption: bool


class LogEntry(Record):
    """A `Log` as plain data."""

    function: str
    stage_id: int
    content: Any
    action: str | None = None


class Called(Record):
    kind: Literal["called"] = "called"
    stage: int | None
    """None outside any stage, where nothing is counted."""
    call: Call
    ok: bool
    message: str
    forgiven: bool = False
    blame: Literal["fault", "physics"] | None = None
    """What made the call fail, if it was not the caller."""
    log: LogEntry | None = None
    """What verifiers see of this call."""
    work: str | None = None
    """The skill or plan that made the call."""


class LogCheck(Record):
    verdict: int
    file: str = ""
    line: int = 0
    """The line that the verifier returned from."""
    printed: str = ""


class Verified(Record):
    kind: Literal["verified"] = "verified"
    stage: int
    goals: tuple[Explanation, ...]
    goals_verdict: int
    log: LogCheck | None
    """None if the stage has no log verifier."""
    verdict: int
    goals_score: int | None = None
    """What a stage that gathers its goals' verdicts in its own way made of them. It may be a count."""

    @property
    def combined(self) -> tuple[int, int]:
        """The arguments that `combine_stage_completion` got."""
        return self.goals_verdict if self.goals_score is None else self.goals_score, self.log.verdict if self.log else 1


class Said(Record):
    kind: Literal["said"] = "said"
    stage: int | None
    text: str
    verdict: Verdict | None = None
    """None if the content was not judged."""
    reason: str = ""
    overrides: Verdict | None = None


class StageEnded(Record):
    kind: Literal["stage_ended"] = "stage_ended"
    stage: int
    status: Status
    efficiency: Efficiency | None
    note: str
    """Why it failed, or how it passed if not by its calls."""


class WorkChanged(Record):
    kind: Literal["work"] = "work"
    change: Literal["started", "held", "parked", "resumed", "adjusted", "cancelled", "finished"]
    work: int
    label: str | None
    """The skill or plan, or None for a single call."""
    call: Call | None
    """The call that was to come next."""
    message: str = ""
    ok: bool = True


class SceneChanged(Record):
    """A change that is not the robot's doing."""

    kind: Literal["scene_changed"] = "scene_changed"
    stage: int | None
    cause: Literal["reset", "transition"]
    text: str
    scene: Scene


class FaultsActivated(Record):
    kind: Literal["faults"] = "faults"
    stage: int | None
    effects: tuple[str, ...]


class Injected(Record):
    kind: Literal["injected"] = "injected"
    injection: int
    what: InjectionKind
    text: str
    raises: tuple[Budget, ...] = ()


class Withdrawn(Record):
    kind: Literal["withdrawn"] = "withdrawn"
    injection: int
    text: str


class RunEnded(Record):
    kind: Literal["run_ended"] = "run_ended"
    outcome: Outcome


Event = Annotated[
    Instructed
    | Called
    | Verified
    | Said
    | StageEnded
    | WorkChanged
    | SceneChanged
    | FaultsActivated
    | Injected
    | Withdrawn
    | RunEnded,
    Field(discriminator="kind"),
]
