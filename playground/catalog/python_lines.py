"""Finding the line of an author's Python that a scene's mistake goes back to. `files/lines.py` does so for a file.

A scene is laid out long after it was declared, so no traceback leads there. The source is searched instead.
"""

import ast
import linecache
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from playground.contract.errors import BadNameError, StartingSceneError
from playground.contract.specs import is_inside
from playground.engine.locations import Location
from playground.world.layout import SceneOptions


class _Mention(NamedTuple):
    location: Location
    words: tuple[str, ...]
    """The keys and keywords that lead to it. The last is its own word, which may also be a text or a name."""
    is_key: bool
    in_preset: bool


def location_of(error: StartingSceneError | BadNameError, preset: type, package: str) -> Location | None:
    """The one line that declares what is at fault. Failing that, as for a name that is worked out, the preset's own."""
    own = {(cls.__module__, cls.__name__) for cls in preset.__mro__}
    mentions: list[_Mention] = []
    fallback = None
    for module, file, tree in _sources(package):
        for statement in tree.body:
            name = statement.name if isinstance(statement, ast.ClassDef) else None
            if (module, name) == (preset.__module__, preset.__name__):
                fallback = Location(file, statement.lineno)
            if name is None or (module, name) in own:
                mentions += _mentions(statement, file, (), in_preset=name is not None)
    if isinstance(error, BadNameError):
        return _only([each for each in mentions if each.words[-1] == error.word and not each.is_key]) or fallback
    for length in range(len(error.path), min(len(error.path), 2) - 1, -1):
        if found := _only([each for each in mentions if each.is_key and _declares(each.words, error.path[:length])]):
            return found
    return _only([each for each in mentions if each.in_preset and each.words[-1:] == error.path[:1]]) or fallback


def _declares(words: tuple[str, ...], path: tuple[str, ...]) -> bool:
    """Entries that stand in a variable of their own lack the first word of their path, such as "items"."""
    apart = len(path) > 1 and SceneOptions.model_fields.keys().isdisjoint(words)
    return bool(path) and (words[-len(path) :] == path or (apart and words == path[1:]))


def _only(mentions: list[_Mention]) -> Location | None:
    found = {each.location for each in mentions if each.in_preset} or {each.location for each in mentions}
    return found.pop() if len(found) == 1 else None


def _sources(package: str) -> Iterator[tuple[str, str, ast.Module]]:
    for name, module in sys.modules.copy().items():
        if is_inside(name, package) and (file := getattr(module, "__file__", None)):
            with suppress(SyntaxError, ValueError):
                yield name, file, ast.parse("".join(linecache.getlines(file)))


def _mentions(node: ast.AST, file: str, words: tuple[str, ...], *, in_preset: bool) -> Iterator[_Mention]:
    children: list[tuple[ast.AST, tuple[str, ...]]] = []
    if isinstance(node, ast.Dict):
        for key, value in zip(node.keys, node.values, strict=True):
            word = str(key.value) if isinstance(key, ast.Constant) else ""
            yield _Mention(Location(file, (key or value).lineno), (*words, word), True, in_preset)
            children.append((value, (*words, word) if key else words))
    elif isinstance(node, ast.keyword) and node.arg:
        yield _Mention(Location(file, node.lineno), (*words, node.arg), True, in_preset)
        children = [(node.value, (*words, node.arg))]
    elif isinstance(node, ast.Constant | ast.Name):
        word = node.id if isinstance(node, ast.Name) else str(node.value)
        yield _Mention(Location(file, node.lineno), (*words, word), False, in_preset)
    else:
        children = [(child, words) for child in ast.iter_child_nodes(node)]
    for child, leading in children:
        yield from _mentions(child, file, leading, in_preset=in_preset)
