"""What happens between one stage and the next."""

from copy import copy
from random import Random

from playground.contract.faults import BaseError, FaultContext
from playground.contract.transitions import BaseStageEnvironmentTransition
from playground.engine.authors import AuthorError, authors_code, copied
from playground.engine.events import Efficiency, FaultsActivated, Instructed, SceneChanged, StageEnded, Status
from playground.engine.log_history import NO_LOGS
from playground.engine.state import CAUSE_NOTES, Cause
from playground.engine.turn import Turn
from playground.engine.verification import verify
from playground.world.errors import SceneError
from playground.world.scene import Scene


def pass_stage(turn: Turn, note: str = "") -> None:
    """Pass the active stage, and then each continuation that is already satisfied."""
    cause: Cause | None = None
    while True:
        row = turn.slot.row
        optimal = row.target is not None and row.effective_calls <= row.target
        efficiency: Efficiency = "UNASSESSED" if row.target is None else "OPTIMAL" if optimal else "ACCEPTABLE"
        end_stage(turn, "passed", efficiency, note, cause)
        if not move_on(turn):
            return None
        if row.kind != "action" or row.resets or not _already_satisfied(turn):
            return enter(turn, interrupting=row.kind == "action")
        cause = "satisfied"


def fail_stage(turn: Turn, reason: str, efficiency: Efficiency | None = None) -> None:
    end_stage(turn, "failed", efficiency, reason)
    turn.update(outcome="failed")


def end_stage(
    turn: Turn, status: Status, efficiency: Efficiency | None, note: str = "", cause: Cause | None = None
) -> None:
    note = CAUSE_NOTES[cause] if cause else note
    turn.update_row(status=status, efficiency=efficiency, cause=cause, note=note)
    turn.emit(StageEnded(stage=turn.slot.row.id, status=status, efficiency=efficiency, note=note))
    leave(turn)


def leave(turn: Turn) -> None:
    """Drop all that belongs to the stage that was active."""
    turn.update(hidden=False, unsure=False, expected_answer=None, goals_hold_since=None, faults=(), stage_log=NO_LOGS)


def move_on(turn: Turn) -> bool:
    """Go to the next waiting stage, resetting the scene if the ended one asks for it. If none is left, end the run."""
    state, ended = turn.state, turn.slot.row
    following = next_waiting(turn, state.index + 1)
    if following is None:
        finish(turn)
        return False
    if ended.resets:
        turn.update(scene=state.setup.scene)
        turn.emit(SceneChanged(stage=ended.id, cause="reset", text="The scene is reset.", scene=state.setup.scene))
    turn.update(index=following)
    return True


def finish(turn: Turn) -> None:
    turn.update(outcome="finished" if turn.state.marked else "succeeded")


def next_waiting(turn: Turn, start: int) -> int | None:
    slots = turn.state.slots
    return next((index for index in range(start, len(slots)) if slots[index].row.status == "waiting"), None)


def enter(turn: Turn, *, interrupting: bool) -> None:
    """Make the stage at `index` active. An interrupting instruction stays hidden until the agent's next move."""
    slot = turn.slot
    interrupting = interrupting and slot.row.instruction is not None
    turn.update_row(status="active", interrupts=interrupting)
    turn.update(stage_log=NO_LOGS)
    if slot.stage.entry_transition:
        run_transition(turn, slot.stage.entry_transition)
    for _, extra in slot.extras:
        if isinstance(extra, BaseStageEnvironmentTransition):
            run_transition(turn, extra, injected=True)
    measure_from_here(turn)
    activate_faults(turn, [extra for _, extra in slot.extras if isinstance(extra, BaseError)] + _drawn_faults(turn))
    if interrupting and turn.state.held is None:
        turn.update(hidden=True)
    else:
        deliver(turn)


def measure_from_here(turn: Turn) -> None:
    """Show the active stage's goals the scene in which it begins."""
    stage = turn.slot.stage
    with authors_code(f"A goal of {turn.slot.row.name}"):
        goals = [goal.measured_from(turn.state.scene) for goal in stage.goals]
    if any(new is not old for new, old in zip(goals, stage.goals, strict=True)):
        stage = copy(stage)
        stage.goals = goals
        turn.update_slot(turn.slot.but(stage=stage))


def deliver(turn: Turn) -> None:
    """Give the agent the active stage's instruction, and fix the answer that it expects."""
    row, answer = turn.slot.row, None
    if row.kind == "question":
        with authors_code(f"The expected answer of {row.name}"):
            answer = copied(turn.slot.stage).expected_answer(turn.state.scene)
    if answer is not None:
        answer = "" if str(answer).isspace() else str(answer)
    turn.update(hidden=False, expected_answer=answer)
    if row.instruction is not None:
        turn.emit(Instructed(stage=row.id, text=row.instruction, interruption=row.interrupts))


def run_transition(turn: Turn, transition: BaseStageEnvironmentTransition, *, injected: bool = False) -> None:
    before, what = turn.state.scene, f"The transition {type(transition).__name__}"
    with authors_code(what):
        working = copied(transition)
        try:
            after = working.apply(before)
            if not isinstance(after, Scene):
                raise AuthorError.at(what, f"apply returned {after!r:.80}. Return the changed scene.", working.apply)
            text = str(working.describe(before, after))
        except SceneError as error:
            if not injected:
                raise
            after, text = before, f"An injected event could not happen: {error}"
    turn.update(scene=after)
    turn.emit(SceneChanged(stage=turn.stage_id, cause="transition", text=text, scene=after))


def activate_faults(turn: Turn, faults: list[BaseError]) -> None:
    if not faults:
        return
    state = turn.state
    active = list(state.faults)
    for declared in faults:
        with authors_code(f"The fault {type(declared).__name__}"):
            fault, goals = copied((declared, turn.slot.stage.goals if state.active else []))
            rng = Random(f"{state.setup.seed}/{turn.stage_id}/{fault.name}")
            taken = frozenset(name for other in active for name in (*other.hidden, *other.ungraspable))
            fault.activate(FaultContext(state.scene, goals, rng, taken, state.attributes))
            active.append(fault)
            effects = tuple(str(each.describe()) for each in active[len(state.faults) :])
    turn.update(faults=tuple(active))
    turn.emit(FaultsActivated(stage=turn.stage_id, effects=effects))


def _drawn_faults(turn: Turn) -> list[BaseError]:
    declared = turn.slot.stage.error_parameters
    if not turn.state.setup.faults_on or not declared.possible_errors:
        return []
    rng = Random(f"{turn.state.setup.seed}/{turn.stage_id}")
    count = rng.randint(declared.min_active_errors, declared.max_active_errors)
    return rng.sample(declared.possible_errors, min(count, len(declared.possible_errors)))


def _already_satisfied(turn: Turn) -> bool:
    row = turn.slot.row
    if row.kind != "action" or row.instruction is not None or row.resets or row.has_event:
        return False
    check, _ = verify(turn.slot, turn.state, explained=not turn.planning)
    if check.verdict == 1:
        turn.emit(check)
    return check.verdict == 1
