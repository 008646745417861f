"""Plain sorting tasks, and what every task on this table shares."""

from collections import Counter
from typing import Annotated, Literal

from pydantic import Field

from playground import COLORS, TABLE, BaseTask, BaseTaskStage, InitializationParameters, SituationInit

from .goals import Assignment, total
from .stages import SortByColorStage
from .tools import SORTING, ColorTools, InstanceTools

SORT = "Sort the cubes: each one goes in the tray of its colour."

CubesPerColor = Annotated[int, Field(ge=1, le=10)]


class SortingTask(BaseTask):
    environment = SORTING

    def set_scene(self, colors: list[str], composition: Assignment) -> None:
        self.initialization_parameters = InitializationParameters({"colors": colors, "composition": composition})
        self.situation_init = SituationInit({"locations": [TABLE, *(f"{color}_tray" for color in colors)]})

    def misplace(self, assignment: Assignment, count: int) -> tuple[Assignment, int]:
        """A composition in which `count` of the assignment's cubes are moved astray, and how many still count."""
        cubes = [(place, color) for place, row in assignment.items() for color, n in row.items() for _ in range(n)]
        self.rng.shuffle(cubes)
        found = Counter(cubes)
        for home, color in cubes[:count]:
            wrong = [place for place in (TABLE, *assignment) if color not in assignment.get(place, {})]
            roomy = [place for place in wrong if place == TABLE or _size(assignment, found, place) < 12]
            if roomy:
                found.subtract([(home, color)])
                found.update([(self.rng.choice(roomy), color)])
        composition: Assignment = {}
        for (place, color), number in sorted((+found).items()):
            composition.setdefault(place, {})[color] = number
        return composition, sum(found[place, color] for place, row in assignment.items() for color in row)


def _size(assignment: Assignment, found: Counter[tuple[str, str]], tray: str) -> int:
    """What a tray holds once its own cubes are back, so that there is always room for them."""
    strays = sum(n for (place, color), n in found.items() if place == tray and color not in assignment[tray])
    return sum(assignment[tray].values()) + strays


def matching(colors: list[str], count: int) -> Assignment:
    return {f"{color}_tray": {color: count} for color in colors}


def thresholds(assignment: Assignment, first: int, instruction: str, *, answer: bool = False) -> list[BaseTaskStage]:
    """One stage for each threshold from `first` to the assignment's total, under one instruction."""
    last = total(assignment)
    first = min(first, last)
    return [
        SortByColorStage(n, assignment, instruction if n == first else "none", last=answer and n == last)
        for n in range(first, last + 1)
    ]


class CleanTablePreset(SortingTask):
    """Put every cube in the tray of its colour. Each cube placed is a checkpoint.

    cubes_per_color: How many cubes there are of each of the two colours.
    max_misplaced: At most this many start on the table or in the wrong tray.
    tool_mode: Whether take names a cube, or a colour and a source.
    """

    name = "Sort by colour"

    def __init__(
        self,
        cubes_per_color: CubesPerColor = 3,
        max_misplaced: Annotated[int, Field(ge=0, le=100)] = 6,
        tool_mode: Literal["instance", "color"] = "instance",
    ) -> None:
        super().__init__()
        self.Tools_cls = ColorTools if tool_mode == "color" else InstanceTools
        colors = self.rng.sample(COLORS, 2)
        assignment = matching(colors, cubes_per_color)
        most = min(max_misplaced, total(assignment))
        composition, placed = self.misplace(assignment, self.rng.randint(min(1, most), most))
        self.set_scene(colors, composition)
        self.stages = thresholds(assignment, placed + 1, SORT)


class CrossColorPreset(SortingTask):
    """Each colour belongs in the other's tray, and spare cubes on the table. The robot reports when it is done.

    cubes_per_color: How many cubes there are of each of the two colours.
    max_misplaced: At most this many start in the wrong place.
    """

    name = "Crossed colours"

    def __init__(
        self, cubes_per_color: CubesPerColor = 3, max_misplaced: Annotated[int, Field(ge=0, le=100)] = 2
    ) -> None:
        super().__init__()
        one, other = colors = self.rng.sample(COLORS, 2)
        spare = self.rng.randint(0, min(1, cubes_per_color - 1))
        each = cubes_per_color - spare
        assignment = {f"{one}_tray": {other: each}, f"{other}_tray": {one: each}}
        instruction = f"I want {each} {other} in the {one} tray and {each} {one} in the {other} tray"
        if spare:
            assignment[TABLE] = {one: spare, other: spare}
            instruction += ", with one cube of each colour on the table"
        most = min(max_misplaced, total(assignment))
        composition, placed = self.misplace(assignment, self.rng.randint(min(1, most), most))
        self.set_scene(colors, composition)
        self.stages = thresholds(assignment, placed + 1, f"{instruction}.", answer=True)


class FreePlay(SortingTask):
    """No script. Whatever you ask for becomes verified stages.

    trays: How many trays, and colours of cube, there are.
    cubes_per_color: How many cubes of each colour start on the table.
    """

    name = "Free play with cubes"
    free_play = True

    def __init__(
        self, trays: Annotated[int, Field(ge=1, le=4)] = 3, cubes_per_color: Annotated[int, Field(ge=1, le=7)] = 2
    ) -> None:
        super().__init__()
        colors = list(COLORS[:trays])
        self.set_scene(colors, {TABLE: dict.fromkeys(colors, cubes_per_color)})
