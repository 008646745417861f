"""Showing a goal only part of a scene, to learn what it reads. Items that it cannot tell apart can be merged."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NoReturn

from playground.contract.goals import BaseGoal
from playground.contract.scene_goals import HasState
from playground.contract.standard_goals import And, At, AtLeastCountAt, ExactCountAt, MaxAt, NotAt, Or, Placed, Pressed
from playground.world.kinds import Kind, StateValue
from playground.world.scene import Scene
from playground.world.things import Button, Item

_BY_NAME = (At, NotAt, AtLeastCountAt, ExactCountAt, MaxAt, Pressed, Placed, HasState)
"""Goals that read only the objects which they name."""
_VERIFYING = ("verify", "verdict", "count", "_counts", "named_objects")
_WITHOUT_ITEMS = frozenset({"kinds", "places", "place", "locations", "gripper", "grippers", "noun", "trays", "tray"})
"""The members of a scene that say nothing of its items or buttons."""


@dataclass(frozen=True)
class Detail:
    """How much of a scene some goals need to see."""

    groups: frozenset[frozenset[str]] = frozenset()
    """Sets of objects that are read, and told from those outside the set."""
    items: bool = False
    """Whether every item's kind, colour and location are read."""
    names: bool = False
    """Whether every item's name is read too."""
    states: bool = False
    buttons: bool = False
    poses: bool = False

    def class_of(self, item: Item) -> Hashable:
        """Items of one class are interchangeable. None for an item that is not read at all."""
        if self.names:
            return item.name
        groups = frozenset(group for group in self.groups if item.name in group)
        return (item.kind, item.color if self.items else None, groups) if self.items or groups else None

    def reads(self, button: Button) -> bool:
        return self.buttons or any(button.name in group for group in self.groups)

    def singles_out(self, name: str) -> bool:
        return frozenset([name]) in self.groups


class NeedsMore(BaseException):
    """A goal looked at what a sketch leaves out. It is no Exception, so that the goal cannot catch it."""

    def __init__(self, **detail: Any) -> None:
        self.detail = detail


def behaves_as(goal: BaseGoal) -> type | None:
    """The standard goal whose verdicts this one gives, if it is one or a subclass that leaves them alone."""
    cls: type = type(goal)
    return _behaves_as(cls)


@lru_cache(maxsize=512)
def _behaves_as(cls: type) -> type | None:
    base = next((base for base in (And, Or, *_BY_NAME) if issubclass(cls, base)), None)
    return base if all(getattr(cls, name, None) is getattr(base, name, None) for name in _VERIFYING) else None


def groups_of(goal: Any) -> Iterator[frozenset[str]]:
    """What is known beforehand to be read: the objects that the standard goals name. A location may be an item."""
    cls = behaves_as(goal)
    if cls in (And, Or):
        for part in goal.goal_list:
            yield from groups_of(part)
    elif cls is Placed:
        for share in goal.shares:
            yield from (frozenset(share.cubes), frozenset([share.location]))
    elif cls in (AtLeastCountAt, ExactCountAt, MaxAt):
        yield from (frozenset(goal.objects), frozenset([goal.location]))
    elif cls in _BY_NAME:
        yield from (frozenset([name]) for name in goal.named_objects())


def holds(goal: Any, scene: Scene, whole: Scene, detail: Detail) -> bool:
    """Whether a goal holds in `scene`, which has just those objects of `whole` that `detail` covers."""
    cls = behaves_as(goal)
    if cls in (And, Or):
        return (all if cls is And else any)(holds(part, scene, whole, detail) for part in goal.goal_list)
    if cls is HasState and not detail.states:
        raise NeedsMore(states=True)
    if cls in _BY_NAME:
        return bool(goal.verdict(scene) == 1)
    orders = (1, -1) if detail.items and not detail.names else (1,)
    return any(goal.verdict(_Sketch(scene, whole, detail, order)) == 1 for order in orders)


