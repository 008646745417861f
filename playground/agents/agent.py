"""The interface of everything that plays the robot by itself."""

from dataclasses import dataclass
from typing import Any, Protocol

from playground.contract.tasks import AgentRules
from playground.engine.moves import Move
from playground.engine.run import Node
from playground.world.record import Record


class LastTurn(Record):
    """What an agent did in a turn that made no step."""

    refused: tuple[str, ...] = ()
    """Each refused move, with the reason."""
    exchanges: tuple[dict[str, Any], ...] = ()
    """Each `request` with its `reply`, which is None if none came."""


class NoMoveError(Exception):
    """An agent gave no move. The run stays as it was."""

    last_turn: LastTurn | None = None


class AgentError(NoMoveError):
    """The agent could give no move, through no wrong move of its own."""


class AgentOptions(Record):
    """For an agent behind a server."""

    rules: AgentRules | None = None
    """None leaves that to the task."""
    request_fields: dict[str, Any] = {}
    """Sent with every request, such as a temperature."""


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
