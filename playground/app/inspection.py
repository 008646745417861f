"""One step in the contract's terms, as markup: each verdict, what it was given, and how they were combined."""

import json
import linecache
from collections.abc import Iterator
from pathlib import Path

from playground.app.markup import Html, el
from playground.contract.goals import Explanation
from playground.engine.events import Called, LogCheck, LogEntry, Said, StageEnded, Verified
from playground.engine.run import Node
from playground.engine.state import StageRow
from playground.engine.step import MAX_FORGIVEN
from playground.engine.turn import events_of

MAX_LOG_LINES = 200

_VERDICTS = {1: "1 (passed)", 0: "0 (not yet)", -1: "-1 (failed)"}


def inspected_stage(node: Node) -> StageRow | None:
    """The stage that the step's move was made in, as it stands after the step."""
    before = node.parent.board.active if node.parent else None
    return next((row for row in node.board.stages if before and row.id == before.id), node.board.stage)


def inspection(node: Node, highlight: tuple[str, ...] = ()) -> Html:
    board, row = node.board, inspected_stage(node)
    checks = events_of(Verified, node.events)
    endings = [
        el(
            f"div.notice.{'bad' if ended.status == 'failed' else 'good'}",
            el(
                "div", el("b", f"Stage {board.number_of(ended.stage)} {ended.status}. "), ended.note or ended.efficiency
            ),
        )
        for ended in events_of(StageEnded, node.events)
    ]
    return el(
        "div.inspector",
        el(
            "div",
            el("b", f"Step {node.depth}: "),
            el("code", node.move) if node.move else "the start",
            node.move and el("span.tag", f"by {node.note.by}"),
        ),
        endings,
        [_verification(node, check, highlight) for check in checks] or _unverified(node, highlight),
        [_judgement(node, said) for said in events_of(Said, node.events) if said.verdict],
        row and _card(f"Budget of stage {board.number_of(row.id)}", budget_arithmetic(row)),
    )


def budget_arithmetic(row: StageRow) -> str:
    used = row.effective_calls
    target = (
        "There is no target."
        if row.target is None
        else f"{used} {'≤' if used <= row.target else '>'} target {row.target}."
    )
    sign = "<" if used < row.limit else "=" if used == row.limit else ">"
    limit = f"{used} {sign} limit {row.limit}{' (raised by an injection)' if row.raised else ''}."
    rating = (
        f"Efficiency: {row.efficiency}."
        if row.efficiency
        else f"Calls left: {max(0, row.limit - used)}."
        if row.status == "active"
        else ""
    )
    effective = f"{row.calls} counted − {row.forgiven} forgiven (at most {MAX_FORGIVEN}) = {used} effective."
    return f"{effective} {target} {limit} {rating}"


def logs_given(node: Node, stage: int) -> tuple[list[LogEntry], list[LogEntry]]:
    """The `stage_log` and the `full_log` that a stage's verifier got at this step."""
    calls = [event for each in node.path() for event in events_of(Called, each.events)]
    return [call.log for call in calls if call.log and call.stage == stage], [call.log for call in calls if call.log]


def observation_table(title: str, observation: object) -> Html:
    """A row for each array or value in the JSON data, under the subscripts that reach it."""
    rows = [
        el("tr", el("td", el("code", path)), el("td", el("code", value))) for path, value in _leaves(observation, "obs")
    ]
    return el(
        "div.inspector", el("div", el("b", title), el("span.muted", " (to four decimals)")), el("table.rows", rows)
    )


def _leaves(data: object, path: str) -> Iterator[tuple[str, str]]:
    if isinstance(data, dict) and data:
        for key, value in data.items():
            yield from _leaves(value, f"{path}[{json.dumps(key)}]")
    else:
        yield path, _written(data)


def _written(value: object) -> str:
    """As JSON, but with numbers rounded to four decimals."""
    if isinstance(value, list):
        return f"[{', '.join(map(_written, value))}]"
    return json.dumps(round(value, 4) if isinstance(value, float) else value, default=str)


def _verdict(value: int) -> str:
    return _VERDICTS.get(value, f"{value} (a count)")


def _card(title: str, *body: object) -> Html:
    return el("div.card", el("div.eyebrow", title), *body)


