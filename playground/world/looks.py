"""How each thing in a scene looks: the pieces that the 3D view and the plan draw, in the thing's own frame."""

from functools import lru_cache
from typing import Literal

from playground.world import geometry
from playground.world.furniture import furniture_of
from playground.world.geometry import UPRIGHT, Quaternion, Vec3
from playground.world.kinds import Kind, Part
from playground.world.record import Record
from playground.world.things import Place
from playground.world.turning import corners

PAINTS = {
    "red": "#e23b3f",
    "blue": "#2b6ff0",
    "green": "#22a85a",
    "yellow": "#f7c622",
    "black": "#25272e",
    "white": "#fafafa",
    "orange": "#f58220",
    "purple": "#8e4fd6",
    "pink": "#f783b5",
    "brown": "#94623a",
    "grey": "#8b93a1",
}
METAL, LAMP = "#3b414d", "#7dffb0"
TABLE_THICKNESS = 0.03
_FILM = 0.0002
"""A table is drawn this much too low, or it would flicker through a floor that is level with it."""


class Piece(Record):
    """A part, as it is drawn."""

    shape: Literal["box", "cylinder", "sphere", "basin", "tabletop"] = "box"
    """A `basin` is a box that is open at the top. A `tabletop` is a box with a grid, in the page's colours."""
    size: Vec3
    position: Vec3 = (0.0, 0.0, 0.0)
    orientation: Quaternion = UPRIGHT
    paint: str | None = None
    """`#rrggbb`. None is the thing's paint, or a mesh's own colours."""
    mesh: str | None = None
    corner: float | None = None
    """The radius of a box's upright edges."""
    wall: float = 0.0
    floor: float = 0.0
    """The thicknesses of a basin."""
    shine: float = 0.0
    """Light of its own, from 0 to 1."""
    slides: bool = False
    """Whether it moves with a drawer or with a button's cap."""


class Look(Record):
    pieces: tuple[Piece, ...]
    center: Vec3
    size: Vec3
    """Of the box around the pieces, with nothing slid."""


def paint_of(color: str) -> str:
    """A colour's name, or `#rrggbb`, as `#rrggbb`. An unknown name is grey."""
    is_hex = len(color) == 7 and color[0] == "#" and set(color[1:].lower()) <= set("0123456789abcdef")
    return color if is_hex else PAINTS.get(color, PAINTS["grey"])


def paled(paint: str, share: float) -> str:
    return "#" + bytes(round(value + share * (255 - value)) for value in bytes.fromhex(paint[1:])).hex()


@lru_cache(maxsize=512)
def item_look(kind: Kind) -> Look:
    return _look(*map(_piece, kind.drawn))


@lru_cache(maxsize=512)
def place_look(place: Place) -> Look:
    width, depth, _ = place.size
    if place.parts:
        return _look(*(_piece(part, slides=place.open is not None) for part in place.parts))
    if place.kind == "table":
        middle = (0.0, 0.0, place.floor - TABLE_THICKNESS / 2 - _FILM)
        return _look(Piece(shape="tabletop", size=(width, depth, TABLE_THICKNESS), position=middle, corner=0.05))
    furniture = furniture_of(place)
    pieces = [*map(_piece, furniture.fixed), *(_piece(part, slides=True) for part in furniture.sliding)]
    if not pieces:
        return Look(pieces=(), center=(0.0, 0.0, place.floor), size=(width, depth, 0.0))
    boxes = _look(*pieces)
    if place.kind in ("tray", "bin"):  # the same floor and walls, with round corners
        wall = (boxes.size[0] - width) / 2
        return _look(Piece(shape="basin", size=boxes.size, position=boxes.center, wall=wall, floor=place.floor))
    return boxes


@lru_cache(maxsize=32)
def scenery_look(parts: tuple[Part, ...]) -> Look:
    return _look(*map(_piece, parts))


@lru_cache(maxsize=2)
def button_look(*, pressed: bool) -> Look:
    top, across = geometry.BUTTON_BASE[2], 2 * geometry.BUTTON_CAP_RADIUS
    base = Piece(size=geometry.BUTTON_BASE, position=(0.0, 0.0, top / 2), paint=METAL, corner=0.01)
    ring = Piece(shape="cylinder", size=(across + 0.01, across + 0.01, 0.002), position=(0.0, 0.0, top + 0.001))
    cap = Piece(
        shape="cylinder",
        size=(across, across, geometry.BUTTON_CAP_HEIGHT),
        position=(0.0, 0.0, top + geometry.BUTTON_CAP_HEIGHT / 2),
        slides=True,
    )
    if pressed:
        return _look(base, ring.but(paint=LAMP, shine=0.7), cap.but(shine=0.35))
    return _look(base, ring.but(paint=paled(METAL, 0.45)), cap)


def _piece(part: Part, *, slides: bool = False) -> Piece:
    paint = part.color and paint_of(part.color)
    return Piece(**part.model_dump(exclude={"color"}), paint=paint, slides=slides)


def _look(*pieces: Piece) -> Look:
    points = [point for piece in pieces for point in corners(piece.position, piece.size, piece.orientation)]
    spans = [(min(values), max(values)) for values in zip(*points, strict=True)]
    center, size = [(low + high) / 2 for low, high in spans], [high - low for low, high in spans]
    return Look.model_validate({"pieces": pieces, "center": center, "size": size})
