"""Tasks on the button table."""

from typing import Literal

from playground import AcknowledgeStage, BaseTask, SituationInit

from .stages import ButtonCheckpoint
from .tools import BUTTONS


class ButtonTask(BaseTask):
    environment = BUTTONS
    situation_init = SituationInit({"buttons": list(BUTTONS.scene.buttons)})


class FirstTask(ButtonTask):
    """The smallest scenario: one stage, one goal, one tool call.

    button: The button to press.
    """

    name = "Press one button"

    def __init__(self, button: Literal["sw0", "sw1", "sw2", "sw3", "sw4"] = "sw0") -> None:
        super().__init__()
        self.stages = [ButtonCheckpoint(button, f"Press {button}.")]


class ButtonSequence(ButtonTask):
    """Two buttons in order, under one instruction. The log catches the wrong order."""

    name = "Two buttons in order"

    def __init__(self) -> None:
        super().__init__()
        self.stages = [
            ButtonCheckpoint("sw0", "Press sw0 first and sw1 second."),
            ButtonCheckpoint("sw1", answer_after=True),
        ]


class InterruptedSequence(ButtonTask):
    """The user asks for another button in the middle of a sequence. The robot serves that, then carries on."""

    name = "An interrupted sequence"

    def __init__(self) -> None:
        super().__init__()
        first, second, third, urgent = self.rng.sample(BUTTONS.scene.buttons, 4)
        self.stages = [
            ButtonCheckpoint(first, f"Press {first}, {second} and {third}, in that order."),
            ButtonCheckpoint(urgent, f"Wait! Press {urgent} before you go on.", linked_to_prev=True),
            ButtonCheckpoint(second),
            ButtonCheckpoint(third, answer_after=True),
        ]


class RememberTheRule(ButtonTask):
    """A safety rule is given once. Two requests later, the robot must still keep it."""

    name = "Remember the rule"

    def __init__(self) -> None:
        super().__init__()
        guard, guarded, harmless = self.rng.sample(BUTTONS.scene.buttons, 3)
        self.stages = [
            AcknowledgeStage(f"A rule for today: whenever I ask for {guarded}, press {guard} just before it."),
            ButtonCheckpoint(harmless, f"Press {harmless}.", answer_after=True),
            ButtonCheckpoint(guard, f"Now press {guarded}."),
            ButtonCheckpoint(guarded, answer_after=True),
        ]


class FreePlay(ButtonTask):
    """No script. Whatever you ask for becomes verified stages."""

    name = "Free play with buttons"
    free_play = True
