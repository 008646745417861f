"""Changes to a scenario's data. Each returns new data, which shares whatever it left alone with the old."""

from collections.abc import Sequence
from typing import Any

from playground.catalog.scenario_file import KEYS
from playground.world.things import TABLE

Data = dict[str, Any]
Path = tuple[str | int, ...]
"""The keys and indices that lead to a value, such as `("stages", 0, "arguments", "n")`."""

ABSENT: Any = object()
"""As a new value, it removes the key or the item."""


def put(data: Any, path: Path, value: Any) -> Any:
    """`data` with `value` at `path`. Missing mappings are made on the way; a missing item is an IndexError."""
    if not path:
        return value
    step, rest = path[0], path[1:]
    if isinstance(step, int):
        items = list(data or [])
        new = put(items[step], rest, value)
        return [*items[:step], *([] if new is ABSENT else [new]), *items[step + 1 :]]
    entries = dict(data or {})
    entries[step] = put(entries.get(step), rest, value)
    return {key: item for key, item in entries.items() if item is not ABSENT}


def value_at(data: Any, path: Path, otherwise: Any) -> Any:
    try:
        for step in path:
            data = data[step]
    except (LookupError, TypeError):
        return otherwise
    return otherwise if data is None else data


def moved(items: Sequence[Any], index: int, to: int) -> list[Any]:
    rest = list(items)
    rest.insert(to, rest.pop(index))
    return rest


def in_file_order(data: Data) -> Data:
    return {key.name: data[key.name] for key in KEYS if key.name in data}


def with_count(counts: Data, keys: Sequence[str], count: int) -> Data:
    """Nested counts, such as an assignment, with one changed. A zero is left out, as is a location left empty."""
    first, *rest = keys
    changed = with_count(counts.get(first, {}), rest, count) if rest else count
    entries: Data = put(counts, (first,), changed or ABSENT)
    return entries


def locations_of(colors: Sequence[str]) -> list[str]:
    return [TABLE, *(f"{color}_tray" for color in colors)]


def with_trays(data: Data, usual_scene: Data, colors: Sequence[str]) -> Data:
    """The cubes of a tray that is taken away go on the table."""
    scene = usual_scene | data.get("scene", {})
    was, now = locations_of(scene["colors"]), locations_of(colors)
    kept: Data = {}
    for location, counts in scene["composition"].items():
        there = kept.setdefault(location if location in now else TABLE, {})
        for color, count in counts.items():
            there[color] = there.get(color, 0) + count
    return _retold(data, was, now) | {"scene": data.get("scene", {}) | {"colors": list(colors), "composition": kept}}


def with_buttons(data: Data, usual_scene: Data, names: list[str]) -> Data:
    was = (usual_scene | data.get("scene", {}))["buttons"]
    return _retold(data, was, names) | {"scene": data.get("scene", {}) | {"buttons": names}}


def _retold(data: Data, was: list[str], now: list[str]) -> Data:
    """An attribute that lists a part of the scene for the agent stays true."""
    for name, value in data.get("attributes", {}).items():
        if was and value == was:
            data = put(data, ("attributes", name), now)
    return data
