"""Scenery: parts that are only drawn. The layout keeps things clear of those that stand on the table."""

from collections.abc import Sequence
from math import inf

from playground.world.kinds import Part
from playground.world.layout.footprints import Footprint, Rect
from playground.world.layout.kind_checks import checked_parts
from playground.world.layout.options import blaming
from playground.world.turning import corners

MAX_PARTS = 200
MAX_EXTENT = 2.0
FLAT = 0.002
"""A part that rises no higher is like paint on the table: things may stand on it."""


def checked_scenery(parts: Sequence[Part]) -> tuple[Part, ...]:
    with blaming("scenery"):
        return checked_parts(parts, "the scenery", MAX_PARTS, MAX_EXTENT)


def scenery_footprints(parts: Sequence[Part]) -> dict[str, Footprint]:
    """Of the parts that are in the way, by what a message calls them."""
    found: dict[str, Footprint] = {}
    for number, part in enumerate(parts, 1):
        points = corners(part.position, part.size, part.orientation)
        top, rect = max(z for _, _, z in points), Rect.around([point[:2] for point in points], (0.0, 0.0))
        if top > FLAT and not any(other.body.contains(rect) and other.height >= top for other in found.values()):
            found[f"part {number} of the scenery"] = Footprint(rect, rect, rect, (), inf, top, may_grow=False)
    return found
