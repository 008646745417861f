"""Turning loaded modules into a scenario: by their manifest, or by the presets that they define."""

from collections.abc import Callable, Mapping
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from playground.catalog.entries import Preset, Scenario
from playground.contract.arguments import summary_of
from playground.contract.errors import ScenarioError, suggest
from playground.contract.skills import BaseSkill, SkillSpec
from playground.contract.stages import BaseTaskStage
from playground.contract.tasks import BaseTask, ScenarioManifest

_Base = TypeVar("_Base")


def manifest_in(module: ModuleType) -> ScenarioManifest:
    found = {id(value): value for value in vars(module).values() if isinstance(value, ScenarioManifest)}
    if len(found) != 1:
        raise ScenarioError(
            f"{module.__file__} must hold one manifest, not {len(found)}. "
            'Write MANIFEST = ScenarioManifest(id="my_scenario", presets={"MyTask": ".presets:MyTask"}).'
        )
    return found.popitem()[1]


def from_manifest(
    manifest: ScenarioManifest, beside: ModuleType, rename: Callable[[str], str] = lambda name: name
) -> Scenario:
    """Import what a manifest names. `rename` gives the name that an absolutely named module is loaded under."""
    if not (isinstance(manifest.id, str) and manifest.id.replace("-", "_").isidentifier()):
        raise ScenarioError(f"the manifest's id is {manifest.id!r}. Use letters, digits and underscores.")
    if not isinstance(manifest.presets, Mapping):
        raise ScenarioError('the manifest\'s presets must be a dict, such as {"MyTask": ".presets:MyTask"}.')

    def named(target: str, base: type[_Base]) -> type[_Base]:
        if not isinstance(target, str) or ":" not in target:
            raise ScenarioError(f'the manifest names {target!r}. Write it as text, such as ".presets:MyTask".')
        module, _, name = target.partition(":")
        return _class_in(import_module(rename(module), beside.__package__), name, base)

    presets = {
        name: Preset(manifest.id, name, named(target, BaseTask), name in manifest.exercises)
        for name, target in manifest.presets.items()
    }
    targets = manifest.skills.values() if isinstance(manifest.skills, Mapping) else manifest.skills
    skills = tuple(named(target, BaseSkill) for target in targets)
    folder = Path(beside.__file__ or "").parent
    starters = {name: folder / below for name, below in manifest.starters.items()}
    package, unplayed = beside.__package__ or "", tuple(manifest.definitions)
    return Scenario(
        manifest.id, folder, manifest.description, presets, _checked(skills), starters, package, unplayed=unplayed
    )


class NoPresetError(ScenarioError):
    """A Python file loads, but defines no preset."""


def from_module(id: str, file: Path, module: ModuleType) -> Scenario:
    """With no manifest, a scenario has every preset and skill that its file defines."""
    presets = {cls.__name__: Preset(id, cls.__name__, cls) for cls in _defined(module, BaseTask)}
    if not presets:
        values = list(vars(module).values())
        values += [member for value in values if isinstance(value, list | tuple) for member in value]
        staged = _defined(module, BaseTaskStage) or any(isinstance(value, BaseTaskStage) for value in values)
        raise NoPresetError(
            f"{file.name} holds {'stages but ' if staged else ''}no preset. Add a subclass of BaseTask that sets "
            'environment = "color_sorting" (or another), and whose constructor calls super().__init__() '
            "and then sets self.stages."
        )
    skills = tuple(cls for cls in _defined(module, BaseSkill) if hasattr(cls, "spec"))
    return Scenario(id, file, summary_of(module), presets, _checked(skills))


def _defined(module: ModuleType, base: type[_Base]) -> list[type[_Base]]:
    return [
        value
        for name, value in vars(module).items()
        if _is_a(value, base) and value.__module__ == module.__name__ and not name.startswith("_")
    ]


def _class_in(module: ModuleType, name: str, base: type[_Base]) -> type[_Base]:
    offered: dict[str, type[_Base]] = {key: value for key, value in vars(module).items() if _is_a(value, base)}
    if name not in offered:
        raise ScenarioError(
            f'the manifest names "{name}", but {Path(module.__file__ or module.__name__).name} has no '
            f"{base.__name__} subclass of that name. {suggest(name, offered)}"
        )
    return offered[name]


def _is_a(value: Any, base: type) -> bool:
    return isinstance(value, type) and issubclass(value, base) and value is not base


def _checked(skills: tuple[type[BaseSkill], ...]) -> tuple[type[BaseSkill], ...]:
    for skill in skills:
        if not isinstance(getattr(skill, "spec", None), SkillSpec):
            raise ScenarioError(f"the skill {skill.__name__} has no spec. Set spec = SkillSpec(name, description).")
    return skills
