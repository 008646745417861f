"""The catalog: every scenario that can be played, and the way from a `Source` to its first step."""

import json
from collections.abc import Container, Iterable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from difflib import get_close_matches
from itertools import count
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from playground.catalog import magma, origins
from playground.catalog.discovery import DATA_SUFFIXES, MANIFEST, find, manifests_inside
from playground.catalog.entries import Preset, Scenario
from playground.catalog.importer import LOADING
from playground.catalog.magma import MagmaPath, ProviderOrigin
from playground.catalog.origins import Origin
from playground.catalog.python_lines import location_of
from playground.catalog.scenario_file import FileTask
from playground.catalog.source import Source
from playground.contract.arguments import ArgumentError, Parameter, bind
from playground.contract.environments import DECLARED, Environment
from playground.contract.errors import BadNameError, ScenarioError, StartingSceneError, suggest
from playground.contract.seeding import build_seeded, seeded
from playground.contract.skills import BaseSkill
from playground.contract.specs import Spec, is_inside, preferring
from playground.contract.tasks import BaseTask
from playground.engine.authors import authors_code, time_limited
from playground.engine.step import start
from playground.engine.turn import Step
from playground.magma.compat.counterpart import NeedsMagmaError

SEARCH_PATIENCE = 0.25
"""Seconds for which a search waits its turn: enough for another thread's look that finds nothing to load."""


