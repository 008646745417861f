"""What MAGMA's packages and an author's provider offer, as plain data, so that listing them imports nothing."""

import hashlib
import json
import linecache
import os
import tomllib
from configparser import ConfigParser
from configparser import Error as ConfigError
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from playground.contract.arguments import summary_of
from playground.contract.errors import ScenarioError, suggest
from playground.contract.specs import is_inside
from playground.engine.authors import AuthorError, authors_code
from playground.magma import installation
from playground.magma.importer import Importer

ENTRY_POINTS = "magma.scenarios"
MAX_DEPTH = 6
"""How many folders deep a provider is searched."""
_NOT_SEARCHED = {"build", "dist", "node_modules", "site-packages", "tests", "venv", "assets"}


@dataclass(frozen=True)
class ProviderEntry:
    """A preset, or a task definition."""

    name: str
    reference: str
    """`module:Class`."""
    title: str
    summary: str
    generated: bool
    stageless: bool


@dataclass(frozen=True)
class Listing:
    """One manifest."""

    id: str
    folder: str
    entries: tuple[ProviderEntry, ...]
    skills: dict[str, str]
    environments: dict[str, str]


@dataclass(eq=False)
class Provider:
    """An author's packages, as they were when they were loaded. With none, it is MAGMA's own."""

    roots: dict[str, Path] = field(default_factory=dict)
    sources: dict[Path, bytes] = field(default_factory=dict)
    listings: list[Listing] = field(default_factory=list)

    @property
    def playable(self) -> list[Listing]:
        """A manifest may only name environments."""
        return [listing for listing in self.listings if listing.entries]

    def importer(self) -> Importer:
        """A new one, in which nothing has been imported yet."""
        return Importer(installation.packages(), self.roots, self.sources)

    @cached_property
    def reader(self) -> Importer:
        """For reading signatures. It never builds a task."""
        return self.importer()

    def module_of_environment(self, environment: str) -> str:
        for listing in (*self.listings, *official().listings):
            if environment in listing.environments:
                return listing.environments[environment]
        raise ScenarioError(
            f'no manifest names the environment "{environment}". Add it to environments={{"{environment}": "module"}}.'
        )

    def load(self, path: Path) -> None:
        """Import all that the manifests at `path` name. `sources` shows what was read, also after an error."""
        self.roots, manifests = _find(path)
        self.listings = [_listing(self.reader, reference) for reference in manifests]


def official() -> Provider:
    return _indexed(installation.packages()["magma_scenarios"])


@cache
def _indexed(folder: Path) -> Provider:
    """Listed once for each state of the folder and of this file, and then read from the cache folder."""
    files = [Path(__file__), *sorted((folder / "scenarios").glob("*/*.py"))]
    state = hashlib.sha256(repr([(str(file), file.stat().st_mtime_ns) for file in files]).encode())
    index = installation.cache_folder() / f"index-{state.hexdigest()[:16]}.json"
    with suppress(OSError, ValueError):
        stored = json.loads(index.read_bytes())
        entries = [tuple(ProviderEntry(**entry) for entry in each.pop("entries")) for each in stored]
        return Provider(listings=[Listing(**each, entries=own) for each, own in zip(stored, entries, strict=True)])
    provider = Provider()
    manifests = [file for file in files if file.name == "manifest.py"]
    provider.listings = [_listing(provider.reader, _module_name(file, folder)) for file in manifests]
    with suppress(OSError):
        index.parent.mkdir(parents=True, exist_ok=True)
        index.write_text(json.dumps([asdict(listing) for listing in provider.listings]))
    return provider


def _listing(importer: Importer, reference: str) -> Listing:
    with authors_code(f"Loading {reference.partition(':')[0]}"):
        module, kind = importer.module(reference.partition(":")[0]), importer.named("magma_scenarios:ScenarioManifest")
        candidates = [importer.named(reference)] if ":" in reference else vars(module).values()
        if (manifest := next((each for each in candidates if isinstance(each, kind)), None)) is None:
            raise ScenarioError(
                f"{module.__file__} holds no magma_scenarios.ScenarioManifest. "
                "A scenario that is written for the playground is loaded with --scenarios."
            )
        named_in = (*manifest.presets.values(), *manifest.definitions.values(), *manifest.skills.values())
        for named in (*named_in, *manifest.environments.values()) if manifest.presets or manifest.definitions else ():
            _require(importer, named, module.__file__ or "")
        entries = [_entry(importer, *named, generated=False) for named in manifest.presets.items()]
        entries += [_entry(importer, *named, generated=True) for named in manifest.definitions.items()]
        folder = str(Path(module.__file__ or "").parent)
        return Listing(manifest.id, folder, tuple(entries), dict(manifest.skills), dict(manifest.environments))


