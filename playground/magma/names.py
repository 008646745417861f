"""MAGMA's module paths, resolved without MAGMA: to the classes in `compat`, or to ours where those are the same."""

import re
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from playground.magma.compat.counterpart import POINTER

PACKAGES = ("magma_core", "magma_scenarios")

_SIMULATION = "magma_core.simulation"
_BUTTONS = "magma_scenarios.scenarios.press_button"
_SORTING = "magma_scenarios.scenarios.color_sorting"


def _ours(names: str = "", **renamed: str) -> dict[str, str]:
    return {theirs: f"playground:{ours}" for theirs, ours in ({name: name for name in names.split()} | renamed).items()}


def _compat(module: str, names: str) -> dict[str, str]:
    return {name: f"playground.magma.compat.{module}:{name}" for name in names.split()}


def _package(module: str, submodules: str, names: dict[str, str]) -> dict[str, dict[str, str]]:
    return dict.fromkeys(
        [f"{_SIMULATION}.{module}", *(f"{_SIMULATION}.{module}.{x}" for x in submodules.split())], names
    )


NAMES: dict[str, dict[str, str]] = {
    **_package(
        "data_structures",
        "situation tools",
        _compat("situation", "EmptyInstruction Instruction SituationInit StageInput UserInstruction")
        | _compat("tools", "ToolResult")
        | _ours("Log ToolStatus"),
    ),
    **_package(
        "stage",
        "base_stage environment_transition stage_template",
        _compat("stages", "AskingBaseStage BaseStageEnvironmentTransition BaseTaskStage CompletionAnswerStage")
        | _ours("StageErrorParameters StageGlobalParameters", TextOnlyValidationMode="TextOnlyValidation"),
    ),
    **_package("tasks", "base_task", _compat("tasks", "BaseTask InitializationParameters TaskMetadata")),
    **_package(
        "goals",
        "base_goal failure positive",
        _compat("goals", "And At AtLeastCountAt BaseGoal ExactCountAt MaxAt NotAt Or"),
    ),
    **_package("skills", "skill", _compat("tools", "BaseSkill") | _ours("CallTick MessTick SkillSpec ToolStatus")),
    **_package("tools", "base_tool decorator", _compat("tools", "BaseToolsAPI register_tool")),
    **_package("errors", "base_error", _compat("stages", "BaseError")),
    "magma_scenarios.manifest": _compat("tasks", "ScenarioManifest"),
    f"{_BUTTONS}.button_stages": _compat("goals", "Pressed"),
    f"{_BUTTONS}.tool": _compat("scenarios", "Tool"),
    f"{_SORTING}.cs_stages": _compat("scenarios", "CountCubes SortByColorStage"),
    f"{_SORTING}.instance_cs_tool": _compat("scenarios", "InstanceColorTools"),
}
"""For each of MAGMA's modules, its names and the `module:name` that each stands for."""

SIMULATOR_PACKAGES = ("torch", "sapien", "mani_skill")

_EQUIVALENTS = {
    r"torch|env_utils|Observation|\.On$": "A goal of ours reads a scene: subclass playground.BaseGoal.",
    r"sapien|gripper_utils|trajectory|Tool[A-Z]": (
        "A tool of ours subclasses playground.BaseToolsAPI, and calls self.robot.pick, place and press."
    ),
    r"mani_skill|\.envs|^magma_scenarios\.scenarios\.(?!press_button|color_sorting)": (
        "Without it, its scenarios are color_sorting and press_button."
    ),
    r"Composite|composite": "MAGMA's composite stage cannot be built either: use a list of stages.",
    r"requests|\.state|constraints|[dD]efinition": "A preset of ours draws what varies from self.rng.",
}
"""The playground's own way, by a pattern in the name that is not offered."""

_lock = threading.RLock()


def is_magma(module: str) -> bool:
    return module.partition(".")[0] in PACKAGES


def not_offered(name: str, nearest: Iterable[str] = ()) -> ModuleNotFoundError:
    advice = next((text for pattern, text in _EQUIVALENTS.items() if re.search(pattern, name)), None)
    if advice is None and (close := get_close_matches(name.rpartition(".")[2], list(nearest), 1, 0.9)):
        advice = f'Or did you mean "{close[0]}"?'
    return ModuleNotFoundError(f"{name} is not offered without MAGMA. {POINTER} {advice or ''}".strip())


class _Module(ModuleType):
    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if target := NAMES.get(self.__name__, {}).get(name):
            module, _, ours = target.partition(":")
            return getattr(import_module(module), ours)
        return module_for(f"{self.__name__}.{name}")


def module_for(name: str) -> ModuleType:
    """A stand-in for one of MAGMA's modules, outside `sys.modules`."""
    if not _below(name) and name not in NAMES:
        parent = name.rpartition(".")[0]
        while parent not in NAMES and not _below(parent):
            parent = parent.rpartition(".")[0]
        raise not_offered(name, NAMES.get(parent) or _below(parent))
    module = _Module(name)
    vars(module).update(__path__=[], __all__=list(NAMES.get(name, ())))
    return module


def _below(package: str) -> list[str]:
    return [known.removeprefix(f"{package}.") for known in NAMES if known.startswith(f"{package}.")]


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self, is_package=True) if is_magma(name) else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return module_for(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


@contextmanager
def magma_names() -> Iterator[None]:
    """Inside, `magma_core` and `magma_scenarios` import what `NAMES` lists. Afterwards `sys.modules` is as it was."""
    finder = _Finder()
    with _lock:
        hidden = _take_modules()
        sys.meta_path.insert(0, finder)
    try:
        yield
    finally:
        with _lock:
            sys.meta_path.remove(finder)
            _take_modules()
            sys.modules.update(hidden)


def _take_modules() -> dict[str, ModuleType]:
    return {name: sys.modules.pop(name) for name in list(sys.modules) if is_magma(name)}
