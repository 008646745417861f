"""Describing a step by the parts of it that matter."""

from collections.abc import Mapping
from typing import Any

from playground.engine.run import Node
from playground.world.record import Record

_ABSENT = object()


class Pattern(Record):
    """Each field is compared, by `fits`, with the step's own of that name."""

    move: dict[str, Any] | None = None
    events: list[dict[str, Any]] = []
    board: dict[str, Any] = {}
    objects: dict[str, str] = {}
    """Where each item is, and whether each button is pressed."""
    scene: dict[str, Any] = {}

    def describes(self, node: Node) -> bool:
        return (
            (self.move is None or fits(self.move, node.move))
            and fits(self.events, node.events)
            and fits(self.board, node.board)
            and fits(self.objects, node.scene.objects)
            and fits(self.scene, node.scene)
        )


def fits(wanted: object, found: object) -> bool:
    """A mapping names some fields, and a list some items in their order.

    Of a text, `{contains: word}` looks inside it, and `{none_of: [...]}` lists what it must not be.
    """
    if isinstance(wanted, Mapping):
        if isinstance(found, str) and wanted.keys() == {"none_of"}:
            return found not in wanted["none_of"]
        if isinstance(found, str):
            return wanted.keys() == {"contains"} and str(wanted["contains"]).casefold() in found.casefold()
        return found is not None and all(fits(value, _field(found, name)) for name, value in wanted.items())
    if isinstance(wanted, list):
        if not isinstance(found, list | tuple):
            return False
        rest = iter(found)
        return all(any(fits(each, item) for item in rest) for each in wanted)
    return wanted == found


def _field(found: object, name: str) -> object:
    return found.get(name, _ABSENT) if isinstance(found, Mapping) else getattr(found, name, _ABSENT)