class Catalog:
    """Threads may share one. `scenarios` and `presets` are replaced as a whole, and never changed in place."""

    scenarios: dict[str, Scenario]
    presets: dict[str, Preset]
    """By `scenario.Preset`."""

    def __init__(self, paths: Iterable[Path | MagmaPath] = (), *, watch_folder: Path | None = None) -> None:
        paths = list(paths)
        self.paths = tuple(Path(path) for path in paths if not isinstance(path, MagmaPath))
        self.magma_paths = tuple(dict.fromkeys(path.resolve() for path in paths if isinstance(path, MagmaPath)))
        self.version = 0
        """Goes up whenever something is loaded anew."""
        self._watch_folder = watch_folder
        self._origins: dict[Path, Origin] = {}
        with LOADING:
            self._fixed = [*origins.built_in(), *origins.installed(), *magma.official()]
            self._providers = [ProviderOrigin(each.path) for each in self.magma_paths]
            given = [origin for path in self.paths for origin in self._adopt(find(path), path.resolve())]
            self._load(given + self._new_in_watch_folder())

    def preset(self, ref: str) -> Preset:
        if found := self.presets.get(ref):
            return found
        scenario = self.scenario_of(ref)
        if scenario and scenario.error:
            raise scenario.error.with_traceback(None)
        if scenario and ref.partition(".")[2] in scenario.unplayed:
            raise NeedsMagmaError(f"{ref} is a task definition, which draws its stages in MAGMA's generator.")
        if scenario:
            refs = [preset.ref for preset in scenario.presets.values()]
            advice = f"Choose from: {', '.join(refs)}." if ref == scenario.id else suggest(ref, refs)
        else:
            magma.require_installed(ref)
            advice = self._where_else(ref)
        raise ScenarioError(f'there is no preset "{ref:.80}". {advice}')

    def _where_else(self, ref: str) -> str:
        """Advice on a preset whose scenario is not listed."""
        if f"{magma.PREFIX}.{ref}" in self.presets:
            return f'Did you mean "{magma.PREFIX}.{ref}"?'
        broken = [each for each in self.scenarios.values() if each.error and not each.presets]
        if magma.is_magma(ref) and (provider := next((each for each in broken if each.magma), None)):
            return f"It may be in {provider.origin}, which did not load. {provider.error}"
        same_name = [known for known, preset in self.presets.items() if preset.name == ref]
        near = same_name or get_close_matches(ref[:80], self.presets, 1)
        advice = f"A scenario of your own needs {'--magma' if magma.is_magma(ref) else '--scenarios'} PATH. "
        advice += suggest(ref, near) if near else "playground list shows what is loaded."
        return (
            f"{advice} Or it may be in {broken[0].origin}, which did not load. {broken[0].error}" if broken else advice
        )

    def scenario(self, id: str) -> Scenario:
        if id not in self.scenarios:
            magma.require_installed(id)
            raise ScenarioError(f'there is no scenario "{id:.80}". {suggest(id, self.scenarios)}')
        return self.scenarios[id]

    def environments(self) -> dict[str, Environment]:
        """By id, without aliases."""
        declared = DECLARED.values()
        return {
            each.id: each for each in declared if is_inside(each.module, origins.BUILT_IN) or self._owner(each.module)
        }

    def resolve(
        self, text: str, arguments: Mapping[str, Any] | None = None, seed: int = 0, faults: bool = False
    ) -> Source:
        """What `scenario.Preset`, `file.py:Class` or a scenario file names. For the command line: it reads files."""
        file, _, name = text.rpartition(":")
        if file.endswith(".py") or text.endswith(".py"):
            preset = self._preset_in(Path(file), name) if file.endswith(".py") else self._preset_in(Path(text), "")
        elif text not in self.presets and (text.lower().endswith(DATA_SUFFIXES) or _is_file(text)):
            from playground.catalog.files import load_scenario

            if arguments:
                raise ScenarioError(f"a scenario file takes no arguments, but got: {', '.join(arguments)}.")
            return Source(scenario=load_scenario(Path(text)), seed=seed, faults=faults)
        else:
            preset = self.preset(text)
        known = {parameter.name: parameter for parameter in preset.parameters}
        given = {key: _typed(known.get(key), value) for key, value in (arguments or {}).items()}
        plain = to_jsonable_python(_bound(preset, given), fallback=str)
        return Source(preset=preset.ref, arguments=plain, seed=seed, faults=faults)

    def task(self, source: Source) -> BaseTask:
        """Build the task, without validating it."""
        if (data := source.scenario) is not None:
            with time_limited(source.name):
                return build_seeded(source.seed, lambda: FileTask(data))
        preset = self.preset(source.preset or "")
        scenario, arguments = self.scenarios[preset.scenario], _bound(preset, source.arguments)
        with authors_code(preset.ref), preferring(scenario.package):
            if scenario.built_in and not scenario.magma:
                with seeded(source.seed, globally=False):
                    return preset.build(arguments, source.seed)
            return build_seeded(source.seed, lambda: preset.build(deepcopy(arguments), source.seed))

    def start(self, source: Source) -> Step:
        task = self.task(source)
        try:
            return start(task, source.seed, faults=source.faults, skills=self.skills(source, task))
        except (StartingSceneError, BadNameError) as error:
            scenario = self.scenario_of(source.preset or "")
            if scenario and scenario.package and not scenario.built_in:
                error.location = str(location_of(error, type(task), scenario.package) or "")
            raise
        except ScenarioError:
            raise
        except Exception:
            with authors_code(source.preset or task.name or "The scenario"):
                raise

    def skills(self, source: Source, task: BaseTask) -> list[type[BaseSkill]]:
        """Those of the environment's, the tools' and the preset's scenarios. Of two with one name, the later wins."""
        owners = [self._owner(task.get_environment().module), self._owner(task.get_tools().__module__)]
        if source.scenario is None:
            owners.append(self.scenarios[self.preset(source.preset or "").scenario])
        return list({skill.spec.name: skill for owner in owners if owner for skill in owner.skills}.values())

    def specs(self, source: Source) -> list[Spec | None]:
        """Each stage's spec, or None for a stage that cannot be saved."""
        return [_spec_of(stage) for stage in self.task(source).stages]

    def refresh(self, *, search: bool = False) -> bool:
        """Load what has changed or is new. Returns whether there was any.

        Only `search` looks through the given folders again, which is too slow to do every second.
        """
        with LOADING:
            gone = [path for path, origin in self._origins.items() if origin.given is None and not path.exists()]
            for path in gone:
                del self._origins[path]
            due = [origin for origin in self._origins.values() if origin.changed()] + self._new_in_watch_folder()
            for path in self.paths if search else ():
                with suppress(ScenarioError):  # It has gone or is empty, which its origins report.
                    due += self._adopt(find(path), path.resolve())
            edited = [provider for provider in self._providers if provider.changed()]
            for provider in edited:
                provider.load()
            if due or gone or edited:
                self._load(due)
                self.version += 1
            return bool(due or gone or edited)

    def refresh_unless_busy(self, *, search: bool = False) -> None:
        """As `refresh`, but it leaves the work to a thread that is loading already, however long that takes."""
        if LOADING.acquire(timeout=SEARCH_PATIENCE if search else 0):
            try:
                self.refresh(search=search)
            finally:
                LOADING.release()

    def scenario_of(self, ref: str) -> Scenario | None:
        """The scenario that `scenario.Preset` begins with. An id may have a dot of its own, as in `magma.laundry`."""
        return next((each for each in self.scenarios.values() if is_inside(ref, each.id)), None)

    def _new_in_watch_folder(self) -> list[Origin]:
        return self._adopt(manifests_inside(self._watch_folder), None) if self._watch_folder else []

    def _adopt(self, paths: Iterable[Path], given: Path | None) -> list[Origin]:
        """An origin for each path that has none yet."""
        new = []
        for path in paths:
            if path not in self._origins and all(path != fixed.origin / MANIFEST for fixed in self._fixed):
                taken = {origin.name for origin in self._origins.values()}
                if path.name != MANIFEST:
                    taken |= {fixed.id for fixed in self._fixed if not _gives_way(fixed)}
                self._origins[path] = Origin(path, _unused(origins.name_for(path), taken), given)
                new.append(self._origins[path])
        return new

    def _load(self, due: Sequence[Origin]) -> None:
        """Manifests come first. Scenario files come last, and again after any code, as they name its classes."""
        code = sorted((each for each in due if not each.is_data), key=lambda each: each.path.name != MANIFEST)
        for origin in (*code, *(each for each in self._origins.values() if each.is_data and (code or each in due))):
            origin.load()
        self._publish()

    def _publish(self) -> None:
        every = self._origins.values()
        served = {origin.given for origin in every if not origin.is_helper}
        listed = [origin.scenario for origin in every if not (origin.is_helper and origin.given in served)]
        listed += [scenario for provider in self._providers for scenario in provider.scenarios]
        scenarios: dict[str, Scenario] = {}
        for scenario in (*self._fixed, *listed):
            if (first := scenarios.get(scenario.id)) and not _gives_way(first):
                clash = ScenarioError(f'{scenario.origin} has the id "{first.id}", as has {first.origin}. Rename it.')
                scenario = replace(
                    scenario, id=_unused(scenario.id, scenarios), presets={}, error=scenario.error or clash
                )
            scenarios[scenario.id] = scenario
        self.scenarios = scenarios
        self.presets = {preset.ref: preset for each in scenarios.values() for preset in each.presets.values()}

    def _preset_in(self, file: Path, name: str) -> Preset:
        if not file.is_file():
            raise ScenarioError(f"there is no file {file}.")
        with LOADING:
            if new := self._adopt([path := file.resolve()], path):
                self._load(new)
                self.version += 1
            origin = path.parent if path.name == MANIFEST else path
            listed = (each for each in self.scenarios.values() if each.origin == origin)
            scenario = next(listed, None) or self._origins[path].scenario
        if scenario.error:
            raise scenario.error
        if not name and len(scenario.presets) == 1:
            name = next(iter(scenario.presets))
        if name not in scenario.presets:
            problem = f'has no preset "{name}"' if name else f"has several presets, so write {file}:Class"
            raise ScenarioError(f"{file} {problem}. {suggest(name, scenario.presets)}")
        return scenario.presets[name]

    def _owner(self, module: str) -> Scenario | None:
        return next((each for each in self.scenarios.values() if is_inside(module, each.package)), None)


