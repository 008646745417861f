"""An author's usual mistakes, told with the cause and the line. MAGMA's own code fails at them too, but further on."""

from collections.abc import Callable, Mapping
from typing import Any

from playground.contract.errors import suggest
from playground.engine.authors import AuthorError
from playground.engine.locations import is_library
from playground.magma.importer import Importer

_CORE = "magma_core.simulation"
_STRUCTURES = f"{_CORE}.data_structures"


def check_task(task: Any, importer: Importer, written_in: type) -> None:
    """`written_in` is the preset, or the definition that built the task."""
    if problem := _task_problem(task, importer):
        raise AuthorError.at(written_in.__name__, problem, written_in.__init__)  # type: ignore[misc]
    for stage in getattr(task, "stages", None) or ():
        if problem := _stage_problem(stage):
            raise AuthorError.at(type(stage).__name__, problem, type(stage).__init__)


def _task_problem(task: Any, importer: Importer) -> str | None:
    if not hasattr(task, "initialization_parameters"):
        return "its constructor must begin with super().__init__()."
    if unset := [name for name in ("maniskill_env_id", "Tools_cls", "situation_init") if not hasattr(task, name)]:
        return f"it has no {unset[0]}. Set one on the class, or in its constructor."
    tools = task.Tools_cls
    if not (isinstance(tools, type) and issubclass(tools, importer.named(f"{_CORE}.tools:BaseToolsAPI"))):
        return f"Tools_cls is {_shown(tools)}, and must be a subclass of BaseToolsAPI."
    if not (registry := task.Tools_cls.registry):
        return (
            f"{tools.__name__} offers no tool. Its tools are its own methods under @register_tool: none is inherited."
        )
    for tool in registry.values():
        for name, spec in (tool.required_param_spec | tool.optional_param_spec).items():
            if isinstance(spec["type"], str):
                return f'its tool {tool.name} gives {name} the type "{spec["type"]}". Write the type without quotes.'
    if not (stages := getattr(task, "stages", None)):
        return "it has no stages. Set self.stages to a list of them."
    return _list_problem("stages", stages, "get_goals")


def _stage_problem(stage: Any) -> str | None:
    if not hasattr(stage, "stage_input"):
        return "its constructor must call super().__init__(goals, description, stage_input)."
    if not hasattr(stage.stage_input, "instruction"):
        return f"its input is {_shown(stage.stage_input)}. Write StageInput(instruction, flag_answer_to_user)."
    if not hasattr(said := stage.stage_input.instruction, "get_content"):
        return f'its instruction is {_shown(said)}. Write UserInstruction("...") or EmptyInstruction().'
    return _list_problem("goals", stage.get_goals(), "verify")


def _list_problem(name: str, given: object, method: str) -> str | None:
    if not isinstance(given, list | tuple):
        return f"its {name} must be a list, and not {_shown(given)}."
    for member in given:
        if isinstance(member, type) or not hasattr(member, method):
            return f"its {name} hold {_shown(member)}, where an instance of a {name.removesuffix('s')} is due."
    return None


def check_returns(tools: Any, importer: Importer) -> None:
    """Have each of a class's tools, and each verifier, refuse a result that MAGMA cannot use."""
    for tool in tools.registry.values():
        tool.func = _checked_tool(tool.name, tool.func, importer.module(_STRUCTURES))


def _checked_tool(name: str, method: Callable[..., Any], structures: Any) -> Callable[..., Any]:
    def refuse(problem: str, function: object) -> AuthorError:
        return AuthorError.at(f"The tool {name}", problem, function)

    def checked(*arguments: Any) -> Any:
        execution = method(*arguments)
        if not isinstance(execution, structures.ToolExecution):
            raise refuse(f"it returned {_shown(execution)}. Return ToolExecution(poses, verifier).", method)
        for pose in execution.poses or ():
            if isinstance(pose, str) and pose not in ("OPEN", "CLOSE", "OK"):
                raise refuse(f'a pose is a sapien.Pose, "OPEN", "CLOSE" or "OK", and not {_shown(pose)}.', method)
        verifier = execution.verifier

        def verify(observation: Any) -> Any:
            result = verifier(observation)
            if not isinstance(result, structures.ToolResult):
                raise refuse(f"its verifier returned {_shown(result)}. Return ToolResult(ok, reason).", verifier)
            if result.logs and not isinstance(result.logs, structures.Log):
                raise refuse(f"its verifier logged {_shown(result.logs)}. Give logs one Log(content).", verifier)
            return result

        execution.verifier = verifier and verify
        return execution

    return checked


def missing_entry(error: KeyError, observation: Mapping[str, Any], goal: object, stage: type) -> AuthorError:
    """A goal looked a name up in vain. One of MAGMA's own goals had the name from its stage, so that is pointed to."""
    name, entries = str(next(iter(error.args), ""))[:80], observation["extra"]
    advice = (
        f'It is at obs["extra"]["{name}"].' if name in entries else f'obs["extra"] has none. {suggest(name, entries)}'
    )
    what, problem = f"The goal {type(goal).__name__} of {stage.__name__}", f'it found no entry "{name}". {advice}'
    raised = AuthorError.caused_by(what, error)
    if is_library(raised.file):
        return AuthorError.at(what, problem, stage.__init__)  # type: ignore[misc]
    return AuthorError(what, problem, raised.file, raised.line)


def _shown(value: object) -> str:
    if isinstance(value, type):
        return f"the class {value.__name__}"
    return f"{value!r:.80}" if isinstance(value, str | int | float | None) else f"a {type(value).__name__}"
