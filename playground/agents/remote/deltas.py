"""JSON data as its change from earlier data, so that a growing conversation is stored once and not at every step.

A delta is None (no change), `{"is": value}`, or `{"at": {key or index: delta}, "add": more}` for a text, list or
mapping that has kept its parts and may have gained some.
"""

from typing import Any

Delta = dict[str, Any] | None


def delta(old: Any, new: Any) -> Delta:
    if type(old) is not type(new):
        return {"is": new}
    if isinstance(new, dict) and list(new)[: len(old)] == list(old):
        inner = {key: delta(value, new[key]) for key, value in old.items()}
        return _grown(inner, {key: value for key, value in new.items() if key not in old})
    if isinstance(new, list) and len(new) >= len(old):
        return _grown({str(index): delta(value, new[index]) for index, value in enumerate(old)}, new[len(old) :])
    if isinstance(new, str) and new.startswith(old):
        return _grown({}, new[len(old) :])
    return None if old == new and not isinstance(new, dict) else {"is": new}


def patched(old: Any, change: Any) -> Any:
    """`old` is left as it was. A delta that does not fit raises LookupError, TypeError or ValueError."""
    if change is None:
        return old
    if not isinstance(change, dict):
        raise TypeError("a delta is a mapping")
    if "is" in change:
        return change["is"]
    new = old | change.get("add", {}) if isinstance(old, dict) else old + change.get("add", old[:0])
    for key, inner in dict(change.get("at", {})).items():
        place = key if isinstance(old, dict) else int(key)
        new[place] = patched(old[place], inner)
    return new


def _grown(inner: dict[str, Delta], more: Any) -> Delta:
    parts = {"at": {key: change for key, change in inner.items() if change is not None}, "add": more}
    return {name: part for name, part in parts.items() if part} or None
