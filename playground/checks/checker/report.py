"""What a check finds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from playground.catalog.source import Source
from playground.engine.moves import Call, JointCalls, Move, Reply
from playground.engine.state import State
from playground.world.record import Record

Severity = Literal["error", "warning", "note"]
Code = Literal[
    "invalid",
    "unsolvable",
    "budget-too-small",
    "edit-already-applied",
    "physics-disagrees",
    "solved-on-entry",
    "target-too-small",
    "reset-undoes-progress",
    "no-room-to-look",
    "shared-state",
    "dead-end",
    "spec-mismatch",
    "words-disagree",
    "wrong-answer",
    "progress-can-be-undone",
    "passes-while-holding",
    "no-work",
    "not-reproducible",
    "undecided",
    "any-order",
    "no-target",
    "interruption",
]
SEVERITIES: dict[Code, Severity] = {
    "invalid": "error",
    "unsolvable": "error",
    "budget-too-small": "error",
    "edit-already-applied": "error",
    "physics-disagrees": "error",
    "solved-on-entry": "warning",
    "target-too-small": "warning",
    "reset-undoes-progress": "warning",
    "no-room-to-look": "warning",
    "shared-state": "warning",
    "dead-end": "warning",
    "spec-mismatch": "warning",
    "words-disagree": "warning",
    "wrong-answer": "warning",
    "progress-can-be-undone": "warning",
    "passes-while-holding": "warning",
    "no-work": "warning",
    "not-reproducible": "warning",
    "undecided": "warning",
    "any-order": "note",
    "no-target": "note",
    "interruption": "note",
}


class Finding(Record):
    code: Code
    severity: Severity
    preset: str
    stage: int | None
    """The index in the prepared list. Messages count from 1."""
    seed: int
    message: str
    mend: str
    moves: tuple[Move, ...] = ()
    """Played from the start, they show it."""


class StageResult(Record):
    """A prepared stage's budgets, beside the shortest solution found from where the stages before it ended."""

    stage: int
    name: str
    kind: Literal["action", "question", "reply"]
    target: int | None
    limit: int
    calls: int | None = None
    """None if it, or a stage that it builds on, has no known solution. Above the limit if that is too small."""
    solution: tuple[Call, ...] = ()
    proven: bool = False
    """Whether it is known that no fewer calls will do."""
    already_satisfied: bool = False
    confirmed: bool = False
    """Whether the solution passed in physics."""


class Report(Record):
    """Of one seed."""

    preset: str
    seed: int
    stages: tuple[StageResult, ...] = ()
    findings: tuple[Finding, ...] = ()
    """The gravest first."""
    kinematic: bool = False
    """Whether its solutions were confirmed by kinematic motion, and not in physics."""

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "error"]


def gravest_first(finding: Finding) -> tuple[int, int]:
    return ("error", "warning", "note").index(finding.severity), -1 if finding.stage is None else finding.stage


def merged(reports: Iterable[Report]) -> list[tuple[Finding, list[int]]]:
    """Each finding as it was first seen, with every seed that has one of its code at its stage."""
    groups: dict[object, tuple[Finding, list[int]]] = {}
    for report in reports:
        kinds = [(finding.preset, finding.code, finding.stage) for finding in report.findings]
        for place, (kind, finding) in enumerate(zip(kinds, report.findings, strict=True)):
            groups.setdefault((kind, kinds[:place].count(kind)), (finding, []))[1].append(finding.seed)
    return sorted(groups.values(), key=lambda group: gravest_first(group[0]))


@dataclass
class Findings:
    """Those of one check, as it goes."""

    source: Source
    found: list[Finding] = field(default_factory=list)
    shared: set[str] = field(default_factory=set)
    """The shared data that has been reported."""

    def add(self, code: Code, stage: int | None, message: str, mend: str, moves: Sequence[Move] = ()) -> None:
        if all((known.code, known.message) != (code, message) for known in self.found):
            self.found.append(
                Finding(
                    code=code,
                    severity=SEVERITIES[code],
                    preset=self.source.name,
                    stage=stage,
                    seed=self.source.seed,
                    message=message,
                    mend=mend,
                    moves=tuple(moves),
                )
            )

    def raised(self, stage: int | None, error: Exception, moves: Sequence[Move] = ()) -> None:
        """The last of `moves` is the one that raised."""
        mend = (
            "Start at the line that is named." if getattr(error, "file", "") else "Follow the message, and check again."
        )
        if moves and isinstance(moves[-1], Call | JointCalls | Reply):  # Not in the message, which merges repeats.
            mend = f"It happens at step {len(moves)}, {moves[-1]}. {mend}"
        self.add("invalid", stage, str(error), mend, moves)


def label(state: State, index: int) -> str:
    return f"Stage {index + 1} ({state.slots[index].row.name})"


def listed(calls: Sequence[Call]) -> str:
    return ", ".join(map(str, calls[:6])) + (f" and {len(calls) - 6} more" if len(calls) > 6 else "") or "a reply"
