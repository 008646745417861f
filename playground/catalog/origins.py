"""Where scenarios come from: our own folders, installed packages, and the paths that an author gives."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from importlib import import_module
from pathlib import Path
from types import ModuleType

from playground.catalog.entries import Preset, Scenario
from playground.catalog.importer import Package
from playground.catalog.magma import magma_names
from playground.catalog.manifests import from_manifest, from_modules, manifest_in
from playground.catalog.scenario_file import preset_class
from playground.contract.errors import ScenarioError
from playground.engine.authors import AuthorError, authors_code

BUILT_IN = "playground.scenarios"
ENTRY_POINTS = "playground.scenarios"
MANIFEST = "manifest.py"
DATA_SUFFIXES = (".yaml", ".yml", ".json")
MAX_DEPTH = 5
"""How many folders deep a given folder is searched."""

_NOT_SEARCHED = {"build", "dist", "node_modules", "site-packages", "tests", "venv"}


def built_in() -> Iterator[Scenario]:
    for manifest in sorted(Path(import_module(BUILT_IN).__path__[0]).glob(f"*/{MANIFEST}")):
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
            return from_manifest(getattr(found, attribute) if attribute else manifest_in(found), found)
    except AuthorError as error:
        return Scenario(name, origin, error=error)


@dataclass
class Origin:
    """An author's manifest, Python file, folder of Python files, or scenario file. It is loaded again as it changes."""

    path: Path
    name: str
    """Unique in its catalog. It names the package, and the scenario if no manifest does."""
    scenario: Scenario = field(init=False)
    _read: dict[Path, bytes] = field(init=False, default_factory=dict)
    _neighbours: set[Path] = field(init=False, default_factory=set)

    def __post_init__(self) -> None:
        self.scenario = Scenario(self.name, self.path.parent if self.path.name == MANIFEST else self.path)

    @property
    def is_data(self) -> bool:
        return self.path.suffix != ".py" and not self.path.is_dir()

    def load(self) -> None:
        """Load it afresh. After an error, the last good version stays."""
        try:
            self.scenario = self._load_data() if self.is_data else self._load_code()
        except ScenarioError as error:
            self.scenario = replace(self.scenario, error=error)
        self._neighbours = self._list_neighbours()

    def changed(self) -> bool:
        """Contents are compared, as times can be too coarse to show an edit."""
        edited = any(_content(file) != content for file, content in self._read.items())
        return edited or self._neighbours != self._list_neighbours()

    def _list_neighbours(self) -> set[Path]:
        """The Python files whose coming or going matters. A new one may be what a failed import was missing."""
        folders = {self.path} if self.path.is_dir() else set()
        if self.scenario.error and not self.is_data:
            folders |= {file.parent for file in self._read}
        return {file for folder in folders for pattern in ("*.py", "*/*.py") for file in folder.glob(pattern)}

    def _load_data(self) -> Scenario:
        from playground.catalog.files import load_scenario

        self._read = {self.path: _content(self.path)}
        name = "".join(word.capitalize() for word in self.name.split("_"))
        preset = Preset(self.name, name, preset_class(load_scenario(self.path), name))
        return Scenario(self.name, self.path, preset.summary, {name: preset})

    def _load_code(self) -> Scenario:
        files = _modules_in(self.path) if self.path.is_dir() else [self.path]
        package = Package(self.name, _top_package(self.path if self.path.is_dir() else self.path.parent))
        before = {file: _content(file) for file in files}
        try:
            with authors_code(f"Loading {self.name}"), package.replacing():
                return replace(self._scenario_in(list(map(package.module, files)), package), package=package.name)
        finally:
            self._read = before | package.read

    def _scenario_in(self, modules: list[ModuleType], package: Package) -> Scenario:
        if self.path.name == MANIFEST:
            return from_manifest(manifest_in(modules[0]), modules[0], package.rename)
        return from_modules(self.name, self.path, modules)


def name_for(path: Path) -> str:
    return re.sub(r"\W+", "_", path.parent.name if path.name == MANIFEST else path.stem) or "scenario"


def find(path: Path) -> list[Path]:
    """What there is to load at `path`: manifests (or else Python files), and scenario files."""
    if not path.is_dir():
        return [path]
    manifests: list[Path] = []
    data: list[Path] = []
    for top, folders, names in os.walk(path):
        here = Path(top)
        deep = len(here.relative_to(path).parts) >= MAX_DEPTH
        folders[:] = [] if deep else sorted(name for name in folders if name[0] not in "._")
        folders[:] = [name for name in folders if name not in _NOT_SEARCHED]
        if MANIFEST in names and is_manifest(here / MANIFEST, given=here == path):
            manifests.append(here / MANIFEST)
        data += [here / name for name in sorted(names) if _is_scenario_file(here / name)]
    return (manifests or ([path] if _modules_in(path) else [])) + data


def is_manifest(file: Path, *, given: bool = False) -> bool:
    """Other projects have files of that name too, and those must not be run."""
    return given or b"ScenarioManifest" in _content(file)


def _is_scenario_file(file: Path) -> bool:
    """Tells one from the run files and settings that may lie beside it."""
    if file.suffix.lower() not in DATA_SUFFIXES or file.name.startswith("."):
        return False
    text = _content(file).replace(b"\0", b"").lower()
    keys = set(re.findall(rb"""\b(environment|stages|free_play|steps|seed)["']?\s*:""", text))
    return b"environment" in keys and len(keys) > 1 and not keys & {b"steps", b"seed"}


def _modules_in(folder: Path) -> list[Path]:
    skipped = ("_", ".", "test_", "conftest.py", "setup.py", "noxfile.py")
    return [file for file in sorted(folder.glob("*.py")) if not file.name.startswith(skipped)]


def _top_package(folder: Path) -> Path:
    """The outermost package around `folder`, so that imports between its parts work."""
    for above in folder.parents[:3]:
        if above.name == "scenarios" and above.parent.parent.name == "src":  # MAGMA's layout needs no __init__.py.
            return above.parent
    while (folder.parent / "__init__.py").is_file() and folder.name.isidentifier():
        folder = folder.parent
    return folder


def _content(file: Path, most: int = 2**21) -> bytes:
    try:
        if not file.is_file():
            return b""
        with file.open("rb") as stream:
            return stream.read(most)
    except OSError:
        return b""
