"""Counts, lists and places in plain English, for every message that needs them."""

from collections.abc import Iterable

from playground.world.things import LOOSE, TABLE


def counted(number: int, noun: str) -> str:
    """A number with its noun: "1 step", "2 branches"."""
    return f"{number} {noun}{'' if number == 1 else 'es' if noun.endswith('ch') else 's'}"


def place_name(location: str) -> str:
    """A location as a person says it: "the red tray"."""
    return f"the {location.replace('_', ' ')}"


def at_place(location: str) -> str:
    """A location with its preposition: "in the red tray", "on the table"."""
    if location == LOOSE:
        return "lying loose"
    return f"{'on' if location == TABLE else 'in'} {place_name(location)}"


def join(items: Iterable[str], last: str = "and") -> str:
    """A list in English: "a, b and c"."""
    *others, final = list(items) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final