def _require(importer: Importer, reference: str, manifest: str) -> None:
    """Import what a manifest names. If there is no such thing, the error points to the manifest's line."""
    name, _, member = reference.partition(":")
    try:
        module = importer.module(name)
    except ModuleNotFoundError as error:
        if not is_inside(name, error.name or ""):
            raise
        problem = f"there is no module {error.name}."
    else:
        if not member or hasattr(module, first := member.partition(".")[0]):
            return
        classes = [key for key, value in vars(module).items() if isinstance(value, type) and value.__module__ == name]
        problem = f"{name} has no {first}. {suggest(first, classes)}"
    line = next((number for number, text in enumerate(linecache.getlines(manifest), 1) if reference in text), 1)
    raise AuthorError(f"The manifest names {reference}", problem, manifest, line)


def _entry(importer: Importer, name: str, reference: str, *, generated: bool) -> ProviderEntry:
    tasks, cls = importer.module("magma_core.simulation.tasks"), importer.named(reference)
    base = tasks.TaskDefinition if generated else tasks.BaseTask
    if not (isinstance(cls, type) and issubclass(cls, base)):
        raise ScenarioError(f"the manifest names {reference}, which is no subclass of MAGMA's {base.__name__}.")
    title = str(vars(cls).get("name") or "")
    return ProviderEntry(name, reference, title, summary_of(cls), generated, issubclass(cls, tasks.BaseBenchmarkTask))


def python_files(path: Path) -> list[Path]:
    files = []
    for top, folders, names in os.walk(path):
        deep = len(Path(top).relative_to(path).parts) >= MAX_DEPTH
        folders[:] = [] if deep else sorted(x for x in folders if x[0] not in "._" and x not in _NOT_SEARCHED)
        files += [Path(top, name) for name in sorted(names) if name.endswith(".py")]
    return files


def _find(path: Path) -> tuple[dict[str, Path], list[str]]:
    """A provider's top-level packages, and its manifests as `module:NAME` or `module`."""
    roots = {}
    if references := _entry_points(path):
        for top in {reference.partition(":")[0].partition(".")[0] for reference in references}:
            found = [around / top for around in (path / "src", path) if (around / top).is_dir()]
            if not found:
                raise ScenarioError(f"--magma: an entry point names the package {top}, which {path} does not hold.")
            roots[top] = found[0]
        return roots, references
    files = python_files(path) if path.is_dir() else [path]
    for file in (file for file in files if b"ScenarioManifest(" in file.read_bytes()):
        packages = [above for above in file.parents if above.parent.name == "src" and above.is_relative_to(path)]
        root = packages[0] if packages else file.parent
        while (root.parent / "__init__.py").is_file():
            root = root.parent
        roots[root.name] = root
        references.append(_module_name(file, root))
    if not references:
        raise ScenarioError(
            f'--magma: {path} has no "{ENTRY_POINTS}" entry point and no ScenarioManifest. '
            "`playground new NAME --magma` writes a provider."
        )
    return roots, references


def _entry_points(path: Path) -> list[str]:
    """From a project's pyproject.toml, or from what pip left in a folder of installed packages."""
    named: dict[str, Any] = {}
    try:
        if (file := path / "pyproject.toml").is_file():
            project = tomllib.loads(file.read_text("utf-8-sig")).get("project", {})
            named |= project.get("entry-points", {}).get(ENTRY_POINTS, {})
        for file in sorted(path.glob("*.dist-info/entry_points.txt")):
            (parser := ConfigParser()).read(file, "utf-8")
            named |= dict(parser[ENTRY_POINTS]) if ENTRY_POINTS in parser else {}
    except (ValueError, ConfigError) as error:
        raise ScenarioError(f"--magma: {file} cannot be read: {error}") from None
    return [str(reference) for reference in named.values() if not str(reference).startswith("magma_scenarios.")]


def _module_name(file: Path, root: Path) -> str:
    return ".".join(file.relative_to(root.parent).with_suffix("").parts).removesuffix(".__init__")
