"""Values to try for a parameter that lists none: from the scene, the attributes, and what a stage says and holds."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from playground.contract.arguments import Parameter
from playground.engine.state import State
from playground.solver.keys import frozen

MAX_DEPTH = 8
"""How far into a stage's own data values are looked for."""
_WORD = re.compile(r"\w(?:[\w-]*\w)?")
_NAME = re.compile(r"(?<=[^.!?] )[A-Z][\w-]*(?: [A-Z][\w-]*)*|[\w-]*[\d_][\w-]*")
"""A word with a digit or an underscore, or capitalised words inside a sentence."""
_NOT_WANTED = ("error_parameters", "entry_transition", "global_parameters")


class Guesses:
    """For the active stage of one state, or for none."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._values: dict[int, list[Any]] = {}
        self.circumstances = frozen(state.attributes)
        """What may change which values a tool knows."""

    def values(self, parameter: Parameter) -> list[Any]:
        """The likeliest first."""
        if id(parameter) not in self._values:
            self._values[id(parameter)] = self._guess(parameter)
        return self._values[id(parameter)]

    def _guess(self, parameter: Parameter) -> list[Any]:
        kind = parameter.type_name
        if kind in ("int", "float"):
            return list(dict.fromkeys([*range(6), *(v for _, v in self._data if type(v) in (int, float))]))
        if kind in ("list", "dict"):
            return [value for _, value in self._data if type(value).__name__ == kind]
        scene, attributes = self._state.visible_scene, self._state.attributes
        known = [*scene.objects, *scene.locations, *(value for family in self.families for value in family)]
        known += [text for values in attributes.values() for _, text in _walk(values) if isinstance(text, str)]
        known += parameter.suggestions(scene, attributes)
        return list(
            dict.fromkeys([*self.free_text(parameter), *known, *self.own_texts, *_words(parameter.description)])
        )

    def free_text(self, parameter: Parameter) -> list[str]:
        """For a parameter that takes any text: what the stage holds under its name, or else all that it holds."""
        return self._by_key.get(parameter.name) or self.own_texts

    @cached_property
    def families(self) -> list[list[str]]:
        """The items' names, colours and kinds. A tool that knows one of a family may know the others once they move."""
        scene = self._state.visible_scene
        return [[item.name for item in scene.items], [item.color for item in scene.items], list(scene.kinds)]

    @cached_property
    def recipes(self) -> list[dict[str, int]]:
        """The counts by kind that the stage holds, such as an order's `{"donut": 2}`."""
        kinds = self._state.scene.kinds
        found = [
            {kind: count for kind, count in value.items() if count}
            for _, value in self._data
            if isinstance(value, Mapping) and all(key in kinds and type(count) is int for key, count in value.items())
        ]
        return [recipe for place, recipe in enumerate(found) if recipe and recipe not in found[:place]]

    def is_named(self, value: str) -> bool:
        """Whether the stage's data holds it."""
        return value in self._mentioned

    def is_mentioned(self, value: str) -> bool:
        """Whether the stage's data holds it or its stem."""
        return value in self._mentioned or stem_of(value) in self._mentioned

    @cached_property
    def _mentioned(self) -> set[str]:
        texts = [value for _, value in self._data if isinstance(value, str)]
        return {*texts, *(word for text in texts for word in _words(text))}

    @cached_property
    def _data(self) -> list[tuple[str, Any]]:
        active = self._state.active
        return list(_walk(active.stage)) if active else []

    @cached_property
    def _instruction(self) -> str:
        said = (slot.row.instruction for slot in self._state.slots[self._state.index :: -1])
        return next(filter(None, said), "")

    @cached_property
    def own_texts(self) -> list[str]:
        """The short texts in the data of the stage, and the names in the last instruction."""
        short = [value for _, value in self._data if isinstance(value, str) and 0 < len(value.split()) <= 3]
        return list(dict.fromkeys([*short, *_NAME.findall(self._instruction)]))

    @cached_property
    def _by_key(self) -> dict[str, list[str]]:
        found: defaultdict[str, dict[str, None]] = defaultdict(dict)
        for key, value in self._data:
            if isinstance(value, str):
                found[key][value] = None
        return {key: list(values) for key, values in found.items()}


def stem_of(name: str) -> str:
    """The noun that something is numbered after: `book` for `book_2`."""
    return name.rstrip("0123456789").removesuffix("_")


def _words(text: str) -> list[str]:
    return _WORD.findall(text)


def _walk(value: Any, key: str = "", around: tuple[int, ...] = ()) -> Iterator[tuple[str, Any]]:
    """All that is in some data, each with the key of the mapping that it is under. Keys count as data."""
    if id(value) in around or len(around) > MAX_DEPTH or callable(value):
        return
    yield key, value
    around = (*around, id(value))
    if isinstance(value, Mapping):
        for name, part in value.items():
            yield "", name
            yield from _walk(part, str(name), around)
    elif isinstance(value, list | tuple | set | frozenset):
        for part in value if isinstance(value, list | tuple) else sorted(value, key=repr):
            yield from _walk(part, key, around)
    elif hasattr(value, "__dict__") and not hasattr(value, "__spec__"):
        for name, part in vars(value).items():
            yield from () if name in _NOT_WANTED else _walk(part, "", around)
