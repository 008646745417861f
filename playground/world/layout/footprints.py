"""The room that things take on the table, with the room that the hand needs at them.

The hand always comes down with its fingers along y. Its palm is far wider than any item, and any item may come to
have a tall neighbour, so cells leave room for the palm.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil, hypot, inf
from typing import NamedTuple, Self

from playground.world import geometry, hand
from playground.world.furniture import WALL, handle_path, height_of
from playground.world.geometry import Vec2
from playground.world.kinds import Kind
from playground.world.layout.options import PlaceOptions
from playground.world.things import Place

MARGIN = 0.005
"""Around an item, and around the hand."""
_WALL_HEIGHTS = {"pad": 0.0, "tray": 0.025, "bin": 0.07}
_DRAWER_FLOOR = 0.012
_LOWEST_DRAWER = 0.05
_PALM = (hand.PALM_REACH[0] + MARGIN, hand.PALM_REACH[1] + MARGIN)


class Rect(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float

    @classmethod
    def around(cls, points: Iterable[Vec2], reach: Vec2) -> Self:
        xs, ys = zip(*points, strict=True)
        return cls(min(xs) - reach[0], min(ys) - reach[1], max(xs) + reach[0], max(ys) + reach[1])

    def moved(self, x: float, y: float) -> "Rect":
        return Rect(self.x0 + x, self.y0 + y, self.x1 + x, self.y1 + y)

    def joined(self, other: "Rect") -> "Rect":
        return Rect(min(self.x0, other.x0), min(self.y0, other.y0), max(self.x1, other.x1), max(self.y1, other.y1))

    def overlaps(self, other: "Rect") -> bool:
        return self.x0 < other.x1 and other.x0 < self.x1 and self.y0 < other.y1 and other.y0 < self.y1

    def contains(self, other: "Rect") -> bool:
        return self.x0 <= other.x0 and other.x1 <= self.x1 and self.y0 <= other.y0 and other.y1 <= self.y1


class Footprint(NamedTuple):
    body: Rect
    fingers: Rect
    palm: Rect
    points: tuple[Vec2, ...]
    """Where the hand must get to."""
    palm_height: float
    """The lowest that the palm comes here."""
    height: float
    """Of what stands here at the start."""
    may_grow: bool = True
    """Whether something taller may come to stand here."""

    def moved(self, x: float, y: float) -> "Footprint":
        points = tuple([(x + dx, y + dy) for dx, dy in self.points])
        return Footprint(self.body.moved(x, y), self.fingers.moved(x, y), self.palm.moved(x, y), points, *self[4:])

    def is_blocked_by(self, other: "Footprint", *, ever: bool) -> bool:
        """Whether `other` is in the way of this thing or of the hand at it: at the start, or `ever`."""
        if self.body.overlaps(other.body) or self.fingers.overlaps(other.body):
            return True
        height = inf if ever and other.may_grow else other.height
        return height + MARGIN > self.palm_height and self.palm.overlaps(other.body)

    def clashes_with(self, other: "Footprint", *, ever: bool = True) -> bool:
        return self.is_blocked_by(other, ever=ever) or other.is_blocked_by(self, ever=ever)


@dataclass(frozen=True)
class Cell:
    """Room for an item of any of some kinds."""

    length: float
    width: float
    height: float
    palm_height: float

    @classmethod
    def for_kinds(cls, kinds: Iterable[Kind]) -> Self:
        length, width, height, low = zip(
            *((k.length, k.width, k.height, hand.grasp_height(k)) for k in kinds), strict=True
        )
        return cls(max(length), max(width), max(height), min(low) + hand.PALM_HEIGHT)

    @property
    def body(self) -> Vec2:
        """From its centre to its edge. So are `fingers` and the palm's reach."""
        return (self.length / 2 + MARGIN, self.width / 2 + MARGIN)

    @property
    def fingers(self) -> Vec2:
        return (max(self.body[0], 0.02), hand.opening_for(self.width) + hand.FINGER_THICKNESS + MARGIN)

    @property
    def pitch(self) -> Vec2:
        (x, y), (palm_x, palm_y) = self.body, _PALM
        return (round(x + max(x, palm_x), 4), round(y + palm_y, 4))

    def footprint(self, points: tuple[Vec2, ...] = ((0.0, 0.0),)) -> Footprint:
        body, fingers, palm = (Rect.around(points, reach) for reach in (self.body, self.fingers, _PALM))
        return Footprint(body, fingers, palm, points, self.palm_height, self.height)


