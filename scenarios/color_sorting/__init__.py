"""Coloured cubes, and trays to sort them into."""

from .goals import Assignment, CountCubes
from .presets import CleanTablePreset, CrossColorPreset, FreePlay, SortingTask, thresholds
from .skills import SortCubes
from .stages import SortByColorStage
from .tools import SORTING, ColorTools, InstanceTools

__all__ = [
    "SORTING",
    "Assignment",
    "CleanTablePreset",
    "ColorTools",
    "CountCubes",
    "CrossColorPreset",
    "FreePlay",
    "InstanceTools",
    "SortByColorStage",
    "SortCubes",
    "SortingTask",
    "thresholds",
]
