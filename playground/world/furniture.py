"""The floor, walls and handle of each kind of place. Physics collides with these boxes, and the viewer draws them."""

from math import copysign
from typing import NamedTuple

from playground.world.geometry import TRAY_WALL_THICKNESS, Vec2, Vec3
from playground.world.kinds import Part
from playground.world.things import Place

WALL = TRAY_WALL_THICKNESS
HANDLE_BAR = 0.016
HANDLE_STANDOFF = 0.044
"""From a drawer's front to the middle of its handle: room for an open finger."""

_HANDLE_LENGTH = 0.08
_DRAWER_SIDES = 0.035
"""Low enough for the palm to pass over them."""
_DRAWER_PLAY = 0.002
_STEEL = "#c9ced6"


class Furniture(NamedTuple):
    """Boxes in a place's frame, whose origin is its position at its elevation. The floor comes first."""

    fixed: tuple[Part, ...] = ()
    sliding: tuple[Part, ...] = ()
    """A drawer's box, as it stands when closed. It moves by `Place.travel`."""


def furniture_of(place: Place) -> Furniture:
    """A table and a fixture have none."""
    match place.kind:
        case "pad":
            return Furniture((_floor(place, 0.0),))
        case "tray" | "bin":
            return Furniture((_floor(place, 0.0), *_walls(place, (0.0, place.size[2]))))
        case "drawer":
            return _drawer(place)
    return Furniture()


def height_of(place: Place) -> float:
    """Of its highest edge, above its elevation."""
    return place.floor + place.size[2] + WALL if place.kind == "drawer" else max(place.floor, place.size[2])


def handle_of(place: Place) -> Vec3:
    """The middle of a drawer's handle, from the centre of its box. It sits high, so that the palm clears the top."""
    reach = place.size[0] / 2 + WALL + HANDLE_STANDOFF
    return (copysign(reach, place.travel[0]), 0.0, height_of(place) - HANDLE_BAR)


def handle_path(place: Place) -> list[Vec3]:
    """Where a drawer's handle is in the scene when it is closed, half way out, and open."""
    (x, y), (dx, dy), (reach, _, z) = place.position, place.travel, handle_of(place)
    return [(x + reach + part * dx, y + part * dy, place.elevation + z) for part in (0, 0.5, 1)]


def _drawer(place: Place) -> Furniture:
    """A box that slides along x, out of a cabinet whose headroom is the place's height."""
    x, y, top = place.size[0] / 2, place.size[1] / 2, height_of(place)
    inside = y + WALL + _DRAWER_PLAY
    outside, back = inside + WALL, -x - WALL - _DRAWER_PLAY
    bar, _, level = map(abs, handle_of(place))
    half, end = HANDLE_BAR / 2, _HANDLE_LENGTH / 2

    def box(along: Vec2, across: Vec2, up: Vec2, color: str | None = None) -> Part:
        return _box(along if place.travel[0] > 0 else (-along[1], -along[0]), across, up, color)

    cabinet = (
        box((back - WALL, x), (-outside, outside), (top - WALL, top)),
        box((back - WALL, back), (-inside, inside), (0.0, top - WALL)),
        box((back - WALL, x), (inside, outside), (0.0, top - WALL)),
        box((back - WALL, x), (-outside, -inside), (0.0, top - WALL)),
    )
    post = (level - half / 2, level + half / 2)
    return Furniture(
        cabinet,
        (
            _floor(place, _DRAWER_PLAY),
            *_walls(place, (_DRAWER_PLAY, _DRAWER_SIDES)),
            box((x + 0.001, x + WALL + 0.001), (-outside, outside), (_DRAWER_PLAY, top)),
            box((x + WALL, bar), (end - 0.012, end - 0.004), post, _STEEL),
            box((x + WALL, bar), (0.004 - end, 0.012 - end), post, _STEEL),
            box((bar - half, bar + half), (-end, end), (level - half, level + half), _STEEL),
        ),
    )


def _floor(place: Place, underside: float) -> Part:
    x, y = place.size[0] / 2, place.size[1] / 2
    return _box((-x, x), (-y, y), (underside, place.floor))


def _walls(place: Place, up: Vec2) -> list[Part]:
    x, y = place.size[0] / 2, place.size[1] / 2
    return [
        _box((-x - WALL, -x), (-y - WALL, y + WALL), up),
        _box((-x, x), (-y - WALL, -y), up),
        _box((x, x + WALL), (-y - WALL, y + WALL), up),
        _box((-x, x), (y, y + WALL), up),
    ]


def _box(x: Vec2, y: Vec2, z: Vec2, color: str | None = None) -> Part:
    """From its least and greatest coordinate along each axis."""
    return Part(
        size=(x[1] - x[0], y[1] - y[0], z[1] - z[0]), position=(sum(x) / 2, sum(y) / 2, sum(z) / 2), color=color
    )
