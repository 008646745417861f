"""Where the objects that some goals read can be, motion by motion, whatever the tools and the log.

The motions are those of `world.rules`. They are made in a scene with fewer obstacles, so nothing possible is missed.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from copy import deepcopy
from math import inf

from playground.contract.goals import BaseGoal
from playground.solver.keys import frozen
from playground.solver.sketches import Detail, holds
from playground.world.geometry import Vec2, Vec3
from playground.world.rules import intended_scene, possible_motions
from playground.world.scene import Scene
from playground.world.things import Item

MAX_PLACEMENTS = 30_000
QUICK_PLACEMENTS = 5000
"""The bound where an answer would only be nice to have."""

Placement = tuple[str, ...]
"""Sorted facts: each item's class with all that is under it, the buttons that are down and the places that are open."""


class TooManyError(Exception):
    def __init__(self, motions: int) -> None:
        self.motions = motions
        """Every placement with fewer has been seen."""


class Placements:
    def __init__(self, scene: Scene, detail: Detail, bound: int = MAX_PLACEMENTS) -> None:
        self.scene, self.detail, self.bound = scene, detail, bound
        self._sided = [robot for robot in scene.robots if robot.side]
        self._buttons = {button.name for button in scene.buttons if detail.reads(button)}
        self._classes: dict[str, int] = {}
        """Of each item that is kept. One that no goal reads is left out, unless others may rest on it."""
        numbers: dict[Hashable, int] = {}
        for item in scene.items:
            if merged := detail.class_of(item) or (scene.kind_of(item).stackable and (item.kind,)):
                self._classes[item.name] = numbers.setdefault(merged, len(numbers))
        self._before: dict[Placement, Placement | None] = {}

    def relaxed(self, scene: Scene) -> Scene:
        """Without the objects that do not matter. No cell is ever taken, so only a place's room limits it."""
        return scene.but(
            items=tuple(item for item in scene.items if item.name in self._classes),
            places=tuple(place.but(clearance=-inf) for place in scene.places),
            buttons=tuple(button for button in scene.buttons if button.name in self._buttons),
        )

    def of(self, scene: Scene) -> Placement:
        facts = list(self._facts(scene).values())
        facts += [button.name for button in scene.buttons if button.pressed and button.name in self._buttons]
        facts += [place.name for place in scene.places if place.open]
        return tuple(sorted(facts))

    def path_to(self, placement: Placement | None) -> list[Placement]:
        """Back from a placement that `meeting` has just given, to a start."""
        path = []
        while placement is not None:
            path.append(placement)
            placement = self._before[placement]
        return path

    def meeting(
        self, goals: Sequence[BaseGoal], starts: Iterable[Scene], most: float = inf, *, stop: bool = False
    ) -> Iterator[tuple[int, Scene]]:
        """A scene for each placement that meets the goals within `most` motions, nearest first, with its motions.

        With `stop`, no motion follows one that meets them. Raises TooManyError, and ValueError if the goals keep data.
        """
        layer, motions = {self.of(scene): scene for scene in map(self.relaxed, starts)}, 0
        self._before = dict.fromkeys(layer)
        goals, unused = deepcopy(goals), frozen(goals)
        while layer:
            going_on = []
            for placement, scene in layer.items():
                if met := all(holds(goal, scene, self.scene, self.detail) for goal in goals):
                    yield motions, scene
                if not (met and stop and motions) and motions < most:
                    going_on.append((placement, scene))
            if frozen(goals) != unused:
                raise ValueError("These goals remember earlier scenes.")
            layer, motions = {}, motions + 1
            for before, scene in going_on:
                for after in self._after(scene):
                    if (placement := self.of(after)) not in self._before:
                        self._before[placement], layer[placement] = before, after
                if len(self._before) > self.bound:
                    raise TooManyError(motions)

    def _after(self, scene: Scene) -> Iterator[Scene]:
        facts = self._facts(scene)
        covered = {item.location for item in scene.items}
        one_of_each = {facts[name]: name for name in reversed(facts) if name not in covered}
        for motion in possible_motions(scene, ignoring=facts.keys() - one_of_each.values()):
            yield (after := intended_scene(scene, motion))
            if self._sided and motion.action == "place" and motion.target in scene.locations:
                held = scene.held_by(motion.robot)
                assert held is not None
                yield from self._at_other_cells(after, after.item(held.name), motion.robot)

    def _at_other_cells(self, scene: Scene, item: Item, robot: str | None) -> Iterator[Scene]:
        """Which cell is free decides who can reach the item next, and it may be any on the robot's side."""
        place, reaches = scene.place(item.location), scene.robot(robot).may_work_at
        x, y = place.center
        cells = {self._reach(cell): cell for dx, dy in place.cells if reaches(cell := (x + dx, y + dy))}
        return (scene.with_item(item.but(position=(*cell, item.position[2]))) for cell in cells.values())

    def _facts(self, scene: Scene) -> dict[str, str]:
        """For each item that is kept, a text that is equal for interchangeable items in equal situations."""
        classes, facts, stacked = self._classes, {}, {}
        for item in scene.items:
            if item.name in classes:
                own = f"{classes[item.name]}{item.states}" if self.detail.states else classes[item.name]
                if item.location in classes:
                    stacked[item.name] = (own, item.location)
                elif self._sided and item.location not in scene.grippers:
                    facts[item.name] = f"{own} at {item.location} for {self._reach(item.position)}"
                else:
                    facts[item.name] = f"{own} at {item.location}"

        def fact(name: str) -> str:
            if name not in facts:
                own, below = stacked[name]
                facts[name] = f"{own} on {fact(below)}"
            return facts[name]

        for name in stacked:
            fact(name)
        return facts

    def _reach(self, position: Vec2 | Vec3) -> tuple[bool, ...]:
        return tuple([robot.may_work_at(position) for robot in self._sided])


def out_of_place(wanted: Placement, found: Placement) -> int:
    return (Counter(wanted) - Counter(found)).total()
