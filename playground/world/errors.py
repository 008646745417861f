"""How a scene refuses what cannot be."""

from collections.abc import Iterable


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
