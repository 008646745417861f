"""Narrowing a search to the items that seem to matter, for a first try where each step is slow."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from playground.engine.authors import AuthorError
from playground.engine.moves import Call
from playground.engine.state import State
from playground.solver.estimates import A_MOVE, Estimator
from playground.solver.guesses import Guesses, stem_of
from playground.solver.sieve import Options
from playground.world.scene import Scene
from playground.world.things import Item


class Focus:
    """One guess at which items a stage wants moved: `number` of `items`, and with a `recipe`, so many of each kind."""

    def __init__(
        self, start: Scene, guesses: Guesses, items: list[Item], number: int, recipe: Mapping[str, int] | None = None
    ) -> None:
        self._start, self._guesses, self._number, self._recipe = start, guesses, number, recipe or {}
        self._items = {item.name: item for item in items}
        self._words = {word for item in items for word in (item.name, item.kind, item.location)}

    def moved(self, scene: Scene) -> tuple[tuple[str, str], ...]:
        """The kind and the location of each of its items that is no longer where it was."""
        return tuple(sorted((item.kind, item.location) for item in scene.items if self._has_moved(item)))

    def left_to_move(self, scene: Scene) -> int:
        return max(0, self._number - len(self.moved(scene)))

    def narrowed(self, options: Options, scene: Scene) -> Options:
        """Without the items and kinds that do not matter, and with one of each set of things that are alike."""
        moved = Counter(kind for kind, _ in self.moved(scene))
        filled = {kind for kind, count in self._recipe.items() if moved[kind] >= count}
        wanted = [
            item
            for item in scene.items
            if item.location in scene.grippers
            or (item.name in self._items and (self._has_moved(item) or item.kind not in filled))
        ]
        kept = set({_likeness(item, self._guesses): item.name for item in reversed(wanted)}.values())
        kept |= {item.kind for item in wanted if not self._has_moved(item)} | set(map(stem_of, scene.locations))
        needless = {*(item.name for item in scene.items), *scene.kinds} - kept
        return {
            name: [value for value in values if not (isinstance(value, str) and value in needless)]
            for name, values in options.items()
        }

    def likely(self, calls: list[Call], scene: Scene) -> list[Call]:
        """Without those that name one more item than is wanted, or a foreign thing where another call does not."""
        enough = not self.left_to_move(scene)
        spare = {item.name for item in scene.items if enough and item.name in self._items and not self._has_moved(item)}
        named = [
            [((call.name, name), value) for name, value in call.arguments.items() if _is_compound(value)]
            for call in calls
        ]
        relevant = {pair for pairs in named for pair in pairs if self._is_relevant(pair[1])}
        choosy = {parameter for parameter, _ in relevant}
        return [
            call
            for call, pairs in zip(calls, named, strict=True)
            if all(value not in spare and (key not in choosy or (key, value) in relevant) for key, value in pairs)
        ]

    def _has_moved(self, item: Item) -> bool:
        return item.name in self._items and item.location != self._items[item.name].location

    def _is_relevant(self, value: str) -> bool:
        """Going by its first word too, as `snacks_spot` has to do with snacks."""
        first = value.split("_")[0]
        if value in self._words or first in self._words:
            return True
        return first not in self._start.kinds and (self._guesses.is_named(value) or self._guesses.is_named(first))


def focuses(entry: State, estimator: Estimator, guesses: Guesses, *, with_log: bool) -> list[Focus]:
    """The items that would bring the goals nearer if they were elsewhere, and each recipe that a log check may want.

    With neither, the items that the stage mentions, or else all that its goals can spare.
    """
    start, blocked = entry.scene, {name for fault in entry.faults for name in (*fault.hidden, *fault.ungraspable)}
    here, usable = estimator.of(start).motions, [item for item in start.items if item.name not in blocked]
    alike = {_likeness(item, guesses): item for item in usable}
    gains = {key: [here - there for there in _elsewhere(start, item, estimator)] or [0] for key, item in alike.items()}
    helping = [item for item in usable if max(gains[_likeness(item, guesses)]) > 0]
    spare = [item for item in usable if min(gains[_likeness(item, guesses)]) >= 0]
    found = [Focus(start, guesses, helping, here // A_MOVE)] if helping else []
    for recipe in guesses.recipes if with_log else ():
        if items := [item for item in spare if item.kind in recipe]:
            found.append(Focus(start, guesses, items, sum(recipe.values()), recipe))
    items = [item for item in spare if guesses.is_mentioned(item.name)] or spare
    return found or [Focus(start, guesses, items, len(items))]


def _likeness(item: Item, guesses: Guesses) -> Hashable:
    name = item.name if guesses.is_named(item.name) else stem_of(item.name)
    return name, item.kind, item.color, item.location, tuple(item.states.items())


def _is_compound(value: Any) -> bool:
    """Whether it is a name like `Hall2` or `left_zone`. A plain word, such as `table`, suits any stage."""
    return isinstance(value, str) and not value.isalpha()


def _elsewhere(scene: Scene, item: Item, estimator: Estimator) -> Iterator[int]:
    """The motions that the goals would lack with the item in each other place, however full that is."""
    for place in scene.places:
        if place.cells and place.name != item.location:
            spot = (*place.center, place.elevation + place.floor + scene.kind_of(item).height / 2)
            with suppress(AuthorError):
                yield estimator.afresh(scene.with_item(item.but(location=place.name, position=spot))).motions
