"""The pure function that grows a run. Read top to bottom, it gives the stage rules.

What happens between stages is in `boundary.py`, and live changes to the stages are in `injection.py` and
`amendments.py`.
"""

from collections.abc import Iterable
from copy import deepcopy

from playground.contract.skills import BaseSkill
from playground.contract.tasks import BaseTask, SituationInit
from playground.contract.tools import tools_of
from playground.contract.wording import counted
from playground.engine import amendments, boundary, injection, work
from playground.engine.authors import AuthorError, limiting_time, method_that_sets
from playground.engine.calls import CallResult, log_entry, run_tool
from playground.engine.events import Called, RunEnded, Said
from playground.engine.moves import (
    CANCEL,
    CANCEL_TOOL,
    GO_ON,
    Adjust,
    Call,
    Control,
    Inject,
    JointCalls,
    Move,
    Plan,
    Reply,
    Ruling,
    Withdraw,
)
from playground.engine.preparation import prepare, relabel
from playground.engine.robot import MoveContext
from playground.engine.state import Setup, Slot, State, Work
from playground.engine.turn import RefusedError, Step, Turn
from playground.engine.verification import verify, why_failed, why_unfinished
from playground.world.ideal import IDEAL
from playground.world.primitives import World

MAX_FORGIVEN = 3
"""In one stage."""


def _situation(task: BaseTask) -> SituationInit:
    try:
        return deepcopy(task.situation_init)
    except Exception as error:
        problem = f"its situation_init cannot be copied ({error}). Give it plain data, such as lists and dicts."
        raise AuthorError.at(type(task).__name__, problem, method_that_sets(type(task), "situation_init")) from error


@limiting_time
def start(task: BaseTask, seed: int = 0, *, faults: bool = False, skills: Iterable[type[BaseSkill]] = ()) -> Step:
    """Validate and prepare `task`, and enter its first stage."""
    task.validate()
    tools = tools_of(task.get_tools())
    usable = [skill for skill in (*skills, *task.own_skills()) if set(skill.spec.required_tools) <= tools.keys()]
    hidden = {name for skill in usable if skill.spec.hides_tools for name in skill.spec.required_tools}
    situation = _situation(task)
    setup = Setup(
        seed=seed,
        faults_on=faults,
        free_play=task.free_play,
        scene=task.starting_scene(seed),
        tools_class=task.get_tools(),
        tools={name: tool for name, tool in tools.items() if name not in hidden},
        all_tools=tools,
        skills={skill.spec.name: skill for skill in usable},
        vocabulary=task.get_environment().vocabulary,
        memory=situation.memory,
        task=task,
    )
    turn = Turn(State(setup, setup.scene, (), situation.attributes), IDEAL)
    slots = relabel(prepare(turn, task.stages, "authored"))
    turn.update(slots=slots)
    if slots:
        boundary.enter(turn, interrupting=False)
    return turn.result()


@limiting_time
def step(state: State, move: Move, world: World, *, planning: bool = False) -> Step:
    """What follows from making `move` in `state`.

    Raises RefusedError if the move is not possible, and AuthorError if an author's code goes wrong.
    A `planning` step is one of a search: it explains nothing, and no fault fails a call by chance.
    """
    turn = Turn(state.but(steps=state.steps + 1), world, planning)
    _refuse_after_the_end(state, move)
    match move:
        case Call(name=name) if name == CANCEL_TOOL:
            _control(turn, CANCEL)
        case Call() | JointCalls() | Plan():
            _begin(turn, move)
        case Adjust():
            _adjust(turn, move.call)
        case Control():
            _control(turn, move)
        case Reply():
            _reply(turn, move)
        case Ruling():
            _rule(turn, move)
        case Inject(revises=None):
            injection.inject(turn, move)
        case Inject():
            amendments.revise(turn, move)
        case Withdraw():
            amendments.withdraw(turn, move.injection)
    if turn.state.outcome != "running" and (turn.state.outcome != state.outcome or move == GO_ON):
        work.cancel_all(turn, "The run has ended.")
        turn.emit(RunEnded(outcome=turn.state.outcome))
    return turn.result()


def allows(slot: Slot | None, tool: str) -> bool:
    """Whether calling `tool` is allowed in a stage. Only a text-only stage forbids any."""
    if slot is None or slot.row.kind == "action":
        return True
    parameters = slot.stage.global_parameters
    return parameters.allow_tools_before_answer and (not parameters.allowed_tools or tool in parameters.allowed_tools)


def judging(state: State) -> Slot | None:
    """The stage for which a reply would now be judged, if any."""
    slot = state.active
    return slot if slot and slot.row.kind == "question" and not state.hidden else None


def needs_verdict(state: State, move: Move) -> bool:
    """Whether `move` is a reply that would be judged, and has no verdict yet."""
    return isinstance(move, Reply) and move.verdict is None and bool(move.text.strip()) and judging(state) is not None


