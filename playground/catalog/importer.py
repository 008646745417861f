"""Importing authors' folders: each as a package under `authored`, straight from its source, and undoably.

The folder's own name never enters `sys.modules`, so it can be called anything. Its modules get an `__import__` of
their own, which leads their absolute imports back into the package, and MAGMA's names to our classes.
"""

import builtins
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from playground.contract.environments import DECLARED, Environment
from playground.contract.errors import ScenarioError
from playground.contract.specs import LOADED, is_inside
from playground.engine.locations import pin_sources
from playground.magma import names as magma

PREFIX = "authored"

LOADING = threading.RLock()
"""Held by whoever loads authors' code, as modules belong to the process. Using what is loaded needs no lock."""

_packages: dict[str, "Package"] = {}


class Package:
    """One attempt to import an author's folder."""

    def __init__(self, name: str, folder: Path, home: Path) -> None:
        self.name, self.folder = f"{PREFIX}.{name}", folder
        self._around = [place for place in (home, *home.parents) if place.is_relative_to(folder)][::-1]
        """From the package's folder down to `home`, the folder of the file that is loaded."""
        self.read: dict[Path, bytes] = {}
        """The source of each file, as it was imported."""
        self._builtins = vars(builtins) | {"__import__": self._import}

    def module(self, file: Path) -> ModuleType:
        parts = file.relative_to(self.folder).with_suffix("").parts
        if any("." in part for part in parts):
            raise ScenarioError(f"Python cannot import {file}: a name in its path has a dot. Rename it.")
        return import_module(".".join((self.name, *parts)).removesuffix(".__init__"))

    def rename(self, module: str) -> str:
        """The name that an absolutely named module is loaded under: inside this package, if it is the author's."""
        first, dot, rest = module.partition(".")
        if first in ("", "playground", *magma.PACKAGES, *sys.stdlib_module_names):
            return module
        for place in self._around:
            if first == place.name and (rest or not (place / f"{first}.py").is_file()):
                return f"{self._name_of(place)}{dot}{rest}"
        for place in (self._around[-1], self.folder):
            if (place / f"{first}.py").is_file() or ((place / first).is_dir() and not _is_installed(first)):
                return f"{self._name_of(place)}.{module}"
        return module

    def _name_of(self, place: Path) -> str:
        return ".".join((self.name, *place.relative_to(self.folder).parts))

    def _import(
        self,
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        if not level and magma.is_magma(name):
            found = magma.module_for(name)
            return found if fromlist else magma.module_for(name.partition(".")[0])
        renamed = name if level else self.rename(name)
        if not level and (first := renamed.partition(".")[0]) in magma.SIMULATOR_PACKAGES and not _is_installed(first):
            raise magma.not_offered(first)
        found = builtins.__import__(renamed, globals, locals, fromlist or (), level)
        if fromlist or renamed == name:
            return found
        return sys.modules[renamed.rsplit(".", name.count("."))[0]]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        """Compile afresh: a cached .pyc would miss an edit of the same length made within the same second."""
        file = Path(module.__file__ or "")
        self.read[file] = file.read_bytes()
        pin_sources({file: self.read[file]})
        vars(module)["__builtins__"] = self._builtins
        exec(compile(self.read[file], file, "exec", dont_inherit=True), vars(module))

    @contextmanager
    def replacing(self) -> Iterator[None]:
        """Import inside. On success the package replaces its last version, and on failure nothing has changed."""
        with LOADING, LOADED.drafting(), DECLARED.drafting(), magma.magma_names():
            if _Finder not in sys.meta_path:
                sys.meta_path.insert(0, _Finder)
            modules, classes, environments = self._take_modules(), dict(LOADED.items()), dict(DECLARED.items())
            last_good, _packages[self.name] = _packages.get(self.name), self
            try:
                yield
                self._check(environments)
            except BaseException:
                self._take_modules()
                sys.modules.update(modules)
                del _packages[self.name]
                if last_good:
                    _packages[self.name] = last_good
                    pin_sources(last_good.read)
                raise
            for name, cls in classes.items():
                if LOADED[name] is cls and is_inside(cls.__module__, self.name):
                    del LOADED[name]
            for id, environment in environments.items():
                if DECLARED[id] is environment and is_inside(environment.module, self.name):
                    del DECLARED[id]

    def _check(self, environments: Mapping[str, Environment]) -> None:
        """Refuse what was just declared and cannot work, given the environments from before."""
        for id, environment in environments.items():
            if DECLARED[id] is not environment and is_inside(environment.module, "playground"):
                raise ScenarioError(f'the environment "{id}" is built in. Give yours another id.')

    def _take_modules(self) -> dict[str, ModuleType]:
        return {name: sys.modules.pop(name) for name in list(sys.modules) if is_inside(name, self.name)}


def _is_installed(module: str) -> bool:
    """A plain folder on the path does not count: the working folder may be there."""
    found = sys.modules[module].__spec__ if module in sys.modules else find_spec(module)
    return bool(found and found.origin)


class _Finder:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name == PREFIX:
            return ModuleSpec(name, None, is_package=True)
        parts = name.split(".")
        if not (package := _packages.get(".".join(parts[:2]))):
            return None
        place = package.folder.joinpath(*parts[2:])
        files = [place / "__init__.py", *([place.with_name(f"{place.name}.py")] if parts[2:] else [])]
        if file := next(filter(Path.is_file, files), None):
            return spec_from_file_location(
                name,
                file,
                loader=package,  # type: ignore[arg-type]
                submodule_search_locations=[str(place)] if file.name == "__init__.py" else None,
            )
        if not place.is_dir():
            raise ModuleNotFoundError(f"there is no module {files[-1]}", name=name)
        spec = ModuleSpec(name, None, is_package=True)
        spec.submodule_search_locations = [str(place)]
        return spec
