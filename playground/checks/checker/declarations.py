"""What can be told from a stage's declaration and its entry, without a search."""

import json
from collections.abc import Mapping
from contextlib import suppress

from playground.checks.checker.report import Findings, label
from playground.checks.checker.route import Route
from playground.contract.errors import ScenarioError, UnsavableError
from playground.contract.specs import preferring
from playground.contract.stages import BaseTaskStage
from playground.engine.authors import AuthorError, authors_code
from playground.engine.moves import PASS, Move
from playground.engine.step import allows
from playground.engine.verification import explain, verify
from playground.solver import calls_offered
from playground.solver.keys import frozen
from playground.solver.lower_bounds import follows_the_rules


def review_stages(findings: Findings, route: Route) -> None:
    start, worked = route.start, False
    for index, slot in enumerate(start.slots):
        row, name, moves = slot.row, label(start, index), route.moves_to(index)
        worked = worked or row.kind == "action"
        if (
            row.resets
            and worked
            and not _resets_by_design(route, index)
            and any(row.interaction == each.row.interaction for each in start.slots[index + 1 :])
        ):
            findings.add(
                "reset-undoes-progress",
                index,
                f"{name} resets the scene, though stage {index + 2} goes on with the same interaction.",
                "Pass reset_at_end=False. AskingBaseStage resets unless it is told not to.",
                route.moves_to(index + 1),
            )
        worked = worked and not row.resets
        if row.kind != "action" and slot.stage.global_parameters.allow_tools_before_answer and row.limit <= 1:
            findings.add(
                "no-room-to-look",
                index,
                f"{name} allows tools before the reply, but with a limit of {row.limit} the first call fails it.",
                "Set max_tool_calls to 2 or more, or allow no tools.",
                [*moves, *_a_look(route, index)],
            )
        if row.kind == "action" and row.instruction is not None and _holds_on_entry(route, index):
            findings.add(
                "solved-on-entry",
                index,
                f"{name} already verifies as 1 when its instruction arrives, so any harmless call passes it.",
                "Start from another scene, reset before it, or check the log.",
                moves,
            )
        if row.target is None:
            findings.add(
                "no-target",
                index,
                f"{name} has no target, so it will be UNASSESSED. MAGMA's generator needs an exact one.",
                "Set target_tool_calls.",
                route.moves_to(index + 1),
            )
        if row.interrupts:
            findings.add(
                "interruption",
                index,
                f"{name} follows an action stage, so its instruction will arrive as an interruption.",
                f"If that is not meant, set the answer flag on stage {index}.",
                [*moves, PASS],
            )


def _resets_by_design(route: Route, index: int) -> bool:
    """Whether it is a usual reset that does not set the next stage back.

    MAGMA's action stages often reset, to free a button or a mug. So may the words that open an interaction, once the
    work of the one before is reported.
    """
    leg = route.leg_at(index)
    slots = route.start.slots
    if slots[index].row.kind == "action":
        if follows_the_rules(route.start.scene):
            return False
    elif (
        slots[index - 1].row.origin != "completion" or slots[index - 1].row.interaction == slots[index].row.interaction
    ):
        return False
    if leg is None or not leg.passed or leg.way.end.active is None:
        return True
    following = leg.way.end.active.stage
    before, after = (
        sum(goal.shortfall for goal in explain(following, scene)) for scene in (leg.scene_left, leg.way.end.scene)
    )
    return after <= max(before, 1)


def _holds_on_entry(route: Route, index: int) -> bool:
    leg = route.leg_at(index)
    with suppress(AuthorError):  # A run never verifies on entry, so a verifier may rely on a first log entry.
        if leg and not leg.after_unpassed_stage:
            return verify(leg.entry.slots[index], leg.entry, explained=False)[0].verdict == 1
    return False


def _a_look(route: Route, index: int) -> list[Move]:
    if (leg := route.leg_at(index)) is None:
        return []
    allowed = [call for call in calls_offered(leg.entry)[0] if allows(leg.entry.active, call.name)]
    return [*([PASS] if leg.entry.hidden else []), *allowed[:1]]


def review_specs(findings: Findings, route: Route, authored: Mapping[int, BaseTaskStage]) -> None:
    """Save each stage and load it again. A class is reported once."""
    reported = set()
    for index, stage in authored.items():
        if type(stage) not in reported and (problem := _spec_problem(stage)):
            reported.add(type(stage))
            mend = (
                "Have _to_spec_arguments() return every argument of the constructor, as it was given, "
                "and change nothing on a stage once it is built."
            )
            findings.add("spec-mismatch", index, f"{label(route.start, index)} {problem}", mend)


def _spec_problem(declared: BaseTaskStage) -> str | None:
    stage = declared.as_written
    try:
        with authors_code("Saving it"):
            spec = json.loads(json.dumps(stage.to_spec()))
    except AuthorError as error:
        cause = error.__cause__
        if isinstance(cause, UnsavableError) and cause.name == type(stage).__name__:
            return f"cannot be saved: {cause.problem}"
        return f"cannot be saved: {error.problem}"
    try:
        with authors_code("Loading it"), preferring(type(stage).__module__):
            loaded = type(stage).from_spec(spec)
    except ScenarioError as error:
        return f"cannot be loaded from its own spec. {error}"
    # MAGMA's generator stamps the request's type on a stage that is already built.
    differing = [
        text for name in _changed(stage, loaded) if name != "request_type" for text in _how(name, stage, loaded)
    ]
    return f"comes back from its spec with a different {', '.join(differing)}." if differing else None


def _changed(saved: object, loaded: object) -> list[str]:
    names = dict.fromkeys([*vars(saved), *vars(loaded)])
    return [name for name in names if frozen(getattr(saved, name, None)) != frozen(getattr(loaded, name, None))]


def _how(name: str, saved: object, loaded: object, depth: int = 2) -> list[str]:
    """The attribute, or those inside it that differ. With both values, where they are simple."""
    was, now = getattr(saved, name, None), getattr(loaded, name, None)
    if all(isinstance(value, str | int | float | None) for value in (was, now)):
        return [f"{name} ({now!r:.40} in place of {was!r:.40})"]
    parts = _changed(was, now) if depth and type(was) is type(now) and hasattr(was, "__dict__") else []
    return [f"{name}.{text}" for part in parts for text in _how(part, was, now, depth - 1)] or [name]
