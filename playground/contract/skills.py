"""Skills: routines that make one tool call a step, across stage boundaries."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Literal

from playground.contract.arguments import REQUIRED, Parameter
from playground.contract.errors import ScenarioError, suggest
from playground.world.scene import Scene

_TYPES = {kind.__name__: kind for kind in (str, int, float, bool, list, dict)}


@dataclass(frozen=True)
class SkillSpec:
    name: str
    description: str
    required_tools: Sequence[str] = ()
    """The skill is offered only to tasks that have all of these."""
    argument_schema: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """For each argument: its `type` (a type or its name), a `description`, and a `default` if it is optional."""
    hides_tools: bool = False
    """Whether its required tools are then for skills alone."""

    @cached_property
    def parameters(self) -> tuple[Parameter, ...]:
        return tuple(
            Parameter(name, self._type_of(entry), entry.get("default", REQUIRED), entry.get("description", ""))
            for name, entry in self.argument_schema.items()
        )

    def _type_of(self, entry: Mapping[str, Any]) -> Any:
        kind = entry.get("type", Any)
        if isinstance(kind, str) and kind not in _TYPES:
            raise ScenarioError(f'skill {self.name}: there is no argument type "{kind}". {suggest(kind, _TYPES)}')
        return _TYPES[kind] if isinstance(kind, str) else kind


@dataclass(frozen=True)
class CallTick:
    """The skill's next tool call."""

    tool_name: str
    arguments: Mapping[str, Any] = field(default_factory=dict)
    robot: str | None = None
    """By default, the robot that made the skill's last call, or that the skill was started for."""


@dataclass(frozen=True)
class MessTick:
    """The skill's end. It reaches the agent as a result, and is never speech."""

    message: str
    result: bool = True


@dataclass(frozen=True)
class ToolStatus:
    """How the skill's last call went."""

    call: CallTick
    ok: bool
    message: str
    blame: Literal["fault", "physics"] | None = None
    """What made it fail, if it was not the caller."""


class BaseSkill:
    """Set `spec`, and define `start` and `tick`. Keep the skill's place on `self`."""

    spec: ClassVar[SkillSpec]
    arguments: dict[str, Any]
    """Set before `start`, with defaults filled in."""
    scene: Scene
    """The scene as the robot sees it, set before `start` and each `tick`."""
    tools: Mapping[str, tuple[str, ...]]
    """The task's tools, each with its parameters' names."""

    robot: str | None = None
    """The robot that it was started for, if the call named one."""

    def start(self) -> CallTick | MessTick:
        raise NotImplementedError(f"{type(self).__name__} must define start(self).")

    def tick(self, status: ToolStatus) -> CallTick | MessTick:
        raise NotImplementedError(f"{type(self).__name__} must define tick(self, status).")


class RetryingSkill(BaseSkill):
    """A skill that tries a failed call once more, and then reports. Define `next_tick`."""

    _retried = False

    def next_tick(self) -> CallTick | MessTick:
        """What comes next, at the start and after each call that succeeded."""
        raise NotImplementedError(f"{type(self).__name__} must define next_tick(self).")

    def start(self) -> CallTick | MessTick:
        return self.next_tick()

    def tick(self, status: ToolStatus) -> CallTick | MessTick:
        if status.ok:
            self._retried = False
            return self.next_tick()
        if self._retried:
            return MessTick(f"Gave up after two tries. {status.message}", result=False)
        self._retried = True
        return status.call
