"""A typed request that is carried out within the stages that are there already, tried first in the ideal world."""

from contextlib import suppress

from playground.agents.agent import AgentError
from playground.agents.autopilot import Autopilot
from playground.engine.authors import captured_prints
from playground.engine.events import Called, WorkChanged
from playground.engine.moves import Call, Move, Plan, Reply
from playground.engine.state import State
from playground.engine.step import step
from playground.engine.turn import RefusedError, events_of
from playground.language import Request
from playground.play.foresight import foresee, in_view
from playground.play.requests import calls_for
from playground.world.ideal import IDEAL


def plan_for(request: Request, state: State, *, hasty: bool = False) -> Plan | None:
    """The request's calls. One that holds already gets a look, which lets the active stage be verified."""
    look = [Call(name=name) for name in state.setup.detection_tools[:1] if state.active]
    calls = calls_for(request, state, hasty=hasty) or look
    return Plan(calls=tuple(calls), text=request.worded(request.order.line)) if calls else None


def serving_plan(request: Request, state: State) -> Plan | None:
    """The request's calls, if each of them brings the current stages one call nearer to their end."""
    try:
        plan = plan_for(request, state, hasty=True)
    except RefusedError:
        return None
    state = in_view(state)
    if plan is None or (played := _played(state, plan, state.steps + 1)) is None:
        return None
    after, made = played
    before, rest = foresee(state), foresee(after)
    return plan if rest.reach >= before.reach and len(made) + len(rest.calls) <= len(before.calls) else None


def last_stage_of_plan(state: State, work: int | None) -> int | None:
    """The id of the stage in which a plan that is under way will make its last call."""
    played = _played(state, None, work) if any(each.id == work for each in state.work) else None
    return played[1][-1].stage if played and played[1] else None


def _played(state: State, first: Move | None, work: int | None) -> tuple[State, list[Called]] | None:
    """The state once that plan has ended, and the calls up to then. None if it does not get there.

    The autopilot deals with whatever interrupts it, as it will on the page.
    """
    autopilot, calls = Autopilot(), []
    with captured_prints(), suppress(AgentError):
        move = first or autopilot.next_move(state)
        while True:
            result = step(state, move.but(verdict="pass") if isinstance(move, Reply) else move, IDEAL, planning=True)
            state = result.state
            changes = {event.change for event in events_of(WorkChanged, result.events) if event.work == work}
            calls += events_of(Called, result.events)
            if "cancelled" in changes or state.outcome == "failed" or not all(call.ok for call in calls):
                break
            if "finished" in changes:
                return state, calls
            move = autopilot.next_move(state)
    return None
