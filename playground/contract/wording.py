"""Counts, lists, colours, states and places in plain English, for every message that needs them."""

import colorsys
import re
from collections.abc import Iterable, Mapping

from playground.world.errors import plural
from playground.world.kinds import StateValue
from playground.world.scene import Scene
from playground.world.things import LOOSE, TABLE, Button, Item, Place

COLOR_WORDS = ("red", "blue", "green", "yellow", "black", "white", "orange", "purple", "pink", "brown", "grey", "cyan")

_HUES = {15: "red", 42: "orange", 70: "yellow", 165: "green", 195: "cyan", 255: "blue", 300: "purple", 345: "pink"}
"""The hue, in degrees, at which each colour ends. Red comes round again after the last."""
_OPPOSITES = {"dirty": "clean", "wet": "dry", "full": "empty", "hot": "cold", "broken": "intact", "open": "closed"}


def counted(number: int, noun: str) -> str:
    """A number with its noun: "1 step", "2 branches"."""
    return f"{number} {noun if number == 1 else plural(noun)}"


def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def place_name(location: str, scene: Scene | None = None) -> str:
    """A location as a person says it: "the red tray". An item, or a numbered place, goes by its name."""
    is_a_name = location[-1:].isdecimal() or (scene is not None and scene.location_of(location) is not None)
    return location if is_a_name else f"the {location.replace('_', ' ')}"


def at_place(location: str, scene: Scene | None = None) -> str:
    """A location with its preposition: "in the red tray", "on the table". Only a scene knows what else is "on"."""
    if location == LOOSE:
        return "lying loose"
    preposition = (scene or Scene()).at(location).partition(" ")[0] if location != TABLE else "on"
    return f"{preposition} {place_name(location, scene)}"


def join(items: Iterable[str], last: str = "and") -> str:
    """A list in English: "a, b and c"."""
    *others, final = list(items) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def name_words(name: str) -> list[str]:
    """The words and numbers of a name: `refObj_1` is ref, obj, 1."""
    return re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())


def color_of(thing: Item | Place | Button) -> str:
    """The word for its colour. For one given as `#rrggbb`, that is the colour in its name, or else the nearest."""
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", thing.color):
        return "grey" if thing.color == "gray" else thing.color
    return next((word for word in name_words(thing.name) if word in COLOR_WORDS), None) or _nearest(thing.color)


def colors_of(thing: Item | Place | Button) -> set[str]:
    """The colours that it may be called by: its own, and any in its name."""
    return {color_of(thing), *(word for word in name_words(thing.name) if word in COLOR_WORDS)}


def _nearest(color: str) -> str:
    hue, saturation, value = colorsys.rgb_to_hsv(*(byte / 255 for byte in bytes.fromhex(color[1:])))
    if value < 0.2 or saturation < 0.18:
        return "black" if value < 0.25 else "grey" if value < 0.8 else "white"
    word = next((word for end, word in _HUES.items() if hue * 360 < end), "red")
    return "brown" if word == "orange" and value < 0.7 else "pink" if word == "red" and saturation < 0.45 else word


def state_word(state: str, value: StateValue) -> str:
    """A state as an adjective: "dirty", "clean", "not sealed", "vanilla", "size 3"."""
    name = state.replace("_", " ").removeprefix("is ")
    if isinstance(value, bool):
        opposites = _OPPOSITES | {second: first for first, second in _OPPOSITES.items()}
        return name if value else opposites.get(name, f"not {name}")
    return value.replace("_", " ") if isinstance(value, str) and value else f"{name} {value or 0}"


def described(noun: str, colors: Iterable[str] = (), states: Mapping[str, StateValue] | None = None) -> str:
    """A noun with its adjectives: "dirty red jar"."""
    adjectives = [state_word(*state).replace("not ", "non-") for state in (states or {}).items()]
    return " ".join(filter(None, [*adjectives, join(colors), noun.replace("_", " ")]))
