"""Guessing how far a scene is from a stage's goals. A guess only orders a search, and proves nothing."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from playground.contract.goals import BaseGoal
from playground.contract.stages import BaseTaskStage
from playground.contract.standard_goals import And, At
from playground.engine.authors import authors_code, copied
from playground.engine.verification import explain
from playground.solver.lower_bounds import Guide
from playground.solver.sketches import behaves_as
from playground.world.scene import Scene
from playground.world.things import Item

A_MOVE = 2
"""The motions that move an item: a pick and a place."""
A_CLOSED_PLACE = 3
"""Above `A_MOVE`, so that opening a drawer is progress even where a goal wants it closed at the end."""


class Estimate(NamedTuple):
    motions: int
    obstacles: int
    """The motions that would clear the way to all that the unmet goals name. Some of them may be needless."""


class Estimator:
    """Goes by the goals' explanations. Where a goal wants one item at one location, it also sees what is in the way."""

    def __init__(self, stage: BaseTaskStage, start: Scene) -> None:
        self._what = f"A goal of {type(stage).__name__}"
        self._wanted = {name: where for goal in stage.goals for name, where in _destinations(goal) or ()}
        with authors_code(self._what):
            self._others = copied([goal for goal in stage.goals if _destinations(goal) is None])
        """One copy serves every scene. What a goal remembers may then spoil a guess, but no verdict."""
        self._known: dict[Hashable, Estimate] = {}
        self.guide: Guide | None = None
        self.named = {name for goal in explain(stage, start) for name in goal.objects}

    def of(self, scene: Scene) -> Estimate:
        if (key := scene.key) not in self._known:
            self._known[key] = self.afresh(scene)
        return self._known[key]

    def nearest(self) -> int:
        """The fewest motions that any scene so far was guessed to lack."""
        return min(self._known.values()).motions

    def follow(self, guide: Guide) -> None:
        self.guide = guide
        self._known.clear()

    def afresh(self, scene: Scene) -> Estimate:
        """As `of`, for a scene that the search has not reached."""
        with authors_code(self._what):
            unmet = [goal.explain(scene) for goal in self._others if goal.verdict(scene) != 1]
        motions = A_MOVE * sum(max(1, each.need - each.have) for each in unmet) + _rearranging(scene, self._wanted)
        if self.guide and motions:
            return Estimate(max(1, self.guide(scene)), 0)
        return Estimate(motions, _obstacles(scene, {name for report in unmet for name in report.objects}))


def _destinations(goal: Any) -> list[tuple[str, str]] | None:
    """Each item with its location, if the goal wants nothing else."""
    if behaves_as(goal) is At:
        return [(goal.obj_name, goal.location)]
    parts: Sequence[BaseGoal] = goal.goal_list if behaves_as(goal) is And else ()
    found = [_destinations(part) for part in parts]
    return [pair for pairs in found for pair in pairs or ()] if found and None not in found else None


def _rearranging(scene: Scene, wanted: Mapping[str, str]) -> int:
    """The motions that bring items to their destinations, past covers, closed drawers and the arms' sides."""
    if not wanted:
        return 0
    items = {item.name: item for item in scene.items}
    needed_by = {where: name for name, where in wanted.items() if where in items}

    def is_misplaced(item: Item) -> bool:
        away = item.name in wanted and not scene.is_at(item.name, wanted[item.name])
        return away or needed_by.get(item.location, item.name) != item.name

    def must_move(item: Item) -> bool:
        return any(is_misplaced(each) for each in _downwards(item, items))

    def must_wait(item: Item) -> bool:
        """Whether it has to be set aside, since the stack that it belongs on cannot be ready before."""
        below = {each.name for each in _downwards(item, items)} - {item.name}
        for name in _wanted_under(item.name, wanted, items):
            ready = not must_move(items[name]) and (name != wanted[item.name] or scene.item_on(name) is None)
            if not ready and (name in below or item.location in scene.grippers):
                return True
        return False

    motions, visited = 0, set()
    for item in filter(must_move, scene.items):
        motions += A_MOVE * (1 + must_wait(item) + _changes_hands(scene, item, wanted.get(item.name)))
        motions -= item.location in scene.grippers
        destination = wanted.get(item.name, "")
        visited |= {scene.place_of(item.name), scene.place_of(destination) or destination}
    return motions + A_CLOSED_PLACE * sum(place.open is False and place.name in visited for place in scene.places)


def _downwards(item: Item | None, items: Mapping[str, Item]) -> Iterator[Item]:
    """An item, and then each that it rests on."""
    while item is not None:
        yield item
        item = items.get(item.location)


def _wanted_under(name: str, wanted: Mapping[str, str], items: Mapping[str, Item]) -> list[str]:
    under: list[str] = []
    while (name := wanted.get(name, "")) in items and name not in under:
        under.append(name)
    return under


def _changes_hands(scene: Scene, item: Item, destination: str | None) -> bool:
    """Whether no robot can both get the item and reach its destination."""
    if len(scene.robots) == 1:
        return False
    spots = [each.position[:2] for each in scene.items if each.name == destination]
    spots += [place.center for place in scene.places if place.name == destination]
    holders = [robot for robot in scene.robots if scene.gripper(robot.name) == item.location]
    takers = holders or [robot for robot in scene.robots if robot.may_work_at(item.position)]
    return not all(any(robot.may_work_at(spot) for robot in takers) for spot in spots)


def _obstacles(scene: Scene, named: set[str]) -> int:
    items = {item.name: item for item in scene.items}
    if named.isdisjoint(items):
        return 0
    stacks = [[each.name for each in _downwards(item, items)] for item in scene.items if item.location in items]
    covers = sum(not named.isdisjoint(stack[1:]) for stack in stacks)
    closed = [place.name for place in scene.places if place.open is False]
    shut = sum(name in named or any(item.name in named for item in scene.items_at(name)) for name in closed)
    grippers = scene.grippers
    return A_MOVE * (covers + shut) + sum(item.location in grippers and item.name not in named for item in scene.items)
