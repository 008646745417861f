"""The entries that tools leave for log verifiers."""

from dataclasses import dataclass
from typing import Any, Literal

from playground.contract.errors import ScenarioError


@dataclass(frozen=True)
class Log:
    content: Any
    action: Literal["ADD", "REMOVE"] | None = None
    """Edits the agent's attributes. `content` is then `(attribute, value)`, and the stage must be additive."""
    function: str = ""
    """The tool's name, stamped by the runtime."""
    stage_id: int = -1
    """The index of the stage that was active, stamped by the runtime. -1 outside any stage."""

    def __post_init__(self) -> None:
        if self.action not in (None, "ADD", "REMOVE"):
            raise ScenarioError(f'a Log\'s action is "ADD", "REMOVE" or None, not {self.action!r}.')
        if self.action and not (isinstance(self.content, tuple | list) and len(self.content) == 2):
            raise ScenarioError(f"a Log with an action holds (attribute, value), not {self.content!r}.")

    def to_string(self) -> str:
        """For a verifier's prints, under MAGMA's name for it."""
        return f"stage {self.stage_id}: {self.function} logged {self.content!r}, with the action {self.action}"
