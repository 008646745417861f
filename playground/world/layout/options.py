"""What an author declares of a starting scene. Lengths are in metres."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, StringConstraints, model_validator

from playground.world.errors import SceneError, unknown
from playground.world.geometry import Vec2, Vec3
from playground.world.kinds import Part, Shape, StateValue
from playground.world.record import Record
from playground.world.things import TABLE

Side = Literal["left", "right", "both"]
"""Which of two arms can reach a thing. The first robot is on the left."""

DECLARATIONS = ("kinds", "places", "items", "robots", "scenery")
"""The fields that a scenario file of format 2 adds."""


class LayoutError(SceneError):
    """A declaration cannot work. `path` leads to it, as in `("items", "jam", "at")`."""

    def __init__(self, path: tuple[str, ...], problem: str) -> None:
        super().__init__(path, problem)
        self.path, self.problem = path, problem

    def __str__(self) -> str:
        if len(self.path) < 2 or self.path[0] not in ("kinds", "places", "items"):
            return self.problem
        return f'the {self.path[0].removesuffix("s")} "{self.path[1]:.80}": {self.problem}'


@contextmanager
def blaming(*path: str) -> Iterator[None]:
    """Lay a scene's refusal at the declaration that led to it."""
    try:
        yield
    except LayoutError:
        raise
    except SceneError as error:
        raise LayoutError(path, str(error)) from None


class _Options(Record):
    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, given: object) -> object:
        for key in given if isinstance(given, dict) else ():
            if key not in cls.model_fields:
                raise SceneError(unknown("key", str(key), cls.model_fields))
        return given


class KindOptions(_Options):
    """A kind of item. Under a ready-made kind's name, and with no `size`, it adds to that kind."""

    shape: Shape | None = None
    """What it collides as. A box by default."""
    size: Vec3 | None = None
    like: str | None = None
    """A ready-made kind that gives its looks, and whatever else is left out."""
    words: tuple[str, ...] | None = None
    """Its other nouns, in the singular."""
    states: dict[str, StateValue] = {}
    """The states that its items have, with their defaults."""
    stackable: bool | None = None
    """Whether things can rest on it."""
    mass: float | None = None
    """In kilograms."""
    parts: tuple[Part, ...] = ()
    """What to draw in place of its shape."""
    mesh: Path | None = None
    """An OBJ, STL or GLB file with z up, drawn at `size`, or else at its own. Only Python may name one."""


class PlaceOptions(_Options):
    """A place, which is sized for its capacity and for the scene's kinds."""

    kind: Literal["pad", "tray", "bin", "drawer"]
    color: str | None = None
    capacity: int | None = None
    """How many items can stand on its floor. By default, as many as the scene has, if there is room."""
    sets: dict[str, StateValue] = {}
    """The states that it gives to whatever a robot puts there."""
    open: bool | None = None
    """Whether a drawer starts open."""
    side: Side = "both"
    position: Vec2 | None = None
    """Of its centre. By default it is found automatically."""


class ItemOptions(_Options):
    """An item, under its name."""

    kind: str
    color: str | None = None
    """A name or `#rrggbb`."""
    at: str = TABLE
    """A place, or a stackable item."""
    states: dict[str, StateValue] = {}
    """Those that differ from its kind's defaults."""
    side: Side = "both"
    position: Vec2 | None = None
    """Where it stands on the table. By default the seed decides."""


class SceneOptions(_Options):
    """A starting scene, without its poses."""

    colors: tuple[str, ...] = ()
    """One tray each, named `<colour>_tray`."""
    composition: dict[str, dict[str, Annotated[int, Field(ge=0)]]] = {}
    """How many cubes of each colour start at each location."""
    buttons: tuple[Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9_]{0,23}$")], ...] = ()
    """The buttons' names, from left to right."""
    kinds: dict[str, KindOptions] = {}
    """By their nouns. A ready-made kind needs no entry."""
    places: dict[str, PlaceOptions] = {}
    items: dict[str, ItemOptions] = {}
    robots: tuple[str, ...] = ()
    """The names of two arms, the left one first. By default there is one arm."""
    scenery: tuple[Part, ...] = ()
    """Parts that are only drawn, in the scene's frame. Things are laid out clear of them."""

    @property
    def is_declared(self) -> bool:
        """Whether it has more than the sorting table's trays, cubes and buttons."""
        return any(getattr(self, name) for name in DECLARATIONS)