def button_footprint() -> Footprint:
    here, (x, y, z) = ((0.0, 0.0),), geometry.BUTTON_BASE
    base, top = Rect.around(here, (x / 2 + MARGIN, y / 2 + MARGIN)), z + geometry.BUTTON_CAP_HEIGHT
    return Footprint(base, base, Rect.around(here, _PALM), here, z + hand.PALM_HEIGHT, top, may_grow=False)


def shapes_of(
    name: str, options: PlaceOptions, capacity: int, cell: Cell, headroom: float
) -> list[tuple[Place, Footprint]]:
    """The place at the origin, in each grid of cells that holds `capacity`. The most compact comes first."""
    grids = {(ceil(capacity / ceil(capacity / rows)), ceil(capacity / rows)) for rows in range(1, capacity + 1)}
    shapes = []
    for direction in (1, -1) if options.kind == "drawer" else (0,):
        places = [_sized(name, options, _grid(*grid, cell), cell, headroom, direction) for grid in sorted(grids)]
        shapes += sorted(
            ((place, _footprint(place, cell)) for place in places), key=lambda shape: _girth(shape[1].body)
        )
    return shapes


def _girth(rect: Rect) -> float:
    return hypot(rect.x1 - rect.x0, rect.y1 - rect.y0)


def _grid(rows: int, columns: int, cell: Cell) -> tuple[Vec2, ...]:
    """Offsets from the centre, the furthest out first, so that a first stack is in nothing's way."""
    dx, dy = cell.pitch
    cells = [
        (round((row - (rows - 1) / 2) * dx, 5), round((column - (columns - 1) / 2) * dy, 5))
        for row in range(rows)
        for column in range(columns)
    ]
    return tuple(sorted(cells, key=lambda offset: (-offset[0], abs(offset[1]), offset[1])))


def _sized(
    name: str, options: PlaceOptions, cells: tuple[Vec2, ...], cell: Cell, headroom: float, direction: int
) -> Place:
    """Whatever is tall stands clear of the palm: all four walls of a bin, and a drawer's front and cabinet."""
    x, y = cell.fingers
    reach = {
        "pad": (x + MARGIN, max(cell.body[1] + MARGIN, min(x + MARGIN, y))),
        "tray": (x + MARGIN, y),
        "bin": (max(x, _PALM[0]) + MARGIN, _PALM[1]),
        "drawer": (max(x, _PALM[0]) + MARGIN, y),
    }[options.kind]
    inside = Rect.around(cells, reach)
    depth, width = round(2 * inside.x1, 4), round(2 * inside.y1, 4)
    drawer = options.kind == "drawer"
    height = (
        round(max(_LOWEST_DRAWER, headroom + geometry.DRAWER_HEADROOM), 4) if drawer else _WALL_HEIGHTS[options.kind]
    )
    return Place(
        name=name,
        kind=options.kind,
        color=options.color or "grey",
        position=(0.0, 0.0),
        size=(depth, width, height),
        floor=_DRAWER_FLOOR if drawer else geometry.TRAY_FLOOR,
        cells=cells[::-1] if drawer else cells,  # Its front hides the near row from view.
        clearance=min(cell.pitch) / 2,
        capacity=options.capacity,
        preposition="on" if options.kind == "pad" else "in",
        open=bool(options.open) if drawer else None,
        travel=(direction * depth, 0.0),
        sets=options.sets,
    )


def _footprint(place: Place, cell: Cell) -> Footprint:
    rim = {"pad": 0.0, "drawer": 2 * WALL + MARGIN}.get(place.kind, WALL) + MARGIN
    slide = place.travel[0]
    body = Rect.around([(0.0, 0.0), (slide, 0.0)], (place.size[0] / 2 + rim, place.size[1] / 2 + rim))
    found = cell.footprint(tuple((x + slide, y) for x, y in place.cells))
    found = found._replace(body=body, height=max(height_of(place), place.floor + cell.height))
    if place.kind != "drawer":
        return found
    pull = tuple(point[:2] for point in handle_path(place))
    return found._replace(
        body=body.joined(Rect.around(pull, (0.045, 0.045))),
        palm=found.palm.joined(Rect.around(pull, _PALM[::-1])),
        points=found.points + pull,
    )
