"""MAGMA's tools and skills. A call goes as in MAGMA: prepare, apply errors, move, verify, and update the state."""

import re
from collections.abc import Iterable, Iterator, Mapping
from copy import copy, deepcopy
from math import atan2
from random import Random
from typing import Annotated, Any, ClassVar

from playground.contract.arguments import REQUIRED, Parameter, Suggestions
from playground.contract.logs import Log
from playground.contract.skills import BaseSkill, CallTick, MessTick, SkillSpec, ToolStatus
from playground.contract.tools import BaseToolsAPI, Tool, ToolResult
from playground.engine.authors import AuthorError
from playground.engine.robot import ActingRobot
from playground.magma.simulation import MagmaSimulation
from playground.magma.stages import MagmaFault
from playground.magma.standins.chance import drawing_from
from playground.magma.standins.poses import row_of
from playground.world import kinematic
from playground.world.primitives import Waypoint
from playground.world.scene import Scene

_STRUCTURES = "magma_core.simulation.data_structures"
_FLAGS = {"fault": "INJECTION_ERROR", "physics": "PLANNER_ERROR", None: "BAD_CALL"}
_PLACE_WORDS = {"target", "location", "source", "area", "zone", "hall", "destination", "package"}


class _ByChance(BaseException):
    """An error drew a number."""


class _NoChance(Random):
    """For a search, in which no fault fails a call by chance."""

    def random(self) -> float:
        raise _ByChance

    def getrandbits(self, k: int) -> int:
        raise _ByChance


_NO_CHANCE = _NoChance(0)


class MagmaTools(BaseToolsAPI):
    robot: ActingRobot
    simulation: ClassVar[MagmaSimulation]
    task: ClassVar[Any]

    def _call(self, name: str, arguments: dict[str, Any]) -> ToolResult:
        robot, faults = self.robot, [fault for fault in self.robot.faults if isinstance(fault, MagmaFault)]
        states = {fault.name: deepcopy(fault.state) for fault in faults}
        with drawing_from(robot.seed):
            execution = self._prepare(name, arguments, [fault.original for fault in faults], states)
            if execution.has_error():
                result = ToolResult(str(execution.reason or "it was refused."), ok=False)
            else:
                result = self._carry_out(name, execution, states)
        if not result.ok:
            robot.blame = "fault" if execution.injection_applied else None if execution.has_error() else "physics"
            robot.fatal = bool(execution.must_fail_stage)
        if execution.active_error_instances:
            robot.faults = tuple(_with_state(each, states) if each in faults else each for each in robot.faults)
        return result

    def _prepare(self, name: str, arguments: dict[str, Any], errors: list[Any], states: dict[str, Any]) -> Any:
        """Every call of a move is prepared from the scene as the move found it."""
        simulation, move = self.simulation, self.robot.move
        if "batch" not in move.shared:
            move.shared["batch"] = simulation.importer.named(f"{_STRUCTURES}:ToolBatchContext")()
        index = self.task.get_agent_names().index(self.robot.name)
        with simulation.lock:
            seen = simulation.observe(move.start)
            observation = self.task.build_tool_observation(seen, self.attributes, index, move.shared["batch"])
            execution = self.task._tools.execute_tools(observation, 0, name, arguments)
        execution.robot_idx = index
        for error in errors:
            execution._set_execution_info(name, 0, [error])
            try:
                with drawing_from(_NO_CHANCE if move.planning else f"{self.robot.seed}/{error.get_name()}"):
                    execution.apply_pre_exec_errors(states)
            except _ByChance:
                continue
        execution._set_execution_info(name, 0, errors)
        return execution

    def _carry_out(self, name: str, execution: Any, states: dict[str, Any]) -> ToolResult:
        simulation, robot, before = self.simulation, self.robot, self.robot.true_scene
        if waypoints := tuple(_waypoints(execution.poses)):
            robot.follow(name, waypoints)
        with simulation.lock:
            result = execution.call_verif(simulation.observe(robot.true_scene), states)
        if result.state_updates:
            update = simulation.importer.named("magma_core.utils.global_utils:apply_env_state_updates")
            robot.true_scene = simulation.changed(
                robot.true_scene, lambda saved: update(saved, 0, result.state_updates) and saved
            )
        if execution.allowed_moving_actors is not None:
            robot.true_scene = _restored(robot.true_scene, before, execution.allowed_moving_actors)
        log = Log(result.logs.content, result.logs.action) if result.logs else None
        return ToolResult(str(result.reason), log, ok=result.ok)


def _with_state(fault: Any, states: Mapping[str, Any]) -> Any:
    changed = copy(fault)
    changed.state = states[fault.name]
    return changed


def _waypoints(poses: Iterable[Any]) -> Iterator[Waypoint]:
    for pose in poses:
        if not isinstance(pose, str):
            x, y, z, w, i, j, k = row_of(pose)
            yaw = atan2(2 * (i * j - k * w), 2 * (i * i + k * k) - 1)  # That of the line along which the fingers close.
            yield (round(x, 6), round(y, 6), round(z, 6), round(yaw, 4))
        elif pose != "OK":
            yield "open" if pose == "OPEN" else "close"


