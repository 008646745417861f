"""Scenario files: reading them as people save them, and writing any task as YAML or Python."""

from playground.catalog.files.classes import fault_classes, goal_classes, stage_classes, transition_classes
from playground.catalog.files.lines import line_of
from playground.catalog.files.nodes import MAX_ALIASES, MAX_DEPTH, MAX_VALUES
from playground.catalog.files.python import class_name, to_python
from playground.catalog.files.reading import MAX_CUBES, ScenarioFileError, load_scenario, read_scenario
from playground.catalog.files.text import MAX_BYTES
from playground.catalog.files.writing import scenario_of, to_yaml
from playground.contract.validation import MAX_STAGES

__all__ = [
    "MAX_ALIASES",
    "MAX_BYTES",
    "MAX_CUBES",
    "MAX_DEPTH",
    "MAX_STAGES",
    "MAX_VALUES",
    "ScenarioFileError",
    "class_name",
    "fault_classes",
    "goal_classes",
    "line_of",
    "load_scenario",
    "read_scenario",
    "scenario_of",
    "stage_classes",
    "to_python",
    "to_yaml",
    "transition_classes",
]
