"""Skills and plans in progress: starting, advancing, holding and dropping them."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Any, Literal

from playground.contract.arguments import ArgumentError, bind
from playground.contract.errors import suggest
from playground.contract.plain_data import as_json, settled
from playground.contract.skills import BaseSkill, CallTick, MessTick, RetryingSkill, ToolStatus
from playground.engine.authors import AuthorError, authors_code, copied
from playground.engine.calls import CallResult
from playground.engine.events import WorkChanged
from playground.engine.moves import Call, JointCalls, Plan
from playground.engine.state import Work
from playground.engine.turn import RefusedError, Turn

MAX_SKILL_CALLS = 200
"""A skill that wants more is taken to be endless."""

Change = Literal["started", "held", "parked", "resumed", "adjusted", "cancelled"]


class PlanSkill(RetryingSkill):
    """Makes a fixed list of calls."""

    def __init__(self, calls: Sequence[Call]) -> None:
        self.ticks = [CallTick(call.name, call.arguments, call.robot) for call in calls]

    def next_tick(self) -> CallTick | MessTick:
        return self.ticks.pop(0) if self.ticks else MessTick("")


def start_work(turn: Turn, move: Call | JointCalls | Plan) -> Work | None:
    """The work that a move asks for, or None for a skill that has nothing to do."""
    setup = turn.state.setup
    if isinstance(move, Plan):
        for call in move.calls:
            require_tool(turn, call.name)
        return _start(turn, PlanSkill(move.calls), f'"{move.text}"' if move.text else "the plan")
    if isinstance(move, JointCalls):
        for call in move.calls:
            require_tool(turn, call.name)
        if len({call.robot for call in move.calls if call.robot}) < len(move.calls):
            raise RefusedError("A move holds at most one call for each robot, and each call names its robot.")
        return Work(turn.state.steps, move.calls[0], alongside=move.calls[1:])
    if move.name in setup.tools or move.name not in setup.skills:
        require_tool(turn, move.name)
        return Work(turn.state.steps, move)
    kind = setup.skills[move.name]
    try:
        given = bind(kind.spec.parameters, move.arguments)
    except ArgumentError as error:
        raise RefusedError(f"{move.name}: {error}") from None
    with authors_code(f"The skill {move.name}"):
        skill = kind()
        skill.tools = {name: tuple(each.name for each in tool.parameters) for name, tool in setup.all_tools.items()}
        skill.robot = move.robot
        skill.arguments = deepcopy({parameter.name: parameter.default for parameter in kind.spec.parameters} | given)
    return _start(turn, skill, move.name, move.robot)


def require_tool(turn: Turn, name: str) -> None:
    setup = turn.state.setup
    if name in setup.skills and name not in setup.tools:
        raise RefusedError(f"{name} is a skill, and only a tool can go here. Tools: {', '.join(setup.tools)}.")
    if name in setup.all_tools and name not in setup.tools:
        users = [skill for skill, kind in setup.skills.items() if name in kind.spec.required_tools]
        raise RefusedError(f"{name} is hidden by a skill that uses it. Call {' or '.join(users)}.")
    if name not in setup.tools:
        raise RefusedError(f'There is no tool "{name:.80}". {suggest(name, [*setup.tools, *setup.skills])}')


def advance(turn: Turn, work: Work, result: CallResult) -> Work | None:
    """Tell the skill how its call went. Returns the work with its next call, or None if it has ended."""
    if work.skill is None:
        return None
    with authors_code(f"The skill {work.label}"):
        skill, arguments = copied((work.skill, work.call.arguments))
    status = ToolStatus(CallTick(work.call.name, arguments, work.call.robot), result.ok, result.message, result.blame)
    return _tick(turn, work.but(skill=skill, calls_made=work.calls_made + 1), skill.tick, status)


def record(turn: Turn, change: Change, work: Work, message: str = "") -> None:
    turn.emit(WorkChanged(change=change, work=work.id, label=work.label, call=work.call, message=message))


def hold(turn: Turn, work: Work, why: str) -> None:
    turn.update(held=work)
    record(turn, "held", work, why)


def take(turn: Turn, *places: Literal["held", "running", "parked"]) -> Work | None:
    """Remove and return the work in the first of `places` that has any."""
    state = turn.state
    for place in places:
        if place == "parked" and state.parked:
            turn.update(parked=state.parked[1:])
            return state.parked[0]
        if place != "parked" and (work := state.held if place == "held" else state.running):
            turn.update(**{place: None})
            return work
    return None


def cancel_all(turn: Turn, why: str) -> None:
    while work := take(turn, "held", "running", "parked"):
        record(turn, "cancelled", work, why)


def _start(turn: Turn, skill: BaseSkill, label: str, robot: str | None = None) -> Work | None:
    work = Work(turn.state.steps, Call(name=label, robot=robot), skill, label)
    turn.emit(WorkChanged(change="started", work=work.id, label=label, call=None))
    return _tick(turn, work, skill.start)


def _tick(turn: Turn, work: Work, method: Callable[..., Any], *arguments: ToolStatus) -> Work | None:
    assert work.skill is not None
    what, tools = f"The skill {work.label}", turn.state.setup.all_tools
    with authors_code(what):
        work.skill.scene = turn.state.visible_scene
        tick = method(*arguments)
        if isinstance(tick, CallTick) and work.calls_made >= MAX_SKILL_CALLS:
            tick = MessTick(f"Stopped: it made {MAX_SKILL_CALLS} calls without ending.", result=False)
        if isinstance(tick, MessTick):
            message, ok = str(tick.message), bool(tick.result)
            turn.emit(WorkChanged(change="finished", work=work.id, label=work.label, call=None, message=message, ok=ok))
            return None
        if not isinstance(tick, CallTick):
            raise AuthorError.at(what, f"it returned {tick!r:.80}. Return a CallTick or a MessTick.", method)
        if tick.tool_name not in tools:
            problem = f'it calls "{tick.tool_name}", which is not a tool. {suggest(tick.tool_name, tools)}'
            raise AuthorError.at(what, problem, method)
        given = as_json(settled(dict(tick.arguments)))
        return work.but(call=Call(name=tick.tool_name, arguments=given, robot=tick.robot or work.call.robot))
