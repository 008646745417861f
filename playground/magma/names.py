"""MAGMA's module paths, resolved to our classes."""

import re
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from playground.contract.errors import suggest
from playground.contract.goals import BaseGoal
from playground.engine.authors import AuthorError

PACKAGES = ("magma_core", "magma_scenarios")

_SIMULATION = "magma_core.simulation"
_BUTTONS = "magma_scenarios.scenarios.press_button"
_SORTING = "magma_scenarios.scenarios.color_sorting"


def _ours(module: str, names: str = "", **renamed: str) -> dict[str, str]:
    same = {name: name for name in names.split()}
    return {theirs: f"playground{module}:{ours}" for theirs, ours in (same | renamed).items()}


def _package(module: str, submodules: str, names: dict[str, str]) -> dict[str, dict[str, str]]:
    return dict.fromkeys(
        [f"{_SIMULATION}.{module}", *(f"{_SIMULATION}.{module}.{x}" for x in submodules.split())], names
    )


NAMES: dict[str, dict[str, str]] = {
    **_package(
        "data_structures",
        "situation tools",
        _ours("", "EmptyInstruction Instruction Log SituationInit StageInput ToolResult ToolStatus UserInstruction"),
    ),
    **_package(
        "stage",
        "base_stage environment_transition stage_template",
        _ours(
            "",
            "AskingBaseStage BaseStageEnvironmentTransition BaseTaskStage CompletionAnswerStage StageErrorParameters "
            "StageGlobalParameters",
            TextOnlyValidationMode="TextOnlyValidation",
        ),
    ),
    **_package("tasks", "base_task", _ours("", "BaseTask InitializationParameters")),
    **_package(
        "goals", "base_goal failure positive", _ours("", "And At AtLeastCountAt BaseGoal ExactCountAt MaxAt NotAt Or")
    ),
    **_package("skills", "skill", _ours("", "BaseSkill CallTick MessTick SkillSpec ToolStatus")),
    **_package("tools", "base_tool decorator", _ours("", "BaseToolsAPI register_tool")),
    **_package("errors", "base_error", _ours("", "BaseError")),
    "magma_scenarios.manifest": _ours("", "ScenarioManifest"),
    f"{_BUTTONS}.button_stages": _ours("", "Pressed"),
    f"{_BUTTONS}.tool": _ours(".scenarios.press_button", Tool="ButtonTools"),
    f"{_SORTING}.cs_stages": _ours(".scenarios.color_sorting", "CountCubes SortByColorStage"),
    f"{_SORTING}.instance_cs_tool": _ours(".scenarios.color_sorting", InstanceColorTools="InstanceTools"),
}
"""For each of MAGMA's modules, its names and the `module:name` that each stands for."""

SIMULATOR_PACKAGES = ("torch", "sapien", "mani_skill")

_GOALS = (
    "A goal reads a scene, not tensors: subclass playground.BaseGoal, and return 1, 0 or -1 from verify(self, scene)."
)
_TOOLS = "A tool needs no SAPIEN: subclass playground.BaseToolsAPI, and call self.robot.pick, place and press."
_SCENES = "Ours are color_sorting and press_button. A playground.Environment lays out other cubes, trays and buttons."
_EQUIVALENTS = {
    r"torch|env_utils|Observation|\.On$": _GOALS,
    r"sapien|gripper_utils|trajectory|Tool[A-Z]": _TOOLS,
    r"mani_skill|\.envs|^magma_scenarios\.scenarios\.(?!press_button|color_sorting)": _SCENES,
    r"Composite|composite": "Use an ordinary list of stages.",
    r"ConstraintBaseStage": "Use playground.AcknowledgeStage.",
    r"requests|\.state|constraints|[dD]efinition": "Write a preset, and draw what varies from self.rng.",
}
"""What to use instead, by a pattern in the name that is not offered."""

_lock = threading.RLock()


def is_magma(module: str) -> bool:
    return module.partition(".")[0] in PACKAGES


def not_offered(name: str, nearest: Iterable[str] = ()) -> ModuleNotFoundError:
    advice = next((text for pattern, text in _EQUIVALENTS.items() if re.search(pattern, name)), None)
    return ModuleNotFoundError(f"{name} is not offered here. {advice or suggest(name.rpartition('.')[2], nearest)}")


def refuse_tensor_goal(goal: type[BaseGoal]) -> None:
    """Catch a goal that indexes MAGMA's observation when it loads, not at its first verdict."""
    code = getattr(vars(goal).get("verify"), "__code__", None)
    if code and code.co_varnames[1:2] == ("obs",) and "extra" in code.co_consts:
        raise AuthorError.at(goal.__name__, f"tensor goals are not offered here. {_GOALS}", goal.verify)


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
