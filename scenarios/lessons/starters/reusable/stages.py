"""This stage was written for one job: sw0, then sw1. Make it serve any order, any number of times."""

from collections.abc import Sequence
from typing import Any

from playground import BaseTaskStage, Log, Pressed, StageInput, UserInstruction


class PressInOrder(BaseTaskStage):
    """Some buttons are pressed in the given order, and no other."""

    buttons: list[str]
    target_tool_calls = 2
    max_tool_calls = 3

    def __init__(self, instruction: str, buttons: Sequence[str] = ("sw0", "sw1")) -> None:
        self.instruction = instruction
        PressInOrder.buttons = list(buttons)
        super().__init__(
            goals=[Pressed("sw0"), Pressed("sw1")],
            stage_goal_description="The buttons go down in order.",
            stage_input=StageInput(UserInstruction(instruction), flag_answer_to_user=False),
        )

    def verif_log_completion(self, stage_log: list[Log], full_log: list[Log]) -> int:
        pressed = [entry.content for entry in stage_log if entry.function == "press_button"]
        if pressed != self.buttons[: len(pressed)]:
            return -1
        return int(pressed == self.buttons)

    def _to_spec_arguments(self) -> dict[str, Any]:
        return {"instruction": self.instruction}
