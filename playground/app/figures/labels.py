"""Finding room for the labels of a scatter plot, which Plotly would print over one another."""

from collections.abc import Sequence
from typing import NamedTuple

CHARACTER_WIDTH, LINE_HEIGHT = 0.56, 1.3
"""In units of the font's size. The width is generous for the page's font."""

_SIDES = {
    "bottom center": (0, 1),
    "top center": (0, -1),
    "middle right": (1, 0),
    "middle left": (-1, 0),
    "bottom right": (1, 1),
    "bottom left": (-1, 1),
    "top right": (1, -1),
    "top left": (-1, -1),
}


class Box(NamedTuple):
    """Its middle and its size, in pixels from the top left."""

    x: float
    y: float
    width: float
    height: float

    def overlaps(self, other: "Box") -> bool:
        across, down = 2 * abs(self.x - other.x), 2 * abs(self.y - other.y)
        return across < self.width + other.width - 1 and down < self.height + other.height - 1

    def lies_in(self, width: float, height: float) -> bool:
        return self.width <= 2 * min(self.x, width - self.x) and self.height <= 2 * min(self.y, height - self.y)


class Label(NamedTuple):
    lines: Sequence[str]
    side: str = "middle center"
    """Plotly's `textposition`."""


def text_box(x: float, y: float, lines: Sequence[str], font: int) -> Box:
    return Box(x, y, CHARACTER_WIDTH * font * max(map(len, lines), default=0), LINE_HEIGHT * font * len(lines))


def label_beside(marker: Box, lines: Sequence[str], font: int, taken: list[Box], room: tuple[int, int]) -> Label:
    """All the lines, or else the first, or else none. The room that the label takes is added to `taken`."""
    for form in (lines, lines[:1]) if lines else ():
        _, _, width, height = text_box(0, 0, form, font)
        for side, (right, down) in _SIDES.items():
            x, y = marker.x + right * (marker.width + width) / 2, marker.y + down * (marker.height + height) / 2
            box = Box(x, y, width, height)
            if box.lies_in(*room) and not any(map(box.overlaps, taken)):
                taken.append(box)
                return Label(form, side)
    return Label(())
