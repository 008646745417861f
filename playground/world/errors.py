"""How a scene refuses what cannot be."""

from collections.abc import Iterable
from difflib import get_close_matches


class SceneError(ValueError):
    """A scene cannot be built or changed as asked."""


def plural(noun: str) -> str:
    if noun.endswith(("s", "x", "ch", "sh")):
        return f"{noun}es"
    return f"{noun[:-1]}ies" if noun.endswith("y") and noun[-2:-1] not in "aeiou" else f"{noun}s"


def no_such(kind: str, name: object, known: Iterable[str]) -> str:
    """The sentence for an unknown name, with the names that exist."""
    names = ", ".join(known)
    there = f"{plural(kind).capitalize()} here: {names}." if names else f"This scene has no {plural(kind)}."
    return f'there is no {kind} "{name}". {there}'


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """As `no_such`, but it offers the nearest name if there is one."""
    by_lower = {each.lower(): each for each in known}
    if nearest := get_close_matches(name.lower()[:80], by_lower, n=1):
        return f'there is no {kind} "{name:.80}". Did you mean "{by_lower[nearest[0]]}"?'
    return no_such(kind, name[:80], by_lower.values())


class GaveWayError(Exception):
    """Work that was begun early has been given up for something real."""
