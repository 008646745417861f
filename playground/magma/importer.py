"""Importing MAGMA's code into tables of modules of its own, with the stand-ins in the simulator's place.

Its modules get an `__import__` of their own, and stay out of `sys.modules`. So nothing else sees the stand-ins, and
`--scenarios` can give MAGMA's names another meaning in the same process. Each task imports all of it afresh,
since presets write to class attributes and module globals.
"""

import builtins
import importlib
import sys
import threading
import typing
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from importlib.machinery import SourceFileLoader
from importlib.util import resolve_name
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from playground.contract.errors import ScenarioError
from playground.engine.locations import pin_sources
from playground.magma import standins
from playground.magma.standins.sets import SortedSet

_IMPORTING = threading.RLock()


class Importer:
    """A table of modules, filled from some top-level packages."""

    def __init__(
        self,
        installed: Mapping[str, Path],
        authored: Mapping[str, Path] | None = None,
        sources: dict[Path, bytes] | None = None,
    ) -> None:
        """Each package's folder. `sources` holds the authored files as they were first read, and gains the others."""
        self.modules: dict[str, ModuleType] = {}
        self._authored, self._sources = authored or {}, {} if sources is None else sources
        self._roots = {**installed, **self._authored}
        self._complete: set[str] = set()
        self._builtins = vars(builtins) | {"__import__": self._import, "set": SortedSet}
        for clear in getattr(typing, "_cleanups", ()):  # `List[BaseGoal]` is cached, and would keep old tables alive.
            clear()

    def __deepcopy__(self, memo: object) -> "Importer":
        return self

    @property
    def is_authored(self) -> bool:
        return bool(self._authored)

    def named(self, reference: str) -> Any:
        """What `module:name` names."""
        module, _, path = reference.partition(":")
        found: Any = self.module(module)
        for name in filter(None, path.split(".")):
            found = getattr(found, name)
        return found

    def module(self, name: str) -> ModuleType:
        if name in self._complete:  # With no lock, so that play goes on while another's import hangs.
            return self.modules[name]
        if self._owns(name):
            with _IMPORTING:  # Or another thread could get a module that is half filled.
                return self.modules.get(name) or self._load(name)
        if name == "importlib":
            return standins.like(importlib, import_module=self._import_module)
        return standins.module(name) if standins.covers(name) else importlib.import_module(name)

    def _owns(self, name: str) -> bool:
        return name.partition(".")[0] in self._roots

    def _import_module(self, name: str, package: str | None = None) -> ModuleType:
        return self.module(resolve_name(name, package))

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: object = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        if level:
            name = resolve_name("." * level + name, (globals or {}).get("__package__"))
        own = self._owns(name)
        if not (own or name == "importlib" or standins.covers(name)):
            return builtins.__import__(name, fromlist=fromlist or ())
        module = self.module(name)
        if not fromlist:
            return self.module(name.partition(".")[0])
        for member in fromlist:
            if not own and member != "*":
                getattr(module, member)  # A stand-in says what it lacks, where Python would only say "cannot import".
            elif own and member not in vars(module) and self._place(f"{name}.{member}"):
                setattr(module, member, self.module(f"{name}.{member}"))
        return module

    def _place(self, name: str) -> Path | None:
        """A module's file, or the folder of a package that has no `__init__.py`."""
        top, *below = name.split(".")
        place = self._roots[top].joinpath(*below)
        files = (place / "__init__.py", place.with_name(f"{place.name}.py"))
        return next(filter(Path.is_file, files), place if place.is_dir() else None)

    def _load(self, name: str) -> ModuleType:
        parent, _, last = name.rpartition(".")
        if parent and self.module(parent) and name in self.modules:
            return self.modules[name]
        if (place := self._place(name)) is None:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        module = self.modules[name] = ModuleType(name)
        is_package = place.name == "__init__.py" or place.is_dir()
        vars(module).update(__builtins__=self._builtins, __package__=name if is_package else parent)
        if is_package:
            module.__path__ = [str(place if place.is_dir() else place.parent)]
        if not place.is_dir():
            module.__file__ = str(place)
            try:
                with _in_sys_modules(module):
                    exec(self._code(name, place), vars(module))
            except BaseException:
                del self.modules[name]
                raise
        if parent:
            setattr(self.modules[parent], last, module)
        self._complete.add(name)
        return module

    def _code(self, name: str, file: Path) -> CodeType:
        if name.partition(".")[0] not in self._authored:
            return _installed_code(file)
        if file not in self._sources:
            self._sources[file] = file.read_bytes()
            pin_sources({file: self._sources[file]})
        return _authors_code(file, self._sources[file])


@contextmanager
def _in_sys_modules(module: ModuleType) -> Iterator[None]:
    """`dataclasses` and Pydantic look a class's module up there while they build the class."""
    before, sys.modules[module.__name__] = sys.modules.get(module.__name__), module
    try:
        yield
    finally:
        sys.modules.pop(module.__name__, None)
        if before:
            sys.modules[module.__name__] = before


@cache
def _installed_code(file: Path) -> CodeType:
    if (code := SourceFileLoader(file.stem, str(file)).get_code(file.stem)) is None:
        raise ScenarioError(f"{file} cannot be read.")
    return code


@lru_cache(maxsize=1024)
def _authors_code(file: Path, source: bytes) -> CodeType:
    """Compiled from the source: a cached .pyc would miss an edit of the same length made within the same second."""
    return compile(source, file, "exec", dont_inherit=True)
