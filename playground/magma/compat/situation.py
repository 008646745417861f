"""Instructions, and what the agent knows at the start."""

from copy import copy
from typing import Any

from playground.contract import instructions as ours
from playground.contract import tasks
from playground.magma.compat.counterpart import Counterpart, NeedsMagmaError, SavedAsOurs, authored, words


class Instruction(SavedAsOurs, ours.Instruction):
    """The base of `UserInstruction` and `EmptyInstruction`."""

    magma_hooks = words("get_content get_role get_timestamp to_string")
    __setattr__ = object.__setattr__
    role = ""
    timestamp = 0
    has_constraint = False

    def __init__(self, *arguments: Any, **more: Any) -> None:
        raise NeedsMagmaError("An instruction is a UserInstruction or an EmptyInstruction here.")

    @classmethod
    def check_subclass(cls) -> None:
        if not issubclass(cls, UserInstruction | EmptyInstruction) and not authored(cls, ["text"]):
            raise NeedsMagmaError(f"{cls.__name__} is neither a UserInstruction nor an EmptyInstruction.")

    def get_content(self) -> str:
        return self.text or ""

    def to_string(self) -> str:
        return self.text or ""

    def get_role(self) -> str:
        return self.role

    def get_timestamp(self) -> int:
        return self.timestamp


class UserInstruction(Instruction, ours.UserInstruction):
    """The user speaks. `timestamp` and `has_constraint` label MAGMA's training data, and change no verdict."""

    role = "USER"

    def __init__(self, content: str, timestamp: int = 0, has_constraint: bool = False) -> None:
        ours.UserInstruction.__init__(self, content)
        self.timestamp, self.has_constraint = timestamp, has_constraint


class EmptyInstruction(Instruction, ours.EmptyInstruction):
    """The user says nothing new, and the agent carries on."""

    content = ""

    def __init__(self) -> None:
        pass


class StageInput(Counterpart, ours.StageInput):
    """Unlike ours it can be changed, as MAGMA's presets do to flag their last stage."""

    __setattr__ = object.__setattr__

    def __deepcopy__(self, memo: object) -> "StageInput":
        return StageInput(copy(self.instruction), self.flag_answer_to_user, self.linked_to_prev)

    @classmethod
    def of(cls, given: Any) -> Any:
        """One of ours as MAGMA's, with an instruction that has the getters. Anything else is left as it is."""
        if type(given) is not ours.StageInput:
            return given
        said = given.instruction
        if type(said) in (ours.UserInstruction, ours.EmptyInstruction):
            said = UserInstruction(said.text) if said.text else EmptyInstruction()
        return cls(said, given.flag_answer_to_user, given.linked_to_prev)


class SituationInit(Counterpart, tasks.SituationInit):
    """`all_task_attributes` serves MAGMA's renaming of things, which is not done here."""

    magma_hooks = words("to_situation to_spec from_spec")

    def __init__(
        self,
        attributes: dict[str, Any],
        all_task_attributes: dict[str, Any] | None = None,
        memory: dict[str, Any] | None = None,
        history: list[Any] | None = None,
    ) -> None:
        super().__init__(attributes, {} if memory is None else memory)
        self.all_task_attributes = attributes if all_task_attributes is None else all_task_attributes
        self.history = [] if history is None else history
