"""Finding room on the table for the places, the buttons and the loose items. No seed has a say in it."""

from collections import Counter
from collections.abc import Sequence
from math import dist
from typing import NamedTuple

from playground.world import geometry, hand
from playground.world.cubes import STANDARD_TABLE
from playground.world.errors import SceneError
from playground.world.geometry import Vec2
from playground.world.layout.footprints import MARGIN, Cell, Footprint, Rect, button_footprint, shapes_of
from playground.world.layout.inventory import Inventory
from playground.world.layout.options import LayoutError, Side, blaming
from playground.world.layout.scenery import scenery_footprints
from playground.world.layout.sorting import BUTTON_COLORS
from playground.world.layout.workspace import REACH, SHARED, Workspace, spots_around
from playground.world.spots import radius_of, strikes
from playground.world.things import TABLE, Button, Place, Robot

USUAL_CAPACITIES = (12, 9, 6, 4, 3, 2, 1)
"""A place that states none gets the first of these that the scene needs and the table has room for."""
_USUAL_DRAWER = 4
_SPARE_CELLS = 2
_TABLE_RIM = 0.03


class FloorPlan(NamedTuple):
    robots: tuple[Robot, ...]
    places: tuple[Place, ...]
    """The table first."""
    buttons: tuple[Button, ...]
    free: dict[Side, list[Vec2]]
    """The table's cells on each side, the best first."""
    good: dict[Side, int]
    """How many of those are so far apart that a stack on one is never in the way."""


class _Crowded(LayoutError):
    """There may be room if the places are made smaller."""


def floor_plan(inventory: Inventory) -> FloorPlan:
    """The roomiest plan that fits: on the usual table if it can, and otherwise on a larger one."""
    space = Workspace.for_robots(inventory.robots)
    wanted = min(max(len(inventory.items), 4), USUAL_CAPACITIES[0])
    adjustable = any(place.capacity is None for place in inventory.places.values())
    capacities = [wanted, *(each for each in USUAL_CAPACITIES if each < wanted and adjustable)]
    for capacity in capacities:
        for table in (space.table, space.largest_table):
            try:
                return _Planner(inventory, space, table).plan(capacity, _SPARE_CELLS)
            except _Crowded:
                continue
    return _Planner(inventory, space, space.largest_table).plan(1, 0)


