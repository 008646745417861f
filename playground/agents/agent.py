"""The interface of everything that plays the robot by itself."""

from dataclasses import dataclass
from typing import Any, Protocol

from playground.engine.moves import Move
from playground.engine.run import Node


class AgentError(Exception):
    """The agent could give no move, through no wrong move of its own. The run stays as it was."""


@dataclass(frozen=True)
class Decision:
    move: Move
    """A reply comes without a verdict: the session has it judged."""
    data: dict[str, Any] | None = None
    """JSON data to keep with the step, as `Note.agent`: the agent's memory, and its exchange with its server."""


class Agent(Protocol):
    @property
    def name(self) -> str: ...

    def decide(self, node: Node) -> Decision:
        """The move to make at `node`. It depends only on the path to `node`, so rewinding works. Raises AgentError."""