def refuse_if_failed(state: State) -> None:
    if state.outcome == "failed":
        raise RefusedError("This branch has failed. Undo a step, or start over.")


def _refuse_after_the_end(state: State, move: Move) -> None:
    if move != GO_ON:
        refuse_if_failed(state)
    if state.outcome in ("succeeded", "finished") and not (state.setup.free_play or isinstance(move, Inject)):
        raise RefusedError("The run is over. Make a new request, undo a step, or start over.")


# Calls


def _begin(turn: Turn, move: Call | JointCalls | Plan) -> None:
    """One thing at a time: a new call, skill or plan must wait until other work is dealt with."""
    if held := turn.state.held:
        raise RefusedError(
            f"{held.call} is held. First resume it, cancel it, suspend it, or adjust it to another call."
        )
    if running := turn.state.running:
        raise RefusedError(f"The robot is busy with {running.label}. Let it go on, or suspend or cancel it first.")
    if begun := work.start_work(turn, move):
        _proceed(turn, begun)
    elif turn.state.hidden:
        boundary.deliver(turn)


def _proceed(turn: Turn, current: Work) -> None:
    """Make the work's next call, unless an interruption or a text-only stage holds it."""
    if turn.state.hidden:
        work.hold(turn, current, "The user interrupts.")
        return boundary.deliver(turn)
    if current.skill and not allows(turn.state.active, current.call.name):
        return work.hold(turn, current, "The user is waiting for a reply.")
    result = _make_calls(turn, current)
    if current.skill:
        failed = turn.state.outcome == "failed"
        turn.update(running=current if failed else work.advance(turn, current, result))
    return None


def _make_calls(turn: Turn, current: Work) -> CallResult:
    """Run a move's calls, one for each robot, and then assess the stage once. Returns the first call's result."""
    calls, slot = (current.call, *current.alongside), turn.state.active
    move_context = MoveContext(turn.state.scene, turn.planning)
    made = [_call(turn, call, current.label, move_context) for call in calls]
    results = [result for result, _ in made]
    if slot is None:
        return results[0]
    forbidden = [call.name for call in calls if not allows(slot, call.name)]
    editing = [result.log.function for result in results if result.log and result.log.action]
    if forbidden:
        boundary.fail_stage(turn, f"This stage wants a reply and does not allow {forbidden[0]}, which was called.")
    elif editing and not slot.stage.global_parameters.additive_stage:
        boundary.fail_stage(turn, f"{editing[0]} edited the attributes, and this stage is not additive.")
    elif fatal := next((result for result in results if result.fatal), None):
        boundary.fail_stage(turn, f"A call failed in a way that ends the stage. {fatal.message}")
    else:
        move = JointCalls(calls=calls) if current.alongside else current.call
        _assess(turn, move, ran=any(result.ran for result in results), forgiven=all(forgiven for _, forgiven in made))
    return results[0]


def _call(turn: Turn, call: Call, label: str | None, context: MoveContext) -> tuple[CallResult, bool]:
    """Run a call and count it. Outside any stage it just runs. Returns its result, and whether it is forgiven."""
    slot = turn.state.active
    allowed = allows(slot, call.name)
    result = run_tool(turn, call, context) if allowed else CallResult(False, f"{call.name}: this stage wants a reply.")
    forgiven = slot is not None and result.blame is not None and slot.row.forgiven < MAX_FORGIVEN
    turn.emit(
        Called(
            stage=turn.stage_id,
            call=call,
            ok=result.ok,
            message=result.message,
            forgiven=forgiven,
            blame=result.blame,
            log=log_entry(result.log) if result.log and not turn.planning else None,
            work=label,
        )
    )
    if slot:
        turn.update_row(calls=slot.row.calls + 1, forgiven=slot.row.forgiven + forgiven)
    return result, forgiven


def _assess(turn: Turn, call: Call | JointCalls, *, ran: bool, forgiven: bool) -> None:
    """Verify an action stage after a call that ran. Then hold any stage to its limit."""
    row, check = turn.slot.row, None
    if row.kind == "action" and ran:
        check, stage = verify(turn.slot, turn.state, explained=not turn.planning)
        turn.emit(check)
        turn.update_slot(turn.slot.but(stage=stage))
        since = turn.state.goals_hold_since or turn.state.steps
        turn.update(goals_hold_since=since if check.goals_verdict == 1 else None)
        if check.verdict == -1:
            return boundary.fail_stage(turn, why_failed(check, call, row.description))
        if check.verdict == 1 and row.effective_calls <= row.limit:
            return boundary.pass_stage(turn)
    if not forgiven and row.effective_calls >= row.limit:
        cause = "" if turn.planning else why_unfinished(turn.slot, turn.state, check)
        boundary.fail_stage(turn, f"It reached its limit of {counted(row.limit, 'call')}: {cause}.", "EXCEEDED")
    return None


