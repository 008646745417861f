"""Where scenarios come from: our own folders, installed packages, and the paths that an author gives."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from importlib import import_module
from pathlib import Path

from playground.catalog.discovery import MANIFEST, MOST_COMPARED, content, id_in, top_package
from playground.catalog.entries import Preset, Scenario
from playground.catalog.importer import Package
from playground.catalog.manifests import NoPresetError, from_manifest, from_module, manifest_in
from playground.catalog.scenario_file import preset_class
from playground.contract.errors import ScenarioError
from playground.contract.specs import is_inside
from playground.engine.authors import AuthorError, authors_code
from playground.engine.locations import pin_sources
from playground.magma.names import magma_names

BUILT_IN = "playground.scenarios"
ENTRY_POINTS = "playground.scenarios"
RESERVED_IDS = ("color_sorting", "lessons", "press_button")
"""These are listed first. Any other built-in scenario gives way to an author's of the same id."""


def built_in() -> Iterator[Scenario]:
    manifests = Path(import_module(BUILT_IN).__path__[0]).glob(f"*/{MANIFEST}")
    for manifest in sorted(manifests, key=lambda file: (file.parent.name not in RESERVED_IDS, file)):
        name = manifest.parent.name
        yield replace(_imported(name, f"{BUILT_IN}.{name}.manifest", "", manifest.parent), built_in=True)


def installed() -> Iterator[Scenario]:
    from importlib.metadata import entry_points

    for point in entry_points(group=ENTRY_POINTS):
        with magma_names():
            scenario = _imported(point.name, point.module, point.attr, Path(point.module))
        yield scenario


def _imported(name: str, module: str, attribute: str | None, origin: Path) -> Scenario:
    try:
        with authors_code(f"Loading {name}"):
            found = import_module(module)
            scenario = from_manifest(getattr(found, attribute) if attribute else manifest_in(found), found)
    except AuthorError as error:
        return Scenario(name, origin, error=error)
    modules = [each for key, each in sys.modules.copy().items() if is_inside(key, found.__package__ or module)]
    files = [Path(file) for each in modules if (file := getattr(each, "__file__", None) or "").endswith(".py")]
    pin_sources({file: content(file) for file in files})  # They are not loaded again, however they are edited.
    return scenario


@dataclass
class Origin:
    """An author's manifest, Python file or scenario file. It is loaded again as it changes."""

    path: Path
    name: str
    """Unique in its catalog. It names the package, and the scenario if no manifest does."""
    given: Path | None = None
    """The path on the command line that led to it, if any did."""
    scenario: Scenario = field(init=False)
    _read: dict[Path, bytes] = field(init=False, default_factory=dict)
    _neighbours: set[Path] = field(init=False, default_factory=set)

    def __post_init__(self) -> None:
        if self.path.name == MANIFEST:  # Its id is read off the source, to list it by should it fail to load.
            self.scenario = Scenario(id_in(self.path) or self.name, self.path.parent)
        else:
            self.scenario = Scenario(self.name, self.path)

    @property
    def is_data(self) -> bool:
        return self.path.suffix != ".py"

    @property
    def is_helper(self) -> bool:
        """Whether it was found in a folder, and holds no preset."""
        return isinstance(self.scenario.error, NoPresetError) and self.given != self.path and not self.scenario.presets

    def load(self) -> None:
        """Load it afresh. After an error, the last good version stays."""
        try:
            self.scenario = self._load_data() if self.is_data else self._load_code()
        except ScenarioError as error:
            problem = error.__cause__ if isinstance(error.__cause__, NoPresetError) else error
            self.scenario = replace(self.scenario, error=problem)
        self._neighbours = self._list_neighbours()

    def changed(self) -> bool:
        """Contents are compared, as times can be too coarse to show an edit."""
        edited = any(content(file) != before for file, before in self._read.items())
        return edited or self._neighbours != self._list_neighbours()

    def _list_neighbours(self) -> set[Path]:
        """After an error, a new Python file may be the one that an import was missing."""
        folders = {file.parent for file in self._read} if self.scenario.error and not self.is_data else set()
        return {file for folder in folders for pattern in ("*.py", "*/*.py") for file in folder.glob(pattern)}

    def _load_data(self) -> Scenario:
        from playground.catalog.files import load_scenario

        self._read = {self.path: content(self.path)}
        name = "".join(word.capitalize() for word in self.name.split("_")) or "Scenario"
        preset = Preset(self.name, name, preset_class(load_scenario(self.path), name))
        return Scenario(self.name, self.path, preset.summary, {name: preset})

    def _load_code(self) -> Scenario:
        package = Package(self.name, top_package(self.path.parent, self.given), self.path.parent)
        before = {file: content(file) for file in (self.path, *self._read)}
        try:
            # The inner guard quotes the faulty line before the last good source is put back.
            with authors_code(what := f"Loading {self.name}"), package.replacing(), authors_code(what):
                module = package.module(self.path)
                if self.path.name == MANIFEST:
                    scenario = from_manifest(manifest_in(module), module, package.rename)
                else:
                    scenario = from_module(self.name, self.path, module)
            before = {}
            return replace(scenario, package=package.name)
        finally:
            self._read = before | {file: source[:MOST_COMPARED] for file, source in package.read.items()}


def name_for(path: Path) -> str:
    return re.sub(r"\W+", "_", path.parent.name if path.name == MANIFEST else path.stem) or "scenario"
