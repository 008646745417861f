"""Finding the items that a stage can do without, so that a fault never makes it impossible."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from playground.contract.goals import BaseGoal
from playground.world.cubes import SORTING_KINDS
from playground.world.errors import SceneError
from playground.world.rules import carried
from playground.world.scene import Scene
from playground.world.things import TABLE

MAX_LOOKAHEAD = 400
"""Scenes that are tried for a way round, when no single move helps."""


@dataclass(frozen=True)
class HillClimb:
    """Counts the moves of a plan that brings the goals ever nearer. A move carries one item, or works one thing."""

    goals: Sequence[BaseGoal]

    def moves(self, scene: Scene, without: frozenset[str]) -> int | None:
        """None if it finds no plan that leaves `without` alone."""
        moves = 0
        while self.shortfall(scene):
            options = (self.improved(scene, item.name, without) for item in scene.items if item.name not in without)
            better = next(filter(None, options), None)
            found = (better, 1) if better else self._way_round(scene, without)
            if found is None:
                return None
            scene, moves = found[0], moves + found[1]
        return moves

    def shortfall(self, scene: Scene) -> int:
        return sum(goal.report(scene).shortfall for goal in self.goals)

    def improved(self, scene: Scene, name: str, without: frozenset[str] = frozenset()) -> Scene | None:
        """The scene after a move of this item that brings the goals nearer."""
        shortfall = self.shortfall(scene)
        return next((each for each in _moves_of(scene, name, without) if self.shortfall(each) < shortfall), None)

    def _way_round(self, scene: Scene, without: frozenset[str]) -> tuple[Scene, int] | None:
        """The nearest better scene, and its distance. A seed of the sorting table keeps the faults that it had."""
        if scene.kinds == SORTING_KINDS:
            return None
        shortfall, seen, queue = self.shortfall(scene), {scene.key}, [(scene, 0)]
        named = {name for goal in self.goals for name in goal.report(scene).objects}
        for before, distance in queue:
            for after in _detours(before, named, without):
                if (key := after.key) not in seen:
                    if self.shortfall(after) < shortfall:
                        return after, distance + 1
                    seen.add(key)
                    queue.append((after, distance + 1))
            if len(seen) > MAX_LOOKAHEAD:
                break
        return None


def _moves_of(scene: Scene, name: str, without: frozenset[str], *, stack: bool = True) -> Iterator[Scene]:
    supports = [item.name for item in scene.items if stack and scene.kind_of(item).stackable]
    for target in (*scene.locations, *supports):
        with suppress(SceneError):
            if target not in without:
                yield carried(scene, name, target)


def _detours(scene: Scene, named: set[str], without: frozenset[str]) -> Iterator[Scene]:
    """Work a button or a drawer, move an item that the goals name, or move one that may be in the way."""
    yield from (scene.set_button(button.name, pressed=True) for button in scene.buttons if not button.pressed)
    yield from (scene.set_open(place.name, open=not place.open) for place in scene.places if place.open is not None)
    for item in scene.items:
        if item.name not in without and (item.name in named or item.location != TABLE):
            yield from _moves_of(scene, item.name, without, stack=item.name in named)
