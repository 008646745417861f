"""A scenario file's data, and the task that it describes."""

import sys
from collections.abc import Mapping
from copy import deepcopy
from typing import Any, Literal

from playground.contract.arguments import ArgumentError, Parameter, bind
from playground.contract.environments import find_environment
from playground.contract.errors import ScenarioError
from playground.contract.specs import choose_class, preferring
from playground.contract.stages import BaseTaskStage
from playground.contract.tasks import BaseTask, InitializationParameters, SituationInit
from playground.contract.tools import BaseToolsAPI, tools_of
from playground.contract.validation import MAX_STAGES
from playground.engine.authors import AuthorError
from playground.world.layout.options import DECLARATIONS

FORMATS = (1, 2)
"""Format 2 adds a scene's kinds, places, items and robots."""
FORMAT = FORMATS[0]
"""That of a file which states none."""
NO_MESHES = "a scenario file names no mesh file. Give the kind a shape and a size, or declare it in Python."

KEYS = (
    Parameter("format", Literal[1, 2], FORMAT),
    Parameter("name", str, ""),
    Parameter("description", str, ""),
    Parameter("environment", str),
    Parameter("tools", str | None, None),
    Parameter("free_play", bool, False),
    Parameter("scene", dict[str, Any], {}),
    Parameter("attributes", dict[str, Any], {}),
    Parameter("memory", Any, None),
    Parameter("stages", list[Any], []),
)
"""What a file may hold, in the order that it is written."""


class FileTask(BaseTask):
    """The task in a scenario file."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__()
        try:
            data = deepcopy({key.name: key.default for key in KEYS} | bind(KEYS, data, "key"))
        except ArgumentError as error:
            raise ScenarioError(str(error)) from None
        if len(data["stages"]) > MAX_STAGES:
            raise ScenarioError(f"a scenario has at most {MAX_STAGES} stages, not {len(data['stages'])}.")
        if names_a_mesh(data["scene"]):
            raise ScenarioError(NO_MESHES)
        self.name, self.description, self.free_play = data["name"], data["description"], data["free_play"]
        self.environment = find_environment(data["environment"])
        self.initialization_parameters = InitializationParameters(data["scene"])
        self.situation_init = SituationInit(data["attributes"], data["memory"])
        with preferring(self.environment.package):
            self.Tools_cls = find_tools(data["tools"]) if data["tools"] else None
            self.stages = [_stage(number, spec) for number, spec in enumerate(data["stages"], 1)]


def format_for(scene: Mapping[str, Any]) -> int:
    """The oldest format that can hold a scene."""
    return 2 if any(scene.get(field) for field in DECLARATIONS) else 1


def names_a_mesh(scene: Mapping[str, Any]) -> bool:
    kinds = scene.get("kinds")
    return isinstance(kinds, Mapping) and any(
        isinstance(k, Mapping) and k.get("mesh") is not None for k in kinds.values()
    )


def _stage(number: int, spec: Any) -> BaseTaskStage:
    try:
        return BaseTaskStage.from_spec(spec)
    except ScenarioError as error:
        raise ScenarioError(f"Stage {number}: {error}") from None
    except RecursionError:
        raise ScenarioError(f"Stage {number} is nested too deeply.") from None
    except Exception as error:
        raise AuthorError.caused_by(f"Stage {number}", error) from error


def preset_class(data: Mapping[str, Any], name: str) -> type[BaseTask]:
    """A preset without arguments, whose task is the file's."""

    def __init__(self: FileTask) -> None:
        FileTask.__init__(self, data)

    shown = {"name": data.get("name", ""), "__doc__": data.get("description", "")}
    return type(name, (FileTask,), {"__init__": __init__, "free_play": data.get("free_play", False), **shown})


def tool_classes(base: type[BaseToolsAPI] = BaseToolsAPI) -> list[type[BaseToolsAPI]]:
    """Every loaded set of tools, without those that a reload has replaced."""
    below = dict.fromkeys(cls for child in base.__subclasses__() for cls in (child, *tool_classes(child)))
    return [
        cls for cls in below if getattr(sys.modules.get(cls.__module__), cls.__name__, None) is cls and tools_of(cls)
    ]


def find_tools(name: str) -> type[BaseToolsAPI]:
    return choose_class(name, tool_classes())