def _is_file(text: str) -> bool:
    try:
        return Path(text).is_file()
    except (OSError, ValueError):
        return False


def _gives_way(scenario: Scenario) -> bool:
    return scenario.built_in and not scenario.magma and scenario.id not in origins.RESERVED_IDS


def _unused(name: str, taken: Container[str]) -> str:
    return next(each for number in count(1) if (each := f"{name}_{number}" if number > 1 else name) not in taken)


def _typed(parameter: Parameter | None, value: Any) -> Any:
    """Text from the command line, read as JSON where the parameter does not take it as it is."""
    if parameter is None or not isinstance(value, str):
        return value
    untyped = parameter.annotation is Any and not isinstance(parameter.default, str)
    if not untyped:
        with suppress(ArgumentError):
            parameter.convert(value)
            return value
    try:
        return json.loads({"True": "true", "False": "false", "None": "null"}.get(value, value))
    except (ValueError, RecursionError):
        return value


def _bound(preset: Preset, arguments: Mapping[str, Any]) -> dict[str, Any]:
    try:
        return bind(preset.parameters, arguments)
    except ArgumentError as error:
        raise ArgumentError(f"{preset.ref}: {error}") from None


def _spec_of(stage: Any) -> Spec | None:
    try:
        with authors_code("to_spec"):
            spec: Spec = stage.to_spec()
            return spec
    except ScenarioError:
        return None
