"""Putting into words why a stage cannot be passed, or not within a budget."""

from math import inf

from playground.checks.checker.attempts import QUICK, Attempt, StageSearch
from playground.checks.checker.report import Findings, label
from playground.checks.checker.route import Leg, Route
from playground.contract import transitions
from playground.contract.stages import BaseTaskStage, has_log_verifier, needs_its_goals
from playground.contract.wording import counted
from playground.engine.authors import authors_code
from playground.engine.moves import PASS, Move
from playground.engine.state import State
from playground.engine.verification import explain
from playground.solver import calls_offered
from playground.solver.edits import AppliedEdit
from playground.solver.keys import arguments_read
from playground.solver.lower_bounds import follows_the_rules, lower_bound
from playground.world.scene import Scene

_UNDECIDED = (
    "Play it by hand, or help the search: give goals an explain(), annotate the tools' arguments "
    "with their choices, or split the stage."
)
_UNDECIDED_IN_A_SIMULATOR = "Play it by hand, from the saved run. Nothing is ever ruled out in a kinematic scene."


def why_hopeless(trial: StageSearch, before: list[Leg]) -> tuple[str, str] | None:
    """The cause and the mend, if the stage cannot be passed however the stages of `before` went."""
    entry, stage = trial.entry, trial.slot.stage
    if not needs_its_goals(stage):
        return None
    if has_log_verifier(stage) and not any(arguments_read(stage)) and not stage.verif_log_completion.__code__.co_names:
        with authors_code(f"The log verifier of {type(stage).__name__}"):
            verdict = stage.verif_log_completion([], [])
        if verdict != 1:
            return f"Its log verifier always returns {verdict}.", "Have it return 1 once the log is right."
    first = before[0].index + 1 if before else entry.index + 1
    events = [slot.stage.entry_transition for slot in entry.slots[first : entry.index + 1]]
    if trial.bound.motions != inf or any(each and type(each).__module__ != transitions.__name__ for each in events):
        return None
    # Another way through the earlier stages may leave a button up, or an item in another state.
    released = entry.scene.but(buttons=tuple(button.but(pressed=False) for button in entry.scene.buttons))
    if before and (released != entry.scene or released.states) and lower_bound(stage, released).motions != inf:
        return None
    goals = "; ".join(f"{goal.text} ({goal.have} of {goal.need} on entry)" for goal in explain(stage, entry.scene))
    return (
        f"No scene that the robot can make meets its goals: {goals}.",
        "Ask for less, drop a goal that contradicts another, or put the missing objects in the scene.",
    )


def report_target(findings: Findings, route: Route, trial: StageSearch, shortest: Attempt) -> None:
    entry, target, way = trial.entry, trial.slot.row.target, shortest.way
    if way is None or target is None or (needed := len(way.calls)) <= target:
        return
    moves, name = [*route.moves_to(entry.index), *way.moves], label(entry, entry.index)
    within = Attempt(None, True) if shortest.proven else trial.any_way(target)
    if within.proven:
        after = " from where the stages before it end" if any(leg.way.calls for leg in route.legs) else ""
        message = f"{name} cannot be OPTIMAL: its target is {target}, and it takes {counted(needed, 'call')}{after}."
        findings.add("target-too-small", entry.index, message, f"Raise target_tool_calls to {needed}.", moves)
    elif within.way is None:
        message = f"{name} passes in {counted(needed, 'call')}. Whether its target of {target} can be met is undecided."
        findings.add("undecided", entry.index, message, _UNDECIDED, moves)