class _SketchedItem:
    """Stands in for an `Item`. What the detail leaves out is not set, so reading it asks for more."""

    __slots__ = ("color", "kind", "location", "name", "states")

    def __init__(self, item: Item, detail: Detail, supports: Mapping[str, Item]) -> None:
        self.kind, self.color = item.kind, item.color
        if detail.names or item.location not in supports or detail.singles_out(item.location):
            self.location = item.location
        if detail.names:
            self.name = item.name
        if detail.states or not item.states:
            self.states = item.states

    def __getattr__(self, attribute: str) -> NoReturn:
        raise NeedsMore(**{{"name": "names", "location": "names", "states": "states"}.get(attribute, "poses"): True})


class _Sketch:
    """Stands in for a `Scene`."""

    def __init__(self, scene: Scene, whole: Scene, detail: Detail, order: int) -> None:
        self._scene, self._whole, self._detail, self._order = scene, whole, detail, order
        items = {item.name: item for item in scene.items}
        self._items = {name: _SketchedItem(item, detail, items) for name, item in items.items()}

    # One object

    def item(self, name: str) -> _SketchedItem:
        self._single_out(self._whole.item(name).name)
        return self._items[name]

    cube = item

    def button(self, name: str) -> Button:
        self._single_out(self._whole.button(name).name)
        return self._scene.button(name)

    def kind_of(self, item: _SketchedItem) -> Kind:
        return self._scene.kinds[item.kind]

    def location_of(self, name: str) -> str | None:
        return self.item(name).location if self._whole.location_of(name) else None

    def place_of(self, name: str) -> str | None:
        self._mention(name)
        return self._scene.place_of(name)

    def is_at(self, name: str, location: str) -> bool:
        self._mention(name)
        self._mention(location)
        return self._scene.is_at(name, location)

    # Every object

    @property
    def items(self) -> tuple[_SketchedItem, ...]:
        return tuple(self._among(self._scene.items))

    @property
    def cubes(self) -> tuple[_SketchedItem, ...]:
        return tuple(self._among(self._scene.cubes))

    @property
    def buttons(self) -> tuple[Button, ...]:
        self._require("buttons")
        return self._scene.buttons

    @property
    def objects(self) -> dict[str, str]:
        self._require("items", "names", "buttons")
        return self._scene.objects

    @property
    def states(self) -> dict[str, dict[str, StateValue]]:
        self._require("items", "names", "states")
        return self._scene.states

    @property
    def held(self) -> _SketchedItem | None:
        return self._one(self._scene.held)

    def held_by(self, robot: str | None = None) -> _SketchedItem | None:
        return self._one(self._scene.held_by(robot))

    def item_on(self, location: str) -> _SketchedItem | None:
        self._mention(location)
        if location in self._scene.locations:
            self._require("items", "names")
        return self._one(self._scene.item_on(location))

    def items_at(
        self, location: str | None = None, color: str | None = None, kind: str | None = None
    ) -> list[_SketchedItem]:
        self._mention(location)
        return self._among(self._scene.items_at(location, color, kind))

    def cubes_at(self, location: str | None = None, color: str | None = None) -> list[_SketchedItem]:
        self._require("items")
        self._mention(location)
        return self._among(self._scene.cubes_at(location, color))

    def __getattr__(self, attribute: str) -> Any:
        if attribute not in _WITHOUT_ITEMS:
            raise NeedsMore(poses=True)
        return getattr(self._scene, attribute)

    def _among(self, items: tuple[Item, ...] | list[Item]) -> list[_SketchedItem]:
        self._require("items")
        return [self._items[item.name] for item in items[:: self._order]]

    def _one(self, item: Item | None) -> _SketchedItem | None:
        return next(iter(self._among([item] if item else [])), None)

    def _require(self, *fields: str) -> None:
        for name in fields:
            if not getattr(self._detail, name):
                raise NeedsMore(**{name: True})

    def _mention(self, name: str | None) -> None:
        if name is not None and self._whole.location_of(name):
            self._single_out(name)

    def _single_out(self, name: str) -> None:
        if not self._detail.singles_out(name):
            raise NeedsMore(groups=self._detail.groups | {frozenset([name])})
