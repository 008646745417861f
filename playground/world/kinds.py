"""Kinds of item: what each is called, how it collides, and how it is drawn. Sizes are full edges, in metres."""

from typing import Annotated, Literal

from playground.world.geometry import UPRIGHT, Quaternion, Vec3
from playground.world.record import NOT_IN_KEY, KeyedRecord, Record

Shape = Literal["box", "cylinder", "sphere"]
"""A cylinder stands along z."""
StateValue = bool | int | str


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
    def drawn(self) -> tuple[Part, ...]:
        return self.parts or (Part(shape=self.shape, size=self.size),)
