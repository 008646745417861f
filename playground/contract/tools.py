"""Tools: what an agent can call. Each is written once, against the robot's motions."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar, overload

from playground.contract.arguments import Parameter, parameters_of, summary_of
from playground.contract.logs import Log
from playground.world.kinds import StateValue
from playground.world.scene import Scene
from playground.world.things import Item

_Method = TypeVar("_Method", bound=Callable[..., Any])


class ToolError(Exception):
    """Raise it in a tool to fail the call. The robot's motions raise it too."""


@dataclass(frozen=True)
class ToolResult:
    message: str
    log: Log | None = None
    """The entry that log verifiers get. A failed call leaves none."""
    ok: bool = True


class RobotControls(Protocol):
    """The robot that a call is for. A motion that cannot be made, or that misses, raises ToolError with the cause."""

    @property
    def name(self) -> str: ...

    @property
    def scene(self) -> Scene:
        """The scene as the robot sees it now, without the items that a fault hides."""

    @property
    def held(self) -> Item | None: ...

    def pick(self, cube: str) -> None:
        """Pick up the item of this name."""

    def place(self, location: str) -> None:
        """Put the held item in a place, or on a stackable item."""

    def press(self, button: str) -> None: ...

    def open(self, place: str) -> None: ...

    def close(self, place: str) -> None: ...

    def set_state(self, item: str, state: str, value: StateValue) -> None:
        """Change one of an item's states. Nothing moves."""

    def release(self, button: str) -> None:
        """Let a button spring back up. The arm does not move."""


class BaseToolsAPI:
    """Each public method with a docstring is a tool, and returns a `ToolResult` or a message.

    An instance lives for one call, so tools keep no data of their own.
    """

    def __init__(self, robot: RobotControls, attributes: dict[str, Any]) -> None:
        self.robot = robot
        self.attributes = attributes

    @property
    def scene(self) -> Scene:
        return self.robot.scene


@overload
def register_tool(method: _Method, /) -> _Method: ...
@overload
def register_tool(
    *, description: str = "", is_detection: bool = False, only_moves: bool = False
) -> Callable[[_Method], _Method]: ...
def register_tool(
    method: Any = None, /, *, description: str = "", is_detection: bool = False, only_moves: bool = False
) -> Any:
    """Mark a method as a tool. A detection tool only looks, and is allowed before a completion answer.

    `only_moves` promises that it never sets a state, which lets the checker prove more about goals that read states.
    """

    def mark(marked: Any) -> Any:
        marked.tool_options = (description, is_detection, only_moves)
        return marked

    return mark if method is None else mark(method)


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    parameters: tuple[Parameter, ...]
    is_detection: bool
    method: Callable[..., Any]
    only_moves: bool = False


def tools_of(cls: type[BaseToolsAPI]) -> dict[str, Tool]:
    """A class's tools by name, in the order written, inherited ones first."""
    members = {name: member for base in reversed(cls.__mro__) for name, member in vars(base).items()}
    tools = {}
    for name, method in members.items():
        if isinstance(method, Tool):
            tools[method.name] = method
        elif inspect.isfunction(method) and (hasattr(method, "tool_options") or (method.__doc__ and name[0] != "_")):
            description, is_detection, only_moves = getattr(method, "tool_options", ("", False, False))
            description = description or summary_of(method)
            tools[name] = Tool(name, description, parameters_of(method), is_detection, method, only_moves)
    return tools
