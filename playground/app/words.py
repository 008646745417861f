"""The page's words for the contract's terms."""

import re

from playground.contract.wording import counted
from playground.engine.board import Board
from playground.engine.state import StageRow

OUTCOME_SIGNS = {"running": "▶", "succeeded": "✓", "failed": "✕", "finished": "⚑"}


def file_stem(name: str) -> str:
    return re.sub(r"\W+", "-", name).strip("-").lower()[:60] or "run"


def kind_of(row: StageRow) -> str:
    return "completion" if row.origin == "completion" else row.kind


def budget_of(row: StageRow) -> str:
    forgiven = f" (and {row.forgiven} forgiven)" if row.forgiven else ""
    target = "no target" if row.target is None else f"target {row.target}"
    return f"Calls {row.effective_calls}{forgiven}, {target}, limit {row.limit}{' (raised)' * row.raised}"


def outcome_of(board: Board) -> str:
    marked = " (marked)" if board.marked else ""
    return f"{OUTCOME_SIGNS[board.outcome]} {board.outcome}{marked}"


def efficiency_of(board: Board) -> str:
    """How the passed stages did against their targets. It is always told apart from success."""
    rated = [row.efficiency for row in board.stages if row.status == "passed" and row.efficiency != "UNASSESSED"]
    if not rated:
        return "No stage had a target."
    return f"{rated.count('OPTIMAL')} of {counted(len(rated), 'stage')} stayed within target."


def instruction_in_force(board: Board) -> str | None:
    """The words that the current stage serves: its own, or those that it continues."""
    stage = board.stage
    if stage is None:
        return None
    earlier = [row for row in board.stages[: board.index + 1] if row.instruction and row.status != "skipped"]
    if board.hidden:
        return None
    if stage.instruction:
        return stage.instruction
    own = [row for row in earlier if (row.interaction, row.request) == (stage.interaction, stage.request)]
    asks_for_action = [row for row in own if row.kind == "action"]
    return next((row.instruction for row in asks_for_action or own or earlier), None)


def in_plain_words(board: Board, *, playing: bool) -> str:
    """How the run stands, for a stakeholder."""
    stage, tally = board.stage, board.tally
    if stage is None:
        return "Ask the robot for anything."
    if board.outcome == "failed":
        return f"That went wrong. {stage.note} Undo, or start over."
    if board.outcome == "finished":
        return "Finished, with a checkpoint left out."
    if board.outcome == "succeeded":
        ending = "Stopped as asked" if any(row.cause == "stopped" for row in board.stages) else "Done"
        return f"{ending}: {counted(sum(row.status == 'passed' for row in board.stages), 'checkpoint')} passed."
    rows = [row for row in board.stages if row.status != "skipped"]
    if tally.interaction is None:
        total = sum(row.kind == "action" for row in rows)
    else:
        same = [row for row in rows if row.interaction == tally.interaction]
        total = max(row.threshold or 0 for row in [row for row in same if row.origin == "authored"] or same)
    sentences = [f"{tally.have} of {total} {tally.label[:1].lower()}{tally.label[1:]}."] if total else []
    if board.held or board.parked:
        sentences.append("The robot has set its work aside for the user.")
    elif board.queued:
        sentences.append("An interruption is on its way.")
    return " ".join([*sentences, *([] if playing else ["Press Play to go on."])])
