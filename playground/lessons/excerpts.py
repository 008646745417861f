"""The source of a class or function that is loaded. A lesson names it, and so never holds a stale copy."""

import inspect
import sys
import textwrap
from functools import lru_cache, reduce
from pathlib import Path
from typing import Any

from playground.catalog import Catalog
from playground.contract.errors import ScenarioError
from playground.contract.specs import is_inside
from playground.world.record import Record


class Excerpt(Record):
    file: str
    """The file's name, with its folder's."""
    line: int
    code: str


def excerpt(catalog: Catalog, name: str) -> Excerpt:
    """`name` is `where:Class.method`. `where` is a scenario's id or a module's name, and nothing is imported."""
    where, _, path = name.partition(":")
    modules = [where]
    if scenario := catalog.scenarios.get(where):
        modules = [module for module in list(sys.modules) if is_inside(module, scenario.package)]
    for module in modules:
        try:
            return _source_of(reduce(getattr, path.split("."), sys.modules[module]))
        except (KeyError, AttributeError, TypeError, OSError):
            continue
    raise ScenarioError(f'the lesson shows "{name}", but no such class or function is loaded.')


@lru_cache(maxsize=64)
def _source_of(found: Any) -> Excerpt:
    lines, first = inspect.getsourcelines(found)
    file = Path(inspect.getfile(found))
    return Excerpt(file=f"{file.parent.name}/{file.name}", line=first, code=textwrap.dedent("".join(lines)).rstrip())
