"""Moves, where each came from, and what a run starts from."""

from typing import Annotated, Any, Literal

from pydantic import Field

from playground.runs.formats.base import Stored

Verdict = Literal["pass", "fail", "unsure", "unjudged"]
InjectionKind = Literal["request", "question", "change", "stop", "event", "fault", "budget", "rule"]


class StoredSource(Stored):
    preset: str | None = None
    arguments: dict[str, Any] = {}
    scenario: dict[str, Any] | None = None
    seed: int = 0
    faults: bool = False


class StoredRemark(Stored):
    speaker: str
    text: str


class StoredNote(Stored):
    by: str = "person"
    remarks: tuple[StoredRemark, ...] = ()
    agent: dict[str, Any] | None = None
    memo: dict[str, Any] | None = None


class StoredCall(Stored):
    kind: Literal["call"]
    name: str
    arguments: dict[str, Any] = {}
    robot: str | None = None


class StoredJointCalls(Stored):
    kind: Literal["joint_calls"]
    calls: tuple[StoredCall, ...]


class StoredPlan(Stored):
    kind: Literal["plan"]
    calls: tuple[StoredCall, ...]
    text: str = ""


class StoredReply(Stored):
    kind: Literal["reply"]
    text: str
    verdict: Verdict | None = None
    reason: str = ""
    overrides: Verdict | None = None


class StoredRuling(Stored):
    kind: Literal["ruling"]
    verdict: Literal["pass", "fail"]


class StoredControl(Stored):
    kind: Literal["control"]
    action: Literal["next", "pass", "resume", "cancel", "suspend", "skip", "go_on"]


class StoredAdjust(Stored):
    kind: Literal["adjust"]
    call: StoredCall


class StoredBudget(Stored):
    stage: int
    target: int | None
    limit: int


class StoredInject(Stored):
    kind: Literal["inject"]
    what: InjectionKind
    text: str
    specs: tuple[dict[str, Any], ...] = ()
    after: int | None = None
    raises: tuple[StoredBudget, ...] = ()
    revises: int | None = None


class StoredWithdraw(Stored):
    kind: Literal["withdraw"]
    injection: int


StoredMove = Annotated[
    StoredCall
    | StoredJointCalls
    | StoredPlan
    | StoredReply
    | StoredRuling
    | StoredControl
    | StoredAdjust
    | StoredInject
    | StoredWithdraw,
    Field(discriminator="kind"),
]
