"""Where the arms stand, and where on the table each can work."""

from dataclasses import dataclass
from functools import lru_cache
from math import atan2, hypot, pi
from typing import Self

from playground.world import geometry
from playground.world.arm import parked
from playground.world.geometry import Vec2
from playground.world.layout.footprints import Footprint, Rect
from playground.world.layout.options import Side
from playground.world.things import Robot

REACH = (0.29, 0.72)
"""From a base. Within this ring the hand gets from the table to above the tallest stack."""
MAX_BEARING = 1.95
"""To either side, in radians. Beyond it, the hand cannot keep its fingers along y."""
SHARED = 0.2
"""Both of two arms work within this far of y = 0."""

_BASE_OF_TWO = (0.3, 0.5)
_BASE_RADIUS = 0.16
_BORDER = 0.01
"""Nothing is laid this close to the edge of a side, so that a small slip cannot change who may reach it."""
_STEP = 0.02


@dataclass(frozen=True)
class Workspace:
    robots: tuple[Robot, ...]
    table: Rect
    """The table as it usually is."""
    largest_table: Rect
    center: Vec2
    """Of where loose items go."""

    @classmethod
    def for_robots(cls, names: tuple[str, ...]) -> Self:
        """Two arms face each other across the table."""
        (near, far), (right, left) = geometry.TABLE_X, geometry.TABLE_Y
        if len(names) < 2:
            robots = (Robot(name=names[0]) if names else Robot(),)
            return cls(robots, Rect(near, right, far, left), Rect(-0.4, -0.85, 0.9, 0.85), (0.48, 0.0))
        x, y = _BASE_OF_TWO
        first = Robot(name=names[0], position=(x, -y, 0.0), yaw=pi / 2, side=(-2.0, SHARED), arm=parked(pi / 2))
        second = Robot(name=names[1], position=(x, y, 0.0), yaw=-pi / 2, side=(-SHARED, 2.0), arm=parked(-pi / 2))
        return cls((first, second), Rect(-0.1, -0.74, 0.92, 0.74), Rect(-0.55, -0.95, 1.15, 0.95), (x + 0.1, 0.0))

    @property
    def bases(self) -> dict[str, Footprint]:
        rects = {robot.name: Rect.around([robot.position[:2]], (_BASE_RADIUS,) * 2) for robot in self.robots}
        return {f"the base of {name}": Footprint(rect, rect, rect, (), 1.0, 1.0) for name, rect in rects.items()}

    def side_of(self, point: Vec2) -> Side:
        return "both" if len(self.robots) == 1 or abs(point[1]) <= SHARED else "left" if point[1] < 0 else "right"

    def out_of_reach(self, point: Vec2) -> Robot | None:
        """An arm that may work at `point`, and cannot get there."""
        for robot in self.robots:
            if robot.may_work_at(point):
                x, y, _ = robot.to_base((*point, 0.0))
                if not (REACH[0] <= hypot(x, y) <= REACH[1] and abs(atan2(y, x)) <= MAX_BEARING):
                    return robot
        return None

    def suits(self, point: Vec2, side: Side) -> bool:
        """Whether just the arms of `side` can work at `point`."""
        on_border = len(self.robots) > 1 and abs(abs(point[1]) - SHARED) < _BORDER
        return not on_border and self.side_of(point) == side and not self.out_of_reach(point)

    def home_of_place(self, number: int, side: Side) -> Vec2:
        """Where the place of this number on a side would best go: beside the loose items, to left and right in turn."""
        if len(self.robots) == 1:
            return ((0.42, -0.4), (0.42, 0.4), (0.1, 0.46), (0.1, -0.46))[number % 4]
        if side == "both":
            return ((0.3, 0.0), (0.05, 0.0))[number % 2]
        x, y = ((0.72, 0.56), (-0.12, 0.56))[number % 2]
        return (x, -y if side == "left" else y)

    def home_of_items(self, side: Side) -> Vec2:
        return self.center if side == "both" else (0.66, -0.27 if side == "left" else 0.27)


@lru_cache(maxsize=64)
def spots_around(home: Vec2, table: Rect) -> list[Vec2]:
    """Points all over a table, the nearest to `home` first."""
    xs = range(round((table.x0 - home[0]) / _STEP), round((table.x1 - home[0]) / _STEP) + 1)
    ys = range(round((table.y0 - home[1]) / _STEP), round((table.y1 - home[1]) / _STEP) + 1)
    steps = sorted((i * i + j * j, i, j) for i in xs for j in ys)
    return [(round(home[0] + i * _STEP, 3), round(home[1] + j * _STEP, 3)) for _, i, j in steps]
