"""The page's words for the contract's terms."""

import re
from collections import Counter
from collections.abc import Sequence

from playground.contract.wording import counted
from playground.engine.board import Board
from playground.engine.state import StageRow
from playground.play.progress import progress_of

OUTCOME_SIGNS = {"running": "▶", "succeeded": "✓", "failed": "✕", "finished": "⚑"}
_PREAMBLE = re.compile(r"^the (goal|stage objective) (of th(is|e) stage )?is (to (have )?|that the robot )?", re.I)
"""The opening words of many of MAGMA's descriptions."""
_PYTHON_DATA = re.compile(r"[{\[]'")
_SHORT_TITLE = 28


def file_stem(name: str) -> str:
    return re.sub(r"\W+", "-", name).strip("-").lower()[:60] or "run"


def kind_of(row: StageRow) -> str:
    """A judged stage may as well state a rule, or make a request that is to be refused."""
    if row.kind == "question" and "?" not in (row.instruction or "?"):
        return "judged reply"
    return "completion" if row.origin == "completion" else row.kind


def titles_of(rows: Sequence[StageRow]) -> list[str]:
    """What each stage is, for the timeline. That is its goal if it reads well, or if it alone tells stages apart."""
    goals, described = Counter(row.title for row in rows), Counter(row.description for row in rows)
    return [_title_of(row, goal_says_more=goals[row.title] < described[row.description]) for row in rows]


def _title_of(row: StageRow, *, goal_says_more: bool) -> str:
    if row.origin == "completion":
        return "Say it is done"
    if kind_of(row) == "judged reply":
        return f"“{row.instruction}”"
    if row.kind != "action":
        return "Question" if "?" in (row.instruction or "") else "Reply"
    if row.origin == "injected" and row.description and not goal_says_more:  # Its count is not its neighbours'.
        return row.description.rstrip(".")
    reads_well = len(row.title) <= _SHORT_TITLE and ":" not in row.title  # A colon joins a class's name to its data.
    if row.title and (reads_well or goal_says_more or _PYTHON_DATA.search(row.description)):
        return row.title
    words, shortened = _PREAMBLE.subn("", row.description.rstrip("."))
    return (words[:1].upper() + words[1:] if shortened else words) or row.title or row.name


def budget_of(row: StageRow) -> str:
    forgiven = f" (and {row.forgiven} forgiven)" if row.forgiven else ""
    target = "no target" if row.target is None else f"target {row.target}"
    return f"Calls {row.effective_calls}{forgiven}, {target}, limit {row.limit}{' (raised)' if row.raised else ''}"


def outcome_of(board: Board, *, moving: bool = False) -> str:
    """A run that has not ended is only called running while the robot is `moving`."""
    marked = " (marked)" if board.marked else ""
    if board.outcome == "running" and not moving:
        return f"‖ paused{marked}" if board.active else f"○ ready{marked}"
    return f"{OUTCOME_SIGNS[board.outcome]} {board.outcome}{marked}"


def saved_outcome(outcome: str) -> str:
    """Nothing runs in a list of saved runs."""
    return "unfinished" if outcome == "running" else outcome


def efficiency_of(board: Board) -> str:
    """How the passed stages did against their targets. It is always told apart from success."""
    rated = [row.efficiency for row in board.stages if row.status == "passed" and row.efficiency != "UNASSESSED"]
    if not rated:
        return "No stage had a target."
    return f"{rated.count('OPTIMAL')} of {counted(len(rated), 'stage')} stayed within target."


def in_plain_words(board: Board, *, playing: bool) -> str:
    """How the run stands, for a stakeholder."""
    progress = progress_of(board)
    match progress.standing:
        case "idle":
            return "Ask the robot for anything."
        case "withdrawn":
            return "That request was withdrawn. Ask the robot for anything."
        case "failed":
            return f"That went wrong. {board.stages[board.index].note} Undo, or start over."
        case "finished":
            unjudged = sum(row.cause == "unjudged" for row in board.stages)
            left_out = any(row.cause == "author" or row.status == "failed" for row in board.stages)
            flaw = "a checkpoint left out" if left_out else f"{counted(unjudged, 'answer')} not judged"
            return f"Finished, with {flaw}."
        case "done" | "stopped":
            return f"{'Done' if progress.standing == 'done' else 'Stopped as asked'}: {progress.count}."
    sentences = [f"{progress.count}."] if progress.total else []
    if board.held or board.parked:
        sentences.append("The robot has set its work aside for the user.")
    elif board.queued:
        sentences.append("An interruption is on its way.")
    return " ".join([*sentences, *([] if playing else ["Press Play to go on."])])