def report_blocked(
    findings: Findings, route: Route, trial: StageSearch, beyond: Attempt, hopeless: tuple[str, str] | None
) -> None:
    entry, limit = trial.entry, trial.slot.row.limit
    name, moves = label(entry, entry.index), route.moves_to(entry.index)
    cause, before = _scene_change_on_entry(route, entry)
    if beyond.way:
        needed = len(beyond.way.calls)
        takes = "it takes" if beyond.proven else "the shortest solution found takes"
        message = f"{name} has a limit of {counted(limit, 'call')}, but {takes} {needed}{cause and f' after {cause}'}."
        mend = f"Raise max_tool_calls to {needed} or more, or split the stage{cause and f', or drop {cause}'}."
        return findings.add("budget-too-small", entry.index, message, mend, [*moves, *beyond.way.moves])
    if cause and StageSearch(entry.but(scene=before)).any_way(limit, QUICK).way:
        message = f"{name} could be passed, but not after {cause}. {hopeless[0] if hopeless else ''}".strip()
        return findings.add("budget-too-small", entry.index, message, f"Change {cause}, or the goals.", moves)
    within = "" if beyond.proven else f" within its limit of {limit}, and no longer one was found"
    why, mend = hopeless or (f"No sequence of calls passes it{within}.", _mend_for(trial.slot.stage))
    moves += _best_try(trial)
    return findings.add("unsolvable", entry.index, f"{name} cannot be passed. {why}", mend, moves)


def report_applied_edit(findings: Findings, route: Route, entry: State, edit: AppliedEdit) -> None:
    findings.add(
        "edit-already-applied",
        entry.index,
        f"{label(entry, entry.index)}: no way to pass it was found. {edit}",
        f'Start the task {"without" if edit.present else "with"} "{edit.value}" in {edit.attribute}. '
        "If the constructor edits the attributes as it builds the stages, give SituationInit a copy made before that.",
        [*route.moves_to(entry.index), *edit.moves],
    )


def report_undecided(findings: Findings, route: Route, entry: State, attempt: Attempt, beyond: Attempt) -> None:
    limit = entry.slots[entry.index].row.limit
    found = f" One of {counted(len(beyond.way.calls), 'call')} exists." if beyond.way else ""
    left = "every way through the stages before it" if attempt.proven else "every sequence of calls"
    findings.add(
        "undecided",
        entry.index,
        f"{label(entry, entry.index)}: no solution within its limit of {limit} was found, "
        f"but the search could not try {left}.{found}",
        _UNDECIDED if follows_the_rules(entry.scene) else _UNDECIDED_IN_A_SIMULATOR,
        route.moves_to(entry.index),
    )


def _scene_change_on_entry(route: Route, entry: State) -> tuple[str, Scene]:
    """The reset or transition that changed the scene since the robot last acted, and the scene before it."""
    acted = next((leg for leg in reversed(route.legs) if leg.way.calls), None)
    before = acted.scene_left if acted else entry.setup.scene
    if before.key != entry.scene.key:
        for index in range(entry.index, acted.index if acted else -1, -1):
            if index and entry.slots[index - 1].row.resets:
                return f"the reset at the end of stage {index}", before
            if transition := entry.slots[index].stage.entry_transition:
                return f"the transition {type(transition).__name__} of stage {index + 1}", before
    return "", before


def _mend_for(stage: BaseTaskStage) -> str:
    if has_log_verifier(stage):
        return "Compare the log verifier with the entries that the tools leave, and with what the goals need."
    return "Check that the tools can do what the goals need, and that no strict goal fails on the way."


def _best_try(trial: StageSearch) -> list[Move]:
    """Moves that show the obstacle: those that meet the goals alone, or else a first call."""
    entry, stage = trial.entry, trial.slot.stage
    if stage.goals and has_log_verifier(stage):
        goals_only = BaseTaskStage.__new__(BaseTaskStage)
        vars(goals_only).update(vars(stage))
        relaxed = StageSearch(entry.with_slot(entry.index, trial.slot.but(stage=goals_only)))
        if way := relaxed.any_way(trial.slot.row.limit, QUICK).way:
            return list(way.moves)
    return [*([PASS] if entry.hidden else []), *calls_offered(entry)[0][:1]]
