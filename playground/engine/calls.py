"""Running one tool in a world, under the active faults."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from playground.contract.arguments import ArgumentError, bind
from playground.contract.logs import Log
from playground.contract.plain_data import as_json
from playground.contract.tools import ToolError, ToolResult
from playground.engine.authors import AuthorError, authors_code, copied
from playground.engine.events import LogEntry
from playground.engine.moves import Call
from playground.engine.robot import ActingRobot, Blame, MoveContext, WorldFailure
from playground.engine.state import State
from playground.engine.turn import Turn
from playground.world.errors import SceneError
from playground.world.ideal import IDEAL


@dataclass(frozen=True)
class CallResult:
    ok: bool
    message: str
    moved: bool = False
    blame: Blame | None = None
    log: Log | None = None
    fatal: bool = False

    @property
    def ran(self) -> bool:
        """False for a call that was refused before it moved anything."""
        return self.ok or self.moved


def run_tool(turn: Turn, call: Call, context: MoveContext) -> CallResult:
    """Run a known tool. The scene, the motions, the logs and the attributes go into `turn`."""
    state, tool = turn.state, turn.state.setup.all_tools[call.name]
    try:
        arguments = bind(tool.parameters, call.arguments)
        unnamed_look = tool.is_detection and call.robot is None
        name = (state.scene.robots[0] if unnamed_look else state.scene.robot(call.robot)).name
    except (ArgumentError, SceneError) as error:
        return CallResult(False, f"{call.name}: {error}")
    if not turn.planning and (failure := _fail_by_fault(turn, call)):
        return CallResult(False, f"{call.name}: {failure}", blame="fault")

    robot = ActingRobot(name, state.scene, turn.world, turn.state.faults, context, _seed_of_call(turn))
    result = _invoke(state, call.name, arguments, robot)
    turn.motions += robot.motions
    turn.update(scene=robot.true_scene, faults=robot.faults)
    if not result.ok:
        blame = robot.blame or ("fault" if _works_unmasked(state, call.name, arguments, name) else None)
        return CallResult(False, f"{call.name}: {result.message}", bool(robot.motions), blame, fatal=robot.fatal)
    with authors_code(f"The tool {call.name}"):
        log = result.log and _keep(turn, result.log, call.name)
    return CallResult(True, result.message, bool(robot.motions), log=log)


def log_entry(log: Log) -> LogEntry:
    return LogEntry(function=log.function, stage_id=log.stage_id, content=as_json(log.content), action=log.action)


def _invoke(state: State, name: str, arguments: Mapping[str, Any], robot: ActingRobot) -> ToolResult:
    method = state.setup.all_tools[name].method
    try:
        with authors_code(f"The tool {name}"):
            try:
                attributes = deepcopy(dict(state.attributes)) if state.attributes else {}
                owned = {key: value if isinstance(value, str) else deepcopy(value) for key, value in arguments.items()}
                result = method(state.setup.tools_class(robot, attributes), **owned)
            except (ToolError, SceneError) as error:
                return ToolResult(str(error), ok=False)
    except WorldFailure as carrier:
        assert carrier.__cause__ is not None
        raise carrier.__cause__ from None
    if isinstance(result, str):
        return ToolResult(result)
    if not (isinstance(result, ToolResult) and isinstance(result.message, str) and isinstance(result.log, Log | None)):
        problem = f'it returned {result!r:.80}. Return a message, or ToolResult("message", log=Log(...)).'
        raise AuthorError.at(f"The tool {name}", problem, method)
    return result


def _works_unmasked(state: State, name: str, arguments: Mapping[str, Any], robot: str) -> bool:
    """Whether a hidden item is what made the call fail."""
    masked = any(fault.hidden for fault in state.faults)
    trial = ActingRobot(robot, state.scene, IDEAL, (), MoveContext(state.scene))
    return masked and _invoke(state, name, arguments, trial).ok


def _seed_of_call(turn: Turn) -> str:
    state = turn.state
    return f"{state.setup.seed}/{turn.stage_id}/{turn.slot.row.calls if state.active else state.steps}"


def _fail_by_fault(turn: Turn, call: Call) -> str | None:
    state, failure = turn.state, None
    with authors_code("A fault's before_call"):
        faults = copied(state.faults)
        for fault in faults:
            rng = Random(f"{_seed_of_call(turn)}/{fault.name}")
            failure = failure or fault.before_call(call.name, deepcopy(call.arguments), rng)
    turn.update(faults=faults)
    return str(failure) if failure else None


def _keep(turn: Turn, log: Log, tool: str) -> Log:
    state = turn.state
    log = replace(log, content=deepcopy(log.content), function=tool, stage_id=state.index if state.active else -1)
    turn.update(stage_log=state.stage_log.with_entry(log), full_log=state.full_log.with_entry(log))
    if log.action:
        name, value = log.content
        old = state.attributes.get(name, [])
        values = list(old) if isinstance(old, list | tuple) else [old]
        values = [*values, value] if log.action == "ADD" else [other for other in values if other != value]
        turn.update(attributes={**state.attributes, name: values})
    return log
