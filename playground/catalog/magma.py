"""MAGMA's module paths, resolved to our classes."""

import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from playground.contract.errors import suggest

PACKAGES = ("magma_core", "magma_scenarios")

_SIMULATION = "magma_core.simulation"
_BUTTONS = "magma_scenarios.scenarios.press_button"
_SORTING = "magma_scenarios.scenarios.color_sorting"


def _ours(module: str, names: str, **renamed: str) -> dict[str, str]:
    same = {name: name for name in names.split()}
    return {theirs: f"playground{module}:{ours}" for theirs, ours in (same | renamed).items()}


NAMES: dict[str, dict[str, str]] = {
    f"{_SIMULATION}.data_structures": _ours(
        "", "EmptyInstruction Instruction Log SituationInit StageInput ToolResult ToolStatus UserInstruction"
    ),
    f"{_SIMULATION}.stage": _ours(
        "",
        "AskingBaseStage BaseStageEnvironmentTransition BaseTaskStage CompletionAnswerStage StageErrorParameters "
        "StageGlobalParameters TextOnlyValidation",
    ),
    f"{_SIMULATION}.tasks": _ours("", "BaseTask InitializationParameters SituationInit"),
    f"{_SIMULATION}.goals": _ours("", "And At AtLeastCountAt BaseGoal ExactCountAt MaxAt NotAt Or"),
    f"{_SIMULATION}.skills": _ours("", "BaseSkill CallTick MessTick SkillSpec ToolStatus"),
    f"{_SIMULATION}.tools": _ours("", "BaseToolsAPI register_tool"),
    f"{_SIMULATION}.errors": _ours("", "BaseError"),
    "magma_scenarios.manifest": _ours("", "ScenarioManifest"),
    f"{_BUTTONS}.button_stages": _ours("", "Pressed"),
    f"{_BUTTONS}.tool": _ours(".scenarios.press_button", "", Tool="ButtonTools"),
    f"{_SORTING}.cs_stages": _ours(".scenarios.color_sorting", "CountCubes SortByColorStage"),
    f"{_SORTING}.instance_cs_tool": _ours(".scenarios.color_sorting", "", InstanceColorTools="InstanceTools"),
}
"""For each of MAGMA's modules, its names and the `module:name` that each stands for."""

_lock = threading.RLock()


def is_magma(module: str) -> bool:
    return module.partition(".")[0] in PACKAGES


class _Module(ModuleType):
    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        if target := NAMES.get(self.__name__, {}).get(name):
            module, _, ours = target.partition(":")
            return getattr(import_module(module), ours)
        return module_for(f"{self.__name__}.{name}")


def module_for(name: str) -> ModuleType:
    """A stand-in for one of MAGMA's modules, outside `sys.modules`."""
    if not any(f"{known}.".startswith(f"{name}.") for known in NAMES):
        raise ModuleNotFoundError(f"MAGMA's {name} is not offered here. {suggest(name, NAMES)}", name=name)
    module = _Module(name)
    vars(module).update(__path__=[], __all__=list(NAMES.get(name, ())))
    return module


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self, is_package=True) if is_magma(name) else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return module_for(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


@contextmanager
def magma_names() -> Iterator[None]:
    """Inside, `magma_core` and `magma_scenarios` import our classes. Afterwards `sys.modules` is as it was."""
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
