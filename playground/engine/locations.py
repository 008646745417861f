"""Telling authors' code from ours, to point to the line that matters."""

import linecache
import sysconfig
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.util import decode_source
from io import StringIO
from pathlib import Path
from typing import NamedTuple

_PACKAGE = Path(__file__).parent.parent
_LIBRARY_FOLDERS = {"site-packages", "dist-packages", "magma_core", "magma_scenarios"}
"""MAGMA's packages may lie anywhere."""


class Location(NamedTuple):
    file: str = ""
    line: int = 0

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}"


def authors_location(stack: Iterable[tuple[str, int]]) -> Location:
    """The author's innermost line in a stack that is given outermost first. Their own files come before libraries."""
    theirs = [Location(file, line) for file, line in stack if is_authors(file)]
    own = [location for location in theirs if not is_library(location.file)]
    return (own or theirs or [Location()])[-1]


def pin_sources(sources: Mapping[Path, bytes]) -> None:
    """Have `linecache`, and so `inspect` and tracebacks, quote these sources, whatever is saved later."""
    for file, source in sources.items():
        try:
            lines = StringIO(decode_source(source)).readlines()
        except (SyntaxError, ValueError):  # Compiling it says what is wrong with its encoding.
            lines = []
        linecache.cache[str(file)] = (len(source), None, lines, str(file))  # With no time, it is never checked.


def is_authors(file: str) -> bool:
    """Whether a file is neither Python's nor ours. The libraries that authors use count as theirs."""
    return not (is_pythons(file) or is_ours(file))


@cache
def is_ours(file: str) -> bool:
    return Path(file).is_relative_to(_PACKAGE) and not Path(file).is_relative_to(_PACKAGE / "scenarios")


@cache
def is_pythons(file: str) -> bool:
    return file.startswith(("<", sysconfig.get_path("stdlib"))) and not is_library(file)


@cache
def is_library(file: str) -> bool:
    return not _LIBRARY_FOLDERS.isdisjoint(Path(file).parts)
