"""One press, checked in the scene and in the log."""

from typing import Any

from playground import (
    BaseTaskStage,
    ButtonName,
    EmptyInstruction,
    Log,
    OneShotFailure,
    Pressed,
    StageErrorParameters,
    StageInput,
    UserInstruction,
)


class ButtonCheckpoint(BaseTaskStage):
    """One button is pressed, and no other before it.

    instruction: What the user says. None continues the previous stage's work.
    answer_after: Whether a completion answer follows.
    linked_to_prev: Whether an instruction belongs to the previous stage's interaction.
    """

    target_tool_calls = 1
    max_tool_calls = 3

    def __init__(
        self,
        button: ButtonName,
        instruction: str | None = None,
        answer_after: bool = False,
        linked_to_prev: bool = False,
    ) -> None:
        self.button, self.instruction = button, instruction
        self.answer_after, self.linked_to_prev = answer_after, linked_to_prev
        said = EmptyInstruction() if instruction is None else UserInstruction(instruction)
        super().__init__(
            [Pressed(button)],
            f"{button} is the next button to go down.",
            StageInput(said, answer_after, linked_to_prev),
            error_parameters=StageErrorParameters([OneShotFailure()]),
        )

    def verif_log_completion(self, stage_log: list[Log], full_log: list[Log]) -> int:
        # The scene shows which buttons are down. Only the log shows in which order.
        pressed = {entry.content for entry in stage_log if entry.function == "press_button"}
        if pressed - {self.button}:
            return -1
        return int(self.button in pressed)

    def _to_spec_arguments(self) -> dict[str, Any]:
        return {
            "button": self.button,
            "instruction": self.instruction,
            "answer_after": self.answer_after,
            "linked_to_prev": self.linked_to_prev,
        }