# Controls


def _control(turn: Turn, move: Control) -> None:
    state = turn.state
    match move.action:
        case "next":
            _proceed(turn, _needed(work.take(turn, "running"), "No skill or plan is running."))
        case "resume":
            if state.running:
                raise RefusedError(f"The robot is busy with {state.running.label}. Nothing else can resume yet.")
            _go_back_to(turn, _needed(work.take(turn, "held", "parked"), "Nothing is held or parked."), "resumed")
        case "suspend":
            parked = _needed(work.take(turn, "held", "running"), "Nothing is held, so there is nothing to suspend.")
            turn.update(parked=(parked, *state.parked))
            work.record(turn, "parked", parked)
            _yield_to_the_user(turn)
        case "cancel":
            dropped = _needed(work.take(turn, "held", "running", "parked"), "Nothing is held or parked to cancel.")
            work.record(turn, "cancelled", dropped)
            _yield_to_the_user(turn)
        case "pass":
            if not state.hidden:
                raise RefusedError("No instruction is waiting, so there is nothing to pass for.")
            _yield_to_the_user(turn)
        case "skip" | "go_on":
            _step_over(turn, move)


def _adjust(turn: Turn, replacement: Call) -> None:
    held = _needed(work.take(turn, "held"), "Nothing is held, so there is nothing to adjust.")
    work.require_tool(turn, replacement.name)
    _go_back_to(turn, held.but(call=replacement, alongside=()), "adjusted")


def _go_back_to(turn: Turn, waiting: Work, change: work.Change) -> None:
    if not turn.state.hidden:
        if waiting.skill and not allows(turn.state.active, waiting.call.name):
            raise RefusedError(f"The user is waiting for a reply, so {waiting.call} cannot run yet. Reply first.")
        work.record(turn, change, waiting)
    _proceed(turn, waiting)


def _yield_to_the_user(turn: Turn) -> None:
    """After a move that makes no call, deliver a hidden instruction. A running skill is held, never dropped."""
    if turn.state.hidden and (running := work.take(turn, "running")):
        _proceed(turn, running)
    elif turn.state.hidden:
        boundary.deliver(turn)


def _needed(found: Work | None, refusal: str) -> Work:
    if found is None:
        raise RefusedError(refusal)
    return found


def _step_over(turn: Turn, move: Control) -> None:
    """For debugging: leave the active or the failed stage behind, and mark the run."""
    if move == GO_ON and turn.state.outcome != "failed":
        raise RefusedError("No stage has failed, so there is nothing to go on past.")
    if move != GO_ON and turn.state.active is None:
        raise RefusedError("No stage is active, so there is nothing to skip.")
    if move != GO_ON:
        boundary.end_stage(turn, "skipped", None, cause="author")
    _go_on_marked(turn)


def _go_on_marked(turn: Turn) -> None:
    turn.update(marked=True, outcome="running")
    if boundary.move_on(turn):
        boundary.enter(turn, interrupting=False)


# Speech


def _reply(turn: Turn, move: Reply) -> None:
    slot = turn.state.active
    if not move.text.strip():
        raise RefusedError("A reply needs some text.")
    if slot and judging(turn.state):
        verdict = move.verdict or "unsure"
        turn.emit(
            Said(stage=slot.row.id, text=move.text, verdict=verdict, reason=move.reason, overrides=move.overrides)
        )
        return _settle(turn, verdict, "a person" if move.overrides else "the judge", move.reason)
    turn.emit(Said(stage=turn.stage_id, text=move.text))
    if slot is None or turn.state.hidden:
        _yield_to_the_user(turn)
    elif slot.row.kind == "action":
        cause = "" if turn.planning else f" It was unfinished: {why_unfinished(slot, turn.state, None)}."
        boundary.fail_stage(turn, f"The robot spoke during an action stage, which only tool calls can pass.{cause}")
    else:
        boundary.pass_stage(turn, "content not checked")
    return None


def _rule(turn: Turn, move: Ruling) -> None:
    if not turn.state.unsure:
        raise RefusedError("No reply is waiting for a verdict.")
    _settle(turn, move.verdict, "a person", "")


def _settle(turn: Turn, verdict: str, by: str, reason: str) -> None:
    if verdict == "pass":
        boundary.pass_stage(turn, f"accepted by {by}")
    elif verdict == "fail":
        boundary.fail_stage(turn, f"The reply was rejected by {by}. {reason}".strip())
    elif verdict == "unjudged":
        boundary.end_stage(turn, "skipped", None, cause="unjudged")
        _go_on_marked(turn)
    else:
        turn.update(unsure=True)
