"""What Compare says about two branches, as markup."""

from collections.abc import Sequence
from dataclasses import dataclass

from playground.app.markup import Html, el
from playground.app.words import budget_of, outcome_of
from playground.engine.events import Called, Said, StageEnded, Verified
from playground.engine.run import Node
from playground.engine.turn import events_of
from playground.runs.comparing import StepPair
from playground.runs.thresholds import STATUS_SIGNS

AROUND = 30
"""The steps listed on each side of the one in view."""


@dataclass(frozen=True)
class StepWords:
    move: str
    verdicts: str
    budgets: str


def words_of(node: Node) -> StepWords:
    """The verdicts and budgets are those of the stages that the step worked on or ended."""
    board = node.board
    involved = {event.stage for event in node.events if isinstance(event, Called | Said | Verified | StageEnded)}
    rows = [(number, row) for number, row in enumerate(board.stages, 1) if row.id in involved]
    if not rows and board.stage:
        rows = [(board.index + 1, board.stage)]
    verdicts = [f"Call failed: {called.message}" for called in events_of(Called, node.events) if not called.ok]
    verdicts += [f"Reply: {said.verdict}" for said in events_of(Said, node.events) if said.verdict]
    checks = {check.stage: check for check in events_of(Verified, node.events)}
    for number, row in rows:
        verdict = f"{STATUS_SIGNS[row.status]} Stage {number} {row.status}"
        if check := checks.get(row.id):
            verdict += f" (goals {check.combined[0]}" + (f", log {check.log.verdict})" if check.log else ")")
        verdicts.append(f"{verdict}: {row.note}" if row.note else verdict)
    budgets = [f"Stage {number}: {budget_of(row)}" if len(rows) > 1 else budget_of(row) for number, row in rows]
    return StepWords(_move_of(node), "\n".join(verdicts), "\n".join(budgets))


def parting(pairs: Sequence[StepPair], names: tuple[str, str]) -> str:
    """Where and why the branches part, in a sentence or two."""
    first = next((pair for pair in pairs if not pair.shared), None)
    if first is None:
        return "Both sides are the same branch."
    if not (first.left and first.right):
        return f"{names[first.right is None]} ends at step {first.depth - 1}. Up to there they are the same."
    lead = f"They part at step {first.depth}"
    if first.left.move != first.right.move:
        return f"{lead}, with different moves."
    if found := first.difference:
        return f"{lead}: {found.field} is {found.recorded} on the left, and {found.now} on the right."
    return f"{lead}, where the move and its verdicts are the same."


def ending(end: Node) -> Html:
    return el(f"span.badge.{end.board.outcome}", f"{outcome_of(end.board)} at step {end.depth}")


def steps_table(pairs: Sequence[StepPair], depth: int) -> Html:
    """Each row's `data-id` is its step's number."""
    near = [pair for pair in pairs if abs(pair.depth - depth) <= AROUND]
    headings = [el("th", name) for name in ("Move", "Verdict", "Budget")]
    head = el("thead", el("tr", el("th", "Step"), headings, el("th", "Step"), headings))
    table = el("table.rows", head, el("tbody", [_row(pair, depth) for pair in near]))
    more = len(near) < len(pairs) and el("div.muted", "Click the first or the last row for the steps beyond it.")
    return el("div.compared", el("div.scroll.tail", table), more)


def _move_of(node: Node) -> str:
    """A move such as `next` comes with the calls that it made."""
    move, calls = str(node.move or "start"), "; ".join(str(each.call) for each in events_of(Called, node.events))
    return move if calls in move else f"{move}: {calls}"


def _row(pair: StepPair, depth: int) -> Html:
    left, right = (words_of(node) if node else None for node in (pair.left, pair.right))
    cells = [_cells(pair, left, right), _cells(pair, right, left)]
    return el("tr.current" if pair.depth == depth else "tr", cells, data_id=pair.depth)


def _cells(pair: StepPair, own: StepWords | None, other: StepWords | None) -> list[Html]:
    if own is None:
        return [el("td.step"), el("td.muted", "This branch has ended.", colspan=3)]
    other = other or own
    return [
        el("td.step", pair.depth, pair.shared and el("div.muted", "both")),
        el(_tag(own.move, other.move), el("code", own.move)),
        el(_tag(own.verdicts, other.verdicts), own.verdicts),
        el(_tag(own.budgets, other.budgets), own.budgets),
    ]


def _tag(own: str, other: str) -> str:
    return "td" if own == other else "td.unlike"
