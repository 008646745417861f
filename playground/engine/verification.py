"""Asking a stage's goals and log verifier for their verdicts, and putting a failure into words."""

from copy import copy
from pathlib import Path

from playground.contract.goals import BadVerdictError, Explanation, checked_verdict
from playground.contract.logs import copying_contents
from playground.contract.scoring import BaseScoringStage, checked_score
from playground.contract.stages import BaseTaskStage, has_log_verifier, has_own_verdicts
from playground.engine.authors import AuthorError, authors_code, captured_prints, copied, traced
from playground.engine.events import LogCheck, Verified
from playground.engine.moves import Call, JointCalls
from playground.engine.state import Slot, State
from playground.world.scene import Scene

MAX_PRINTED = 4000


def verify(slot: Slot, state: State, *, explained: bool) -> tuple[Verified, BaseTaskStage]:
    """The verdicts, and the copy of the stage that gave them, with whatever it now keeps on `self`."""
    with authors_code(f"A goal of {slot.row.name}"):
        stage = _working_copy(slot.stage)
        verdicts = [goal.verdict(state.scene) for goal in stage.goals]
    log = _check_log(stage, state, explained) if has_log_verifier(stage) else None
    goals_verdict, combine = min(verdicts, default=1), stage.combine_stage_completion
    with authors_code(f"Combining the verdicts of {slot.row.name}"):
        score = stage.score_goals(state.scene) if isinstance(stage, BaseScoringStage) else goals_verdict
        verdict = checked_verdict(combine, combine(score, log.verdict if log else 1))
    reports = explain(slot.stage, state.scene) if explained else ()
    goals = tuple(report.but(verdict=given) for report, given in zip(reports, verdicts, strict=False))
    check = Verified(stage=slot.row.id, goals=goals, goals_verdict=goals_verdict, log=log, verdict=verdict)
    return check if score == goals_verdict else check.but(goals_score=score), stage


def explain(stage: BaseTaskStage, scene: Scene) -> tuple[Explanation, ...]:
    """How each of the stage's goals stands in `scene`. The stage is left as it was."""
    with authors_code(f"A goal of {type(stage).__name__}"), captured_prints():
        return tuple(goal.report(scene) for goal in copied(stage.goals))


def why_failed(check: Verified, call: Call | JointCalls, description: str) -> str:
    """The sentence for a verdict of -1."""
    if broken := [goal for goal in check.goals if goal.verdict == -1]:
        return f'{call} broke the goal "{broken[0].text}"' + (f": {broken[0].missing}." if broken[0].missing else ".")
    if check.log and check.log.verdict == -1:
        where = f" at line {check.log.line} of {Path(check.log.file).name}" if check.log.line else ""
        return f'The log check rejected {call} (it returned -1{where}), in a stage that wants: "{description}"'
    return f"After {call}, combine_stage_completion returned -1, with the goals at {check.combined[0]}."


def why_unfinished(slot: Slot, state: State, check: Verified | None) -> str:
    """What kept a stage from passing, as a clause. `check` is None if the last call did not verify it."""
    if slot.row.kind != "action":
        return "no reply had been accepted"
    ran, check = check is not None, check or verify(slot, state, explained=True)[0]
    shortfalls = [_shortfall(goal) for goal in check.goals if goal.verdict != 1]
    if check.goals_score is not None and check.verdict != 1:
        own_rule = (
            f"the stage scored its goals as {check.goals_score}, and combine_stage_completion{check.combined} was 0"
        )
        return "; ".join([own_rule, *shortfalls])
    if check.goals_verdict != 1 and check.verdict != 1:
        return "; ".join(shortfalls)
    since = state.goals_hold_since
    held = f"the goals have held since step {since}" if since else "the goals hold"
    if check.verdict == 1:
        return f"{held}, but " + ("the call was one too many" if ran else "only a call that runs verifies a stage")
    if check.log and check.log.verdict != 1:
        stayed = f"the log check stayed at {check.log.verdict}"
        return f"{held}, but {stayed}" if check.goals else stayed
    return f"{held}, but combine_stage_completion stayed at 0"


def _shortfall(goal: Explanation) -> str:
    missing = f" ({goal.missing})" if goal.missing else ""
    return f'the goal "{goal.text}" stood at {goal.have} of {goal.need}{missing}'


def _working_copy(stage: BaseTaskStage) -> BaseTaskStage:
    """A copy of all that verifying could change. Without a verifier of its own, that is only the stage's goals."""
    if has_own_verdicts(stage):
        return copied(stage)
    working = copy(stage)
    working.goals = copied(stage.goals)
    return working


def _check_log(stage: BaseTaskStage, state: State, explained: bool) -> LogCheck:
    verifier, what = stage.verif_log_completion, f"The log verifier of {type(stage).__name__}"
    logs = state.stage_log.for_verifier(), state.full_log.for_verifier()
    checked = checked_score if isinstance(stage, BaseScoringStage) else checked_verdict
    if not explained:
        with authors_code(what), copying_contents():
            return LogCheck(verdict=checked(verifier, verifier(*logs)))
    try:
        with authors_code(what), copying_contents(), captured_prints() as output:
            value, file, line = traced(verifier, *logs, watching=stage.as_written.verif_log_completion)
    finally:
        print(output.getvalue(), end="")
    try:
        verdict = checked(verifier, value)
    except BadVerdictError as error:
        raise AuthorError(what, str(error), file, line) from None
    return LogCheck(verdict=verdict, file=file, line=line, printed=output.getvalue()[:MAX_PRINTED])
