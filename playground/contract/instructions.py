"""What a stage says to the agent when it begins."""

from dataclasses import dataclass

from playground.contract.errors import BlankInstructionError, ScenarioError
from playground.contract.specs import Specified


class Instruction(Specified):
    """The base of `UserInstruction` and `EmptyInstruction`."""

    @property
    def text(self) -> str | None:
        """The user's words, or None where the stage continues from the last tool result."""
        return None


@dataclass(frozen=True)
class UserInstruction(Instruction):
    """The user speaks."""

    content: str

    def __post_init__(self) -> None:
        if not isinstance(self.content, str) or not self.content.strip():
            raise BlankInstructionError(
                f"UserInstruction needs text, not {self.content!r}. To say nothing, use EmptyInstruction()."
            )

    @property
    def text(self) -> str:
        return self.content


@dataclass(frozen=True)
class EmptyInstruction(Instruction):
    """The user says nothing new, and the agent carries on."""


@dataclass(frozen=True)
class StageInput:
    instruction: Instruction
    flag_answer_to_user: bool
    """Whether the agent owes the user a completion answer after this stage."""
    linked_to_prev: bool | None = None
    """Whether the stage belongs to the previous stage's interaction. An empty instruction always does."""

    def __post_init__(self) -> None:
        if not isinstance(self.instruction, Instruction):
            raise ScenarioError(
                f"StageInput needs an instruction object, not {self.instruction!r}. "
                'Write UserInstruction("...") or EmptyInstruction().'
            )
        object.__setattr__(self, "linked_to_prev", self.instruction.text is None or bool(self.linked_to_prev))

    def __deepcopy__(self, memo: object) -> "StageInput":
        return self


def instruction_from(text: str | None) -> Instruction:
    """A user's instruction, or the empty one for None."""
    return EmptyInstruction() if text is None else UserInstruction(text)
