"""Tools and skills. MAGMA's drive its simulator and its runtime, so only tools that were ported play."""

from typing import Any

from playground.contract import skills, tools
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
    """MAGMA's gets other statuses than ours, and hides its tools from the agent."""

    @classmethod
    def check_subclass(cls) -> None:
        raise NeedsMagmaError(
            f"{cls.__name__} is a skill for MAGMA's runtime.", "Or port it: subclass playground.BaseSkill."
        )
