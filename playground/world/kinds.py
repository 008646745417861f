"""Kinds of item: what each is called, how it collides, and how it is drawn. Sizes are full edges, in metres."""

import re
from math import pi
from typing import Annotated, Literal

from playground.world.errors import SceneError, unknown
from playground.world.geometry import COLOR_NAMES, UPRIGHT, Quaternion, Vec3
from playground.world.record import NOT_IN_KEY, KeyedRecord, Record

Shape = Literal["box", "cylinder", "sphere"]
"""A cylinder stands along z."""
StateValue = bool | int | str
TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Part(Record):
    """One piece of what is drawn, posed in its owner's frame."""

    shape: Shape = "box"
    size: Vec3
    position: Vec3 = (0.0, 0.0, 0.0)
    """Of its centre."""
    orientation: Quaternion = UPRIGHT
    color: str | None = None
    """A name or `#rrggbb`. None is the owner's colour, or a mesh's own."""
    mesh: str | None = None
    """The id of a mesh that is drawn in place of `shape`, fitted to `size`. Where it is missing, `shape` is drawn."""


class Kind(KeyedRecord):
    """What the items of one kind share. A scene lists each kind under its noun."""

    shape: Shape = "box"
    size: Vec3
    words: Annotated[tuple[str, ...], NOT_IN_KEY] = ()
    """Its other nouns, in the singular."""
    parts: Annotated[tuple[Part, ...], NOT_IN_KEY] = ()
    """What to draw. With none, the collision shape is drawn."""
    mass: float = 0.05
    """In kilograms."""
    stackable: bool = False
    """Whether things can rest on it."""
    states: dict[str, StateValue] = {}
    """The states that its items have, with their defaults."""

    @property
    def height(self) -> float:
        return self.size[2]

    @property
    def width(self) -> float:
        """The shorter of its level edges, which the fingers close across."""
        return min(self.size[:2])

    @property
    def length(self) -> float:
        return max(self.size[:2])

    @property
    def resting_yaw(self) -> float:
        """Its turn when it is set down: with its long side along x."""
        return 0.0 if self.size[0] >= self.size[1] else pi / 2

    @property
    def drawn(self) -> tuple[Part, ...]:
        return self.parts or (Part(shape=self.shape, size=self.size),)


def checked_color(written: str) -> str:
    """A colour's name or `#rrggbb`, in lower case."""
    color = written.strip().lower().replace("gray", "grey")
    if color not in COLOR_NAMES and not re.fullmatch(r"#[0-9a-f]{6}", color):
        raise SceneError(f'{unknown("colour", written, COLOR_NAMES)} Any other is written "#rrggbb", in quotes.')
    return color


def checked_state(state: str, value: StateValue, default: StateValue) -> StateValue:
    """`value` as the type of the state's default: true or false, a whole number, or text."""
    text = str(value).strip().lower()
    if isinstance(default, bool):
        if text not in TRUTHS and text not in ("0", "1"):
            raise SceneError(
                f'{state} is true or false, not "{value!s:.80}". For other values, give it a text default.'
            )
        return TRUTHS.get(text, text == "1")
    if isinstance(default, int):
        if not re.fullmatch(r"-?[0-9]{1,18}", text):
            raise SceneError(f'{state} is a whole number, not "{value!s:.80}".')
        return int(text)
    if isinstance(value, bool):
        raise SceneError(f'{state} is text, such as "{default:.80}". Put its value in quotes.')
    return str(value)