def _restored(scene: Scene, before: Scene, allowed: list[str]) -> Scene:
    """Put back the items that the tool was not allowed to move. One that it let go of stays where it fell."""
    pairs = zip(before.items, scene.items, strict=True)
    moved = [old for old, new in pairs if old.position != new.position and old.location not in before.grippers]
    strayed = [item for item in moved if item.name not in allowed]
    for item in strayed:
        scene = scene.with_item(item.but(states=scene.item(item.name).states))
    return kinematic.settled(scene) if strayed else scene


def tools_class(task: Any, simulation: MagmaSimulation) -> type[MagmaTools]:
    def tool(theirs: Any) -> Tool:
        declared = [(*each, REQUIRED) for each in theirs.required_param_spec.items()]
        declared += [(*each, None) for each in theirs.optional_param_spec.items()]
        parameters = tuple(
            Parameter(name, _annotation(name, spec, task.tools_constant), default, str(spec["description"]))
            for name, spec, default in declared
        )

        def method(tools: MagmaTools, /, **arguments: Any) -> ToolResult:
            return tools._call(theirs.name, arguments)

        return Tool(theirs.name, theirs.description, parameters, theirs.is_detection, method)

    members = {f"tool {name}": tool(theirs) for name, theirs in task.Tools_cls.registry.items()}
    return type(task.Tools_cls.__name__, (MagmaTools,), {"simulation": simulation, "task": task, **members})


def _annotation(name: str, spec: Mapping[str, Any], constants: Mapping[str, Any]) -> Any:
    """Text comes with suggestions: what the description mentions, then the scene's names and the attributes' values."""
    kind = spec.get("type", Any)
    if isinstance(kind, str):
        kind = {known.__name__: known for known in (str, int, float, bool, list, dict)}.get(kind, Any)
    if kind is not str:
        return kind
    mentioned = re.findall(r"\w+", str(spec.get("description", "")))

    def suggest(scene: Scene, attributes: Mapping[str, Any]) -> list[str]:
        places = [place.name for place in scene.places if place.cells]
        names = [*places, *scene.objects] if _PLACE_WORDS & set(name.split("_")) else [*scene.objects, *places]
        told = [
            *_texts([value for key, value in attributes.items() if key != "known_robots"]),
            *_texts(constants.values()),
        ]
        parts = {
            part
            for known in (*scene.locations, *told)
            for part in (known, *known.split("_")[:1], *known.split("_")[-1:])
        }
        return list(dict.fromkeys([*(word for word in mentioned if word in parts), *names, *told]))

    return Annotated[str, Suggestions(suggest)]


def _texts(values: Iterable[Any]) -> Iterator[str]:
    for value in values:
        if isinstance(value, str):
            yield value
        elif isinstance(value, Mapping):
            yield from _texts([*value, *value.values()])
        elif isinstance(value, list | tuple):
            yield from _texts(value)


class MagmaSkill(BaseSkill):
    simulation: ClassVar[MagmaSimulation]
    kind: ClassVar[Any]

    def start(self) -> CallTick | MessTick:
        self._ticks = 0
        self.original = self.kind({name: value for name, value in self.arguments.items() if value is not None})
        return self._ours(self.original.start)

    def tick(self, status: ToolStatus) -> CallTick | MessTick:
        structures = self.simulation.importer.module(_STRUCTURES)
        flag = structures.ToolErrorFlag["NONE" if status.ok else _FLAGS[status.blame]]
        message = status.message if status.ok else status.message.removeprefix(f"{status.call.tool_name}: ")
        robot = self.robot or self.scene.robots[0].name
        return self._ours(self.original.tick, structures.RobotToolStatus(robot, message, status.ok, flag))

    def _ours(self, method: Any, *arguments: Any) -> CallTick | MessTick:
        skills, self._ticks = self.simulation.importer.module("magma_core.simulation.skills.skill"), self._ticks + 1
        with drawing_from(f"{self.simulation.seed}/{self.spec.name}/{self._ticks}"):
            tick = method(*arguments)
        if isinstance(tick, skills.CallTick):
            return CallTick(tick.tool_name, tick.arguments)
        if isinstance(tick, skills.MessTick):
            return MessTick(tick.message, tick.result)
        raise AuthorError.at(f"The skill {self.spec.name}", f"it returned {tick!r:.80}, which is no tick.", method)


def skill_class(kind: Any, task: Any, simulation: MagmaSimulation, *, hides_tools: bool) -> type[MagmaSkill]:
    schema = {
        name: {"type": _annotation(name, entry, task.tools_constant), "description": entry.get("description", "")}
        | ({"default": None} if entry.get("optional") or "default" in entry else {})
        for name, entry in kind.spec.argument_schema.items()
    }
    spec = SkillSpec(kind.spec.name, kind.spec.description, tuple(kind.spec.required_tools), schema, hides_tools)
    return type(kind.__name__, (MagmaSkill,), {"spec": spec, "kind": kind, "simulation": simulation})
