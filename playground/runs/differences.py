"""Whether a step, played again, agrees with its record. Wording, line numbers and prints do not count."""

from collections.abc import Iterator
from operator import attrgetter

from playground.engine.board import WorkRow
from playground.engine.events import Called, Instructed, Said, Verified, WorkChanged
from playground.engine.run import Node
from playground.engine.turn import events_of
from playground.runs.scene_differences import Comparison, scene_difference
from playground.world.record import Record

_ROW_FIELDS = {
    "status": "status",
    "efficiency": "efficiency",
    "calls": "call count",
    "forgiven": "count of forgiven calls",
    "target": "target",
    "limit": "limit",
    "kind": "kind",
}
_row_values = attrgetter(*_ROW_FIELDS)


class Difference(Record):
    """The first thing on a branch that is not as it was recorded."""

    step: int
    """The step's number on its branch. The start is 0."""
    node: int
    """The recorded node's id."""
    move: str | None
    field: str
    recorded: str
    now: str

    def __str__(self) -> str:
        where = f"step {self.step}, {self.move}" if self.move else "the start (step 0)"
        return f"At {where}: {self.field} was {self.recorded}, and is now {self.now.rstrip('.')}."

    @classmethod
    def at(cls, node: Node, field: str, recorded: object, now: object) -> "Difference":
        move = str(node.move) if node.move else None
        return cls(step=node.depth, node=node.id, move=move, field=field, recorded=_word(recorded), now=_word(now))


def first_difference(recorded: Node, played: Node) -> Difference | None:
    """Causes come before their effects: a call's result, where things are, the verdicts, and then the stages."""
    found = (
        _first_unequal(_paired(_call_facts(recorded), _call_facts(played)))
        or scene_difference(recorded.scene, played.scene)
        or _first_unequal(_stage_comparisons(recorded, played))
    )
    return Difference.at(recorded, *found) if found else None


def _first_unequal(comparisons: Iterator[Comparison]) -> Comparison | None:
    return next((each for each in comparisons if each[1] != each[2]), None)


def _stage_comparisons(recorded: Node, played: Node) -> Iterator[Comparison]:
    yield from _paired(_verdict_facts(recorded), _verdict_facts(played))
    old_rows, new_rows = recorded.board.stages, played.board.stages
    yield "the number of stages", len(old_rows), len(new_rows)
    for number, (old, new) in enumerate(zip(map(_row_values, old_rows), map(_row_values, new_rows), strict=True), 1):
        if old != new:
            for label, old_value, new_value in zip(_ROW_FIELDS.values(), old, new, strict=True):
                yield f"the {label} of stage {number}", old_value, new_value
    yield from _paired(_board_facts(recorded), _board_facts(played))


def _paired(old: dict[str, object], new: dict[str, object]) -> Iterator[Comparison]:
    return ((field, old.get(field), new.get(field)) for field in old | new)


def _call_facts(node: Node) -> dict[str, object]:
    calls = events_of(Called, node.events)
    return {
        "the call made": ", ".join(str(called.call) for called in calls),
        "the call's result": ", ".join("ok" if called.ok else "failed" for called in calls),
    }


def _verdict_facts(node: Node) -> dict[str, object]:
    facts: dict[str, object] = {}
    for check in events_of(Verified, node.events):
        stage = f"stage {node.board.number_of(check.stage)}"
        facts[f"the goals' verdict in {stage}"], facts[f"the log verdict in {stage}"] = check.combined
        facts[f"the verdict of {stage}"] = check.verdict
    for said in events_of(Said, node.events):
        facts["the reply's verdict"] = said.verdict
    return facts


def _board_facts(node: Node) -> dict[str, object]:
    board = node.board
    changes, instructions = events_of(WorkChanged, node.events), events_of(Instructed, node.events)
    return {
        "the outcome": board.outcome,
        "the active stage": board.index + 1,
        "the held call": _calls(board.held),
        "the running work's next call": _calls(board.running),
        "the parked work": _calls(*board.parked),
        "the change to the robot's work": ", ".join(
            each.change if each.ok else f"{each.change} (failed)" for each in changes
        ),
        "the instruction delivered": ", ".join(
            "an interruption" if each.interruption else "a request" for each in instructions
        ),
        "the next instruction": "hidden" if board.hidden else "not hidden",
        "the set of hidden items": ", ".join(sorted(board.hidden_cubes)),
        "the set of ungraspable items": ", ".join(sorted(board.ungraspable_cubes)),
        "the run": "marked" if board.marked else "unmarked",
    }


def _calls(*rows: WorkRow | None) -> str:
    return ", ".join("; ".join(map(str, (row.call, *row.alongside))) for row in rows if row)


def _word(value: object) -> str:
    return "none" if value is None or value == "" else str(value)
