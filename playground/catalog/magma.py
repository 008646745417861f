"""MAGMA's own scenarios and authors' providers, as catalog entries. Their code is imported when a task is built."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from playground.catalog.discovery import content
from playground.catalog.entries import Preset, Scenario
from playground.contract.arguments import Parameter, parameters_of
from playground.contract.errors import ScenarioError
from playground.contract.tasks import BaseTask
from playground.contract.wording import counted
from playground.engine.locations import pin_sources
from playground.magma import installation, providers
from playground.magma.providers import Listing, Provider, ProviderEntry

PREFIX = "magma"

_BUDGET = Parameter(
    "budget",
    Annotated[int, Field(ge=1, le=200)],
    40,
    "Requests are drawn until their stages' targets add up to this many calls.",
)
_HIDING = Parameter(
    "skills_hide_tools", bool, False, "Whether a skill hides the tools that it uses, as an enabled skill does in MAGMA."
)
_DESCRIPTIONS = {
    "advanced_delivery": "Three arms in a delivery hall put returns back in stock and pack orders.",
    "bi_robot_sorting": "Two arms sort fruit, and hand it over where neither can reach alone.",
    "color_sorting": "Sort cubes onto two trays, under rules about the order of colours.",
    "delivery_box": "Fetch a box, fill it with an order and mark it.",
    "hall_sorting": "Two arms carry goods between four halls on their trays.",
    "laundry": "Load the clothes that go together, add the right detergent and wash.",
    "make_coffee": "Make each person's coffee, and refuse what has run out.",
    "packaging": "Put a meal together on a tray, by recipes that change.",
    "press_button": "Press buttons in an order that rules set and lift.",
    "table_cleaning": "Clear and set a table, where what is dirty goes elsewhere.",
    "warehouse_sorting": "Send goods to storage areas, while the assignments and the areas change.",
}


@dataclass(frozen=True)
class MagmaPath:
    """A path that was given with `--magma`."""

    path: Path

    def resolve(self) -> "MagmaPath":
        return MagmaPath(self.path.resolve())


@dataclass(frozen=True, kw_only=True)
class MagmaPreset(Preset):
    """`cls` only carries its title and its summary."""

    provider: Provider
    listing: Listing
    entry: ProviderEntry

    @cached_property
    def _own_parameters(self) -> tuple[Parameter, ...]:
        return parameters_of(self.provider.reader.named(self.entry.reference))

    @property
    def parameters(self) -> tuple[Parameter, ...]:
        ours = [*([_BUDGET] if self.entry.generated else []), *([_HIDING] if self.listing.skills else [])]
        taken = {parameter.name for parameter in self._own_parameters}
        return (*self._own_parameters, *(parameter for parameter in ours if parameter.name not in taken))

    def build(self, arguments: Mapping[str, Any], seed: int) -> BaseTask:
        from playground.magma.tasks import MagmaTask

        own = {parameter.name for parameter in self._own_parameters}
        theirs = {name: value for name, value in arguments.items() if name in own}
        ours = {each.name: each.default for each in (_BUDGET, _HIDING)}
        ours |= {name: value for name, value in arguments.items() if name not in own}
        return MagmaTask(self.provider, self.listing, self.entry, theirs, seed, **ours)


def is_magma(ref: str) -> bool:
    return ref.startswith(f"{PREFIX}.")


def require_installed(ref: str) -> None:
    """Say how to get MAGMA, if `ref` needs it."""
    if is_magma(ref):
        installation.packages()


def _scenario(provider: Provider, listing: Listing) -> Scenario:
    id, presets = f"{PREFIX}.{listing.id}", {}
    for entry in listing.entries:
        summary = entry.summary or ("A generated task: the seed draws its requests." if entry.generated else "")
        cls = type(
            entry.name,
            (BaseTask,),
            {"name": entry.title or re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", entry.name), "__doc__": summary},
        )
        presets[entry.name] = MagmaPreset(
            id,
            entry.name,
            cls,
            magma=True,
            stageless=entry.stageless,
            generated=entry.generated,
            provider=provider,
            listing=listing,
            entry=entry,
        )
    known = None if provider.roots else _DESCRIPTIONS.get(listing.id)
    description = known or f"A MAGMA scenario with {counted(len(presets), 'task')}."
    return Scenario(id, Path(listing.folder), description, presets, magma=True, built_in=not provider.roots)


def official() -> list[Scenario]:
    """None if MAGMA is not installed, and one with the error if what is there will not do."""
    if not installation.is_installed():
        return []
    try:
        provider = providers.official()
        return [_scenario(provider, listing) for listing in provider.playable]
    except ScenarioError as error:
        return [Scenario(PREFIX, installation.install_folder(), magma=True, error=error)]


@dataclass
class ProviderOrigin:
    """An author's provider. It is loaded again as it changes."""

    path: Path
    scenarios: list[Scenario] = field(default_factory=list)
    _read: dict[Path, bytes] = field(default_factory=dict)
    _in_use: dict[Path, bytes] = field(default_factory=dict)
    """The sources of the last good version."""
    _files: list[Path] = field(default_factory=list)

    def __post_init__(self) -> None:
        if not self.path.exists():
            raise ScenarioError(f"--magma: there is no file or folder {self.path}.")
        installation.packages()
        self.load()

    def load(self) -> None:
        """After an error, the last good version stays."""
        provider, project = Provider(), self.path / "pyproject.toml"
        self._files = providers.python_files(self.path)
        before = {file: content(file) for file in (project, *self._files)}
        try:
            provider.load(self.path)
            self.scenarios = [_scenario(provider, listing) for listing in provider.playable]
            self._in_use = provider.sources
        except ScenarioError as error:
            listed = self.scenarios or [Scenario(f"{PREFIX}.{self.path.stem}", self.path, magma=True)]
            self.scenarios = [replace(scenario, error=error) for scenario in listed]
        pin_sources(self._in_use)
        self._read = {file: content(file) for file in provider.sources} | before

    def changed(self) -> bool:
        edited = any(content(file) != before for file, before in self._read.items())
        return edited or self._files != providers.python_files(self.path)
