"""Tools and skills. MAGMA's drive its simulator and its runtime, so only those that were ported play."""

from dataclasses import replace
from functools import wraps
from typing import Any

from playground.contract import skills, tools
from playground.contract.arguments import parameters_of
from playground.magma.compat.counterpart import Counterpart, NeedsMagmaError, words

PORTING = "Or port it: subclass playground.BaseToolsAPI, and call self.robot.pick, place and press."


def register_tool(method: Any = None, /, *arguments: Any, **options: Any) -> Any:
    if isinstance(method, str) or arguments or options.keys() - {"description", "is_detection"}:
        raise NeedsMagmaError("This tool is written for MAGMA's simulator.", PORTING)
    return tools.register_tool(**options) if method is None else tools.register_tool(method)


class BaseToolsAPI(Counterpart, tools.BaseToolsAPI):
    """A subclass plays only if it has a tool of its own that is written as ours are."""

    magma_hooks = words("execute_tools get_agent get_api_description")

    @classmethod
    def check_subclass(cls) -> None:
        """In MAGMA a subclass inherits no tool, and keeps only those that it names again."""
        if all(tool.method.__module__.startswith("playground.") for tool in tools.tools_of(cls).values()):
            raise NeedsMagmaError(f"{cls.__name__} has no tool that is written for the playground.", PORTING)


class ToolResult(Counterpart, tools.ToolResult):
    """MAGMA's begins with `ok`, and only a verifier in its simulator returns one."""

    def __init__(self, *arguments: Any, **more: Any) -> None:
        if not isinstance(arguments[0] if arguments else more.get("message"), str):
            raise NeedsMagmaError("This ToolResult is written for MAGMA's simulator.", PORTING)
        super().__init__(*arguments, **more)


class BaseSkill(Counterpart, skills.BaseSkill):
    """It hides its tools, as in MAGMA. It plays only if it is written for our constructor and our statuses."""

    @classmethod
    def check_subclass(cls) -> None:
        if any(parameter.required for parameter in parameters_of(cls)):
            raise _not_ported(cls)
        if isinstance(spec := vars(cls).get("spec"), skills.SkillSpec):
            cls.spec = replace(spec, hides_tools=True)
        if tick := vars(cls).get("tick"):
            cls.tick = _refusing_magmas_status(tick)  # type: ignore[method-assign]


def _refusing_magmas_status(tick: Any) -> Any:
    @wraps(tick)
    def checked(skill: BaseSkill, status: skills.ToolStatus) -> Any:
        try:
            return tick(skill, status)
        except AttributeError as error:
            if error.obj is status:
                raise _not_ported(type(skill)) from error
            raise

    return checked


def _not_ported(skill: type) -> NeedsMagmaError:
    return NeedsMagmaError(
        f"{skill.__name__} is a skill for MAGMA's runtime.", "Or port it: subclass playground.BaseSkill."
    )