class _Planner:
    def __init__(self, inventory: Inventory, space: Workspace, table: Rect) -> None:
        self.inventory, self.space, self.table = inventory, space, table
        self.cell = Cell.for_kinds(inventory.kinds.values())
        self.scenery = scenery_footprints(inventory.scenery)
        self.taken: dict[str, Footprint] = space.bases | self.scenery
        self.vacated: dict[str, Vec2] = {}
        """The spots of the items that have a position."""

    def plan(self, capacity: int, spare: int) -> FloorPlan:
        for name, item in self.inventory.items.items():
            if item.position:
                self.fix_item(name, item.position)
        places = self.places(capacity)
        buttons = self.buttons()
        free = self.table_cells(spare)
        good = {side: self.apart(cells) for side, cells in free.items()}
        free = {side: list(dict.fromkeys([*good[side], *cells])) for side, cells in free.items()}
        counts = {side: len(cells) for side, cells in good.items()}
        return FloorPlan(self.space.robots, (self.table_with(free), *places), buttons, free, counts)

    def fix_item(self, name: str, position: Vec2) -> None:
        item = self.inventory.items[name]
        footprint = Cell.for_kinds([self.inventory.kinds[item.kind]]).footprint().moved(*position)
        footprint = footprint._replace(height=self.inventory.height_of_stack(name))
        with blaming("items", name, "position"):
            self.check_fixed(footprint, position, item.side)
        self.taken[name], self.vacated[name] = footprint, position

    def places(self, capacity: int) -> list[Place]:
        """Those with a position go first, and then the largest."""
        declared, laid, on_side = self.inventory.places, {}, Counter[Side]()
        shapes = {name: self.shapes(name, capacity) for name in declared}
        homes = {}
        for name, options in sorted(declared.items(), key=lambda entry: entry[1].kind != "drawer"):
            x, y = self.space.home_of_place(on_side[options.side], options.side)
            homes[name] = (round(x - shapes[name][0][0].travel[0], 2), y)
            on_side[options.side] += 1
        for name in sorted(declared, key=lambda name: (not declared[name].position, -_area(shapes[name][0][1].body))):
            side, position = declared[name].side, declared[name].position
            footprints = [footprint for _, footprint in shapes[name]]
            if position:
                index = self.first_that_fits(name, footprints, position, side)
            elif found := self.find_room(footprints, homes[name], side):
                index, position = found
            else:
                raise _Crowded(("places", name), f"there is no room for it{self.where(side)}. {self.mend(side)}")
            self.taken[name] = footprints[index].moved(*position)
            laid[name] = shapes[name][index][0].but(position=position)
        return [laid[name] for name in declared]

    def shapes(self, name: str, capacity: int) -> list[tuple[Place, Footprint]]:
        options, inside = self.inventory.places[name], self.inventory.standing_at(name)
        usual = min(capacity, _USUAL_DRAWER) if options.kind == "drawer" else capacity
        headroom = max([self.cell.height, *map(self.inventory.height_of_stack, inside)])
        headroom = min(headroom, geometry.MAX_DRAWER_STACK)
        return shapes_of(name, options, options.capacity or max(usual, len(inside)), self.cell, headroom)

    def first_that_fits(self, name: str, footprints: Sequence[Footprint], position: Vec2, side: Side) -> int:
        problems = []
        for index, footprint in enumerate(footprints):
            try:
                self.check_fixed(footprint.moved(*position), position, side)
            except SceneError as error:
                problems.append(str(error))
            else:
                return index
        raise _Crowded(("places", name, "position"), problems[0])

    def check_fixed(self, footprint: Footprint, position: Vec2, side: Side) -> None:
        """An author's own positions need only work as the scene starts."""
        at, found = f"at [{position[0]:g}, {position[1]:g}]", self.space.side_of(position)
        for point in (position, *footprint.points) if len(footprint.points) == 1 else footprint.points:
            if robot := self.space.out_of_reach(point):
                x, y, _ = robot.position
                raise SceneError(
                    f"{at} it is out of reach of {robot.name if self.inventory.robots else 'the arm'}. Keep all of it "
                    f"{REACH[0]} to {REACH[1]} m from the base at [{x:g}, {y:g}], and not behind it."
                )
        if side not in ("both", found) or any(self.space.side_of(point) != found for point in footprint.points):
            raise SceneError(
                f"{at} it is not all on one side, its own. Left is y below -{SHARED}, right is y above {SHARED}, "
                "and both is between them."
            )
        for name, other in self.taken.items():
            if footprint.body.overlaps(other.body):
                raise SceneError(f"{at} it overlaps {name}. Move one of them, or leave out the position.")
            if footprint.clashes_with(other, ever=False):
                raise SceneError(
                    f"{at} it leaves the hand no room beside {name}. Move them further apart: "
                    f"the hand needs up to {self.cell.pitch[0]:.2f} m along x, or {self.cell.pitch[1]:.2f} m along y."
                )

    def find_room(self, footprints: Sequence[Footprint], home: Vec2, side: Side) -> tuple[int, Vec2] | None:
        """The first of the footprints that fits somewhere, and its spot nearest to `home`."""
        table = self.table
        for index, footprint in enumerate(footprints):
            x0, y0, x1, y1 = footprint.body
            inside = Rect(table.x0 - x0, table.y0 - y0, table.x1 - x1, table.y1 - y1)
            bodies = [other.body for other in self.taken.values()]
            barred = [(body.x0 - x1, body.y0 - y1, body.x1 - x0, body.y1 - y0) for body in bodies]
            for x, y in spots_around(home, table):
                if not (inside.x0 <= x <= inside.x1 and inside.y0 <= y <= inside.y1):
                    continue
                if self.space.side_of((x, y)) != side or any(a < x < c and b < y < d for a, b, c, d in barred):
                    continue
                points = ((x + dx, y + dy) for dx, dy in reversed(footprint.points))
                if all(self.space.suits(point, side) for point in points) and self.is_clear(footprint.moved(x, y)):
                    return index, (x, y)
        return None

    def is_clear(self, footprint: Footprint, but_for: str = "") -> bool:
        return not any(footprint.clashes_with(other) for name, other in self.taken.items() if name != but_for)

    def buttons(self) -> tuple[Button, ...]:
        """In a row at the front, as far as there is room."""
        buttons, names, footprint = [], self.inventory.buttons, button_footprint()
        for index, name in enumerate(names):
            row, column = divmod(index, geometry.BUTTONS_PER_ROW)
            in_row = min(geometry.BUTTONS_PER_ROW, len(names) - row * geometry.BUTTONS_PER_ROW)
            home = (0.68 - row * 0.08, round((column - (in_row - 1) / 2) * 0.075, 4))
            if not (found := self.find_room([footprint], home, "both")):
                raise _Crowded(("buttons",), f"there is no room for the button {name}. {self.mend('both')}")
            self.taken[name] = footprint.moved(*found[1])
            buttons.append(Button(name=name, color=BUTTON_COLORS[column], position=found[1]))
        return tuple(buttons)

    def table_cells(self, spare: int) -> dict[Side, list[Vec2]]:
        """The grid that has the most cells where they are needed."""
        items = self.inventory.items
        loose = [name for name in self.inventory.standing_at(TABLE) if not items[name].position]
        needed = Counter(items[name].side for name in loose)
        grids = [self.grid(dx, dy) for dx in (0.0, 0.5) for dy in (0.0, 0.5)]

        def merit(grid: dict[Side, list[Vec2]]) -> tuple[int, int]:
            return sum(min(0, len(cells) - needed[side]) for side, cells in grid.items()), sum(map(len, grid.values()))

        best = max(grids, key=merit)
        for side, cells in best.items():
            if len(cells) < needed[side]:
                name = [name for name in loose if items[name].side == side][len(cells)]
                problem = f"there is no room for it: {len(cells)} loose items fit{self.where(side)}. {self.mend(side)}"
                raise _Crowded(("items", name), problem)
        roomy = max(len(loose) + spare, len(items) if self.table is self.space.table else 0)
        if spare and (merit(best)[1] < roomy or not best["both"]):
            raise _Crowded(("items",), "the table has no cells to spare.")
        return best

    def grid(self, shift_x: float, shift_y: float) -> dict[Side, list[Vec2]]:
        (dx, dy), (middle, _), footprint = self.cell.pitch, self.space.center, self.cell.footprint()
        cells: dict[Side, list[Vec2]] = {"both": [], "left": [], "right": []}
        for row in range(-int(1 / dx), int(1 / dx)):
            for column in range(-int(1 / dy), int(1 / dy) + 1):
                point = (round(middle + (row + shift_x) * dx, 4), round((column + shift_y) * dy, 4))
                if self.space.suits(point, side := self.space.side_of(point)):
                    here = footprint.moved(*point)
                    if self.table.contains(here.body) and self.is_clear(here):
                        cells[side].append(point)
        for side, points in cells.items():
            points.sort(key=lambda point, side=side: (round(dist(point, self.space.home_of_items(side)), 4), point))  # type: ignore[misc]
        return cells

    def apart(self, cells: list[Vec2]) -> list[Vec2]:
        """Cells on which the tallest possible stack would keep no arm from another of them, or from a place."""
        height, low = self.inventory.tallest_stack, self.cell.palm_height - hand.PALM_HEIGHT
        if height <= low + hand.WRIST_HEIGHT:
            return cells
        radius = max(radius_of(kind) for kind in self.inventory.kinds.values()) + MARGIN

        def blocks(stack: Vec2, target: Vec2) -> bool:
            robots = (robot for robot in self.space.robots if robot.may_work_at(target))
            return any(strikes(robot, (*target, low), (*stack, height), radius) for robot in robots)

        fixed = [point for footprint in self.taken.values() for point in footprint.points]
        harmless = [cell for cell in cells if not any(blocks(cell, point) for point in fixed)]
        choices = []
        for first in range(min(len(harmless), 12)):
            chosen: list[Vec2] = []
            for cell in (harmless[first], *harmless):
                if not any(blocks(cell, other) or blocks(other, cell) for other in chosen):
                    chosen.append(cell)
            choices.append(chosen)
        return max(choices, key=len, default=[])

    def table_with(self, free: dict[Side, list[Vec2]]) -> Place:
        """A table under everything. Shared cells come first, so that what one arm sets down the other can take."""
        cells = [cell for cells in free.values() for cell in cells]
        for name, point in self.vacated.items():
            here = self.cell.footprint().moved(*point)
            if self.is_clear(here, but_for=name) and not any(
                here.clashes_with(self.cell.footprint().moved(*cell)) for cell in cells
            ):
                self.taken[name] = here
                cells.append(point)
        top = self.space.table
        bodies = [each.body for name, each in self.taken.items() if name not in self.scenery]
        for body in (*bodies, *(Rect.around([c], self.cell.body) for c in cells)):
            top = top.joined(Rect.around([body[:2], body[2:]], (_TABLE_RIM, _TABLE_RIM)))
        x, y = round((top.x0 + top.x1) / 2, 4), 0.0
        return STANDARD_TABLE.but(
            position=(x, y),
            size=(round(top.x1 - top.x0, 4), round(2 * max(top.y1, -top.y0), 4), 0.0),
            cells=tuple((round(cell[0] - x, 4), cell[1]) for cell in cells),
            clearance=min(self.cell.pitch) / 2,
        )

    def where(self, side: Side) -> str:
        if len(self.space.robots) == 1:
            return " within the arm's reach"
        return " where both arms reach" if side == "both" else f" on the {side} side"

    def mend(self, side: Side) -> str:
        sides = ", or give some things a side" if side == "both" and len(self.space.robots) > 1 else ""
        return f"Declare fewer things, lower a capacity, or make the largest kind smaller{sides}."


def _area(rect: Rect) -> float:
    return (rect.x1 - rect.x0) * (rect.y1 - rect.y0)