def _verification(node: Node, check: Verified, highlight: tuple[str, ...]) -> Html:
    goals, log = check.combined
    how = "the minimum" if check.verdict == min(goals, log) and check.goals_score is None else "the stage's own rule"
    source = ", the minimum of:" if check.goals else ", as there are none."
    return _card(
        f"Verification of stage {node.board.number_of(check.stage)}",
        el(
            "div",
            el("b", "Goals: "),
            f"{_verdict(goals)}{source}" if check.goals_score is None else f"{goals}, by the stage's own rule.",
        ),
        _goals(check.goals, highlight),
        _log_check(node, check.stage, check.log)
        if check.log
        else el("div", el("b", "Log: "), "1, as there is no log verifier."),
        el(
            "div",
            el("b", "Combined: "),
            el("code", f"combine_stage_completion({goals}, {log})"),
            f" = {_verdict(check.verdict)}, by {how}.",
        ),
    )


def _unverified(node: Node, highlight: tuple[str, ...]) -> Html | None:
    if not node.board.goals:
        return None
    calls = events_of(Called, node.events)
    why = (
        "the call was refused before it moved anything"
        if calls and not calls[0].ok
        else "only a call in an action stage does that"
    )
    return _card(
        f"Goals of stage {node.board.index + 1}",
        el("div.muted", f"This step verified nothing: {why}. In this scene the goals stand as follows."),
        _goals(node.board.goals, highlight),
    )


def _goals(goals: tuple[Explanation, ...], highlight: tuple[str, ...]) -> Html:
    def item(goal: Explanation) -> Html:
        line = el(
            "div",
            goal.verdict is not None and [el("code", goal.goal), " → ", el("b", goal.verdict), ": "],
            f"{goal.text}, {goal.have} of {goal.need}",
            goal.missing and el("span.muted", f" ({goal.missing})"),
            **pointing_at(goal, highlight),
        )
        return el("li", line, bool(goal.parts) and _goals(goal.parts, highlight))

    return el("ul", [item(goal) for goal in goals])


def pointing_at(goal: Explanation, highlight: tuple[str, ...]) -> dict[str, object]:
    """The attributes that make an element highlight a goal's objects when it is clicked."""
    if not goal.objects:
        return {}
    chosen = str(goal.objects == highlight).lower()
    return {
        "data_id": " ".join(goal.objects),
        "role": "button",
        "aria_pressed": chosen,
        "title": "Highlight in the scene",
    }


def _log_check(node: Node, stage: int, check: LogCheck) -> Html:
    stage_log, full_log = logs_given(node, stage)
    # A stored step names no path, so only a step that today's code has played can show its line.
    source = linecache.getline(check.file, check.line).strip() if node.state and Path(check.file).is_absolute() else ""
    return el(
        "div",
        el("b", "Log: "),
        _verdict(check.verdict),
        bool(check.line)
        and [f", returned from line {check.line} of {Path(check.file).name}", source and [": ", el("code", source)]],
        el("div.pair", _entries("stage_log", stage_log), _entries("full_log", full_log)),
        check.printed and ["It printed:", el("pre", check.printed)],
    )


def _entries(name: str, entries: list[LogEntry]) -> Html:
    lines = [
        f"Log({entry.content!r}, function={entry.function!r}, stage_id={entry.stage_id}"
        + (f", action={entry.action!r})" if entry.action else ")")
        for entry in entries[-MAX_LOG_LINES:]
    ]
    earlier = [f"… {len(entries) - len(lines)} earlier entries"] if len(entries) > len(lines) else []
    return el("div", el("code", name), el("pre", "\n".join([*earlier, *lines]) or "[]"))


def _judgement(node: Node, said: Said) -> Html:
    expected = node.parent.board.expected_answer if node.parent else None
    by = f"a person, overriding the judge's {said.overrides}" if said.overrides else "the judge"
    verdict = "not judged" if said.verdict == "unjudged" else f"{said.verdict}, by {by}"
    return _card(
        "Judgement",
        el("div", el("b", "Reply: "), said.text),
        el("div", el("b", "Expected: "), expected or "The stage gives only a free-form prompt."),
        el("div", el("b", "Verdict: "), f"{verdict}. {said.reason}"),
    )
