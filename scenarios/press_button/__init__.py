"""Five buttons that stay down once pressed."""

from .presets import ButtonSequence, FirstTask, FreePlay, InterruptedSequence, RememberTheRule
from .skills import PressSequence
from .stages import ButtonCheckpoint
from .tools import BUTTONS, ButtonTools

__all__ = [
    "BUTTONS",
    "ButtonCheckpoint",
    "ButtonSequence",
    "ButtonTools",
    "FirstTask",
    "FreePlay",
    "InterruptedSequence",
    "PressSequence",
    "RememberTheRule",
]
