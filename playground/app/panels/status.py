"""The current stage: what the user said, how far the goals are, and the calls spent."""

from playground.app.controller import PlayController
from playground.app.inspection import pointing_at
from playground.app.markup import Html, clickable, el
from playground.app.words import budget_of, kind_of
from playground.contract.goals import Explanation
from playground.engine.board import Board
from playground.play.progress import instruction_in_force

LONG_LINE = 110
"""A longer instruction is set smaller, so that the goals stay in view."""
_SIGNS = {1: "✓", 0: "○", -1: "✕", None: ""}


def status_panel(controller: PlayController) -> None:
    clickable(
        status(controller.shown.board, controller.highlight),
        "status",
        lambda names: toggle_highlight(controller, names),
    )


def toggle_highlight(controller: PlayController, names: str) -> None:
    chosen = tuple(names.split())
    controller.highlight = () if chosen == controller.highlight else chosen


def status(board: Board, highlight: tuple[str, ...] = ()) -> Html:
    stage = board.stage
    faults = [el("div.fault", f"⚠ Fault: {effect}") for effect in board.faults]
    if stage is None:
        return el(
            "div.card.status",
            el("div.eyebrow", "Free play"),
            el("div.said", "Ask for anything. It becomes verified stages."),
            faults,
        )
    said = instruction_in_force(board)
    tags = [kind_of(stage), *(["interruption"] if stage.interrupts else [])]
    tags += ["withdrawn"] if stage.cause == "withdrawn" else ["injected"] if stage.origin == "injected" else []
    return el(
        "div.card.status",
        el("div.eyebrow", f"Stage {board.index + 1} of {len(board.stages)}", [el("span.tag", tag) for tag in tags]),
        el("div.said.long" if len(said) > LONG_LINE else "div.said", f"“{said}”")
        if said
        else el("div.said.muted", "The user is about to speak."),
        stage.description != said and el("div.muted.clamped", stage.description, title=stage.description),
        [goal_bar(goal, highlight) for goal in board.goals],
        el("div.budget", budget_of(stage), stage.efficiency and el("span.tag", stage.efficiency.lower())),
        faults,
    )


def goal_bar(goal: Explanation, highlight: tuple[str, ...] = ()) -> Html:
    """Clicking a goal, or one of its parts, highlights its objects."""
    filled = 100 if goal.verdict == 1 else round(100 * max(0, min(1, goal.have / max(1, goal.need))))
    parts = [
        el(
            "span.chip",
            _SIGNS[part.verdict] or ("✓" if part.have >= part.need else ""),
            f" {part.text} ",
            el("b", f"{part.have}/{part.need}"),
            **pointing_at(part, highlight),
        )
        for part in goal.parts
    ]
    return el(
        f"div.goal.verdict{goal.verdict}",
        el(
            "div.goal-head",
            el("span.clamped", f"{_SIGNS[goal.verdict]} {goal.text}", title=goal.text),
            el("b", f"{goal.have} of {goal.need} needed"),
            **pointing_at(goal, highlight),
        ),
        el("div.bar", el("div", style=f"width:{filled}%")),
        el("div.chips", parts) if parts else goal.missing and el("div.muted", goal.missing),
    )
