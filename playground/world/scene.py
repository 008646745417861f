"""A scene: everything in the world, as immutable data that describes itself."""

import json
import re
from collections.abc import Hashable, Iterable, Mapping
from math import cos, sin
from typing import Any, Self, TypeVar

from playground.world import spots
from playground.world.arm import Arm
from playground.world.cubes import SORTING_KINDS, STANDARD_TABLE, VIEWS, CubeViews
from playground.world.errors import SceneError, no_such
from playground.world.geometry import Quaternion, Vec3
from playground.world.kinds import Kind, Part, StateValue, checked_state
from playground.world.record import Record
from playground.world.things import GRIPPER, LOOSE, TABLE, Button, Item, Place, Robot

_Thing = TypeVar("_Thing", Item, Place, Button, Robot)


def turned(yaw: float) -> Quaternion:
    """The orientation of something upright, turned by `yaw` radians about z."""
    return (0.0, 0.0, sin(yaw / 2), cos(yaw / 2))


class Scene(CubeViews, Record):
    """What goals read and transitions change. A change returns a new scene."""

    __slots__ = ("_key",)  # A slot is left out of copies, comparisons and dumps.

    kinds: dict[str, Kind] = SORTING_KINDS
    """By their nouns."""
    items: tuple[Item, ...] = ()
    places: tuple[Place, ...] = (STANDARD_TABLE,)
    buttons: tuple[Button, ...] = ()
    robots: tuple[Robot, ...] = (Robot(),)
    scenery: tuple[Part, ...] = ()
    """Parts that are only drawn."""
    kinematic: bool = False
    """Whether things move just as they are told, with no forces."""
    extra: dict[str, Any] = {}
    """JSON data that a scenario's own simulator keeps beside the rest."""

    def __init__(
        self,
        *,
        cubes: Iterable[Item] | None = None,
        trays: Iterable[Place] | None = None,
        arm: Arm | None = None,
        **fields: Any,
    ) -> None:
        """`cubes`, `trays` and `arm` are the short way to give the items, the places and the robot."""
        if cubes is not None:
            fields["items"] = cubes
        if trays is not None:
            fields["places"] = (STANDARD_TABLE, *trays)
        if arm is not None:
            fields["robots"] = ({"arm": arm},)
        super().__init__(**fields)

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        return self

    def __hash__(self) -> int:
        return hash(self.key)

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes if VIEWS.isdisjoint(changes) else self._fields_for(changes))

    @property
    def key(self) -> Hashable:
        """Equal for two scenes exactly when they are the same situation. Search and replay both go by it.

        It is made from all of the data but looks and exact poses. Of a pose, it keeps who can reach it.
        """
        try:
            key: Hashable = object.__getattribute__(self, "_key")
        except AttributeError:
            object.__setattr__(self, "_key", key := self._make_key())
        return key

    def _make_key(self) -> Hashable:
        sides = [robot for robot in self.robots if robot.side]
        grippers = self.grippers if sides else ()
        standing = [item for item in self.items if item.location not in grippers] if sides else ()
        return (
            tuple([thing.key for things in (self.items, self.places, self.buttons, self.robots) for thing in things]),
            tuple([robot.may_work_at(item.position) for robot in sides for item in standing]),
            spots.blocked_items(self),
            tuple([(noun, kind.key) for noun, kind in self.kinds.items()]),
            self.kinematic,
            json.dumps(self.extra, sort_keys=True) if self.extra else "",
        )

    # Finding things

    def item(self, name: str) -> Item:
        for item in self.items:
            if item.name == name:
                return item
        raise SceneError(no_such(self.noun, name, (item.name for item in self.items)))

    def place(self, name: str) -> Place:
        return _named(self.places, name, "location")

    def button(self, name: str) -> Button:
        return _named(self.buttons, name, "button")

    def robot(self, name: str | None = None) -> Robot:
        """A lone robot needs no name."""
        if name is not None:
            return _named(self.robots, name, "robot")
        if len(self.robots) > 1:
            names = [robot.name for robot in self.robots]
            raise SceneError(f'name the robot, by writing "{names[0]}." first. Robots here: {", ".join(names)}.')
        return self.robots[0]

    def kind_of(self, item: Item) -> Kind:
        return self.kinds[item.kind]

    @property
    def noun(self) -> str:
        """What to call any of its items: their kind's noun if there is one kind, and otherwise "item"."""
        return next(iter(self.kinds)) if len(self.kinds) == 1 else "item"

    @property
    def locations(self) -> list[str]:
        """The places' names."""
        return [place.name for place in self.places]

    @property
    def objects(self) -> dict[str, str]:
        """Each item's location, `pressed` or `released` for each button, and `open` or `closed` for each drawer."""
        found = {item.name: item.location for item in self.items}
        for button in self.buttons:
            found[button.name] = "pressed" if button.pressed else "released"
        for place in self.places:
            if place.open is not None:
                found[place.name] = "open" if place.open else "closed"
        return found

    @property
    def states(self) -> dict[str, dict[str, StateValue]]:
        """Of each item that has any."""
        return {item.name: dict(item.states) for item in self.items if item.states}

    # What is where

    def gripper(self, robot: str | None = None) -> str:
        """The location of what a robot holds."""
        name = self.robot(robot).name
        return GRIPPER if len(self.robots) == 1 else f"{name}_{GRIPPER}"

    @property
    def grippers(self) -> list[str]:
        return [GRIPPER] if len(self.robots) == 1 else [f"{robot.name}_{GRIPPER}" for robot in self.robots]

    @property
    def held(self) -> Item | None:
        """The item in the gripper. With several robots, the first item that any of them holds."""
        grippers = self.grippers
        return next((item for item in self.items if item.location in grippers), None)

    def held_by(self, robot: str | None = None) -> Item | None:
        return self.item_on(self.gripper(robot))

    def location_of(self, name: str) -> str | None:
        """Where an item is, or None if the scene does not hold it."""
        for item in self.items:
            if item.name == name:
                return item.location
        return None

    def place_of(self, name: str) -> str | None:
        """As `location_of`, but for an item in a stack it is where the stack stands."""
        location = self.location_of(name)
        for _ in self.items:
            below = self.location_of(location) if location else None
            if below is None:
                break
            location = below
        return location

    def is_at(self, name: str, location: str) -> bool:
        """Whether an item is anywhere in a place, on top of a stack too, or directly on another item."""
        found = self.location_of(name)
        return found == location or (found is not None and self.place_of(name) == location)

    def item_on(self, location: str) -> Item | None:
        """The first item whose own location this is: what rests on an item, or what a gripper holds."""
        for item in self.items:
            if item.location == location:
                return item
        return None

    def items_at(self, location: str | None = None, color: str | None = None, kind: str | None = None) -> list[Item]:
        """The items at a location, as for `is_at`, of a colour and of a kind. None stands for any."""
        names = {item.name for item in self.items}
        return [
            item
            for item in self.items
            if color in (None, item.color)
            and kind in (None, item.kind)
            and (location in (None, item.location) or (item.location in names and self.place_of(item.name) == location))
        ]

    def at(self, location: str) -> str:
        """A location with its preposition: "on the table", "in red_tray", "on blue_cube_1"."""
        if location == LOOSE:
            return "not at rest"
        on = any(place.name == location and place.preposition == "on" for place in self.places)
        preposition = "on" if on or location == TABLE or self.location_of(location) else "in"
        return f"{preposition} the {location}" if location in (TABLE, GRIPPER) else f"{preposition} {location}"

    @staticmethod
    def describe_state(state: str, value: StateValue) -> str:
        """A state in words: "dirty", "not dirty", "flavour mocha"."""
        name = state.replace("_", " ")
        return f"{name} {value}" if not isinstance(value, bool) else name if value else f"not {name}"

    def free_spot(self, location: str, kind: str | None = None, robot: str | None = None) -> Vec3:
        """Where the centre of the next item put at `location` comes to rest.

        `kind` is by default that of the held item, or the scene's first. With `robot`, the spot is on its side.
        """
        held = None if kind else self.held_by(robot) if robot else self.held
        placed = self.kinds[kind or (held.kind if held else next(iter(self.kinds)))]
        if self.location_of(location) is not None and self.kind_of(below := self.item(location)).stackable:
            return spots.spot_on_item(self, below, placed)
        return spots.spot_in_place(self, self.place(location), placed, robot)

    # Changes

    def with_item(self, item: Item) -> Self:
        """The scene with `item` in place of the item of that name."""
        return self.but(items=_replaced(self.items, item))

    def with_place(self, place: Place) -> Self:
        return self.but(places=_replaced(self.places, place))

    def with_robot(self, robot: Robot) -> Self:
        return self.but(robots=_replaced(self.robots, robot))

    def move_item(self, name: str, location: str, robot: str | None = None) -> Self:
        """The scene with an item set down at a free spot of a place, or on another item."""
        item = self.item(name)
        if item.location == location:
            return self
        if location == name:
            raise SceneError(f"{name} cannot be put on itself.")
        self.require_uncovered(name)
        spot = self.free_spot(location, item.kind, robot)
        return self.with_item(
            item.but(location=location, position=spot, orientation=turned(self.kind_of(item).resting_yaw))
        )

    def add_item(self, kind: str, color: str, location: str = TABLE, name: str | None = None) -> Self:
        """The scene with one more item. By default it is numbered after the others of its colour and kind."""
        if kind not in self.kinds:
            raise SceneError(no_such("kind", kind, self.kinds))
        if name is None:
            stem = kind if color.startswith("#") else f"{color}_{kind}"
            stem = stem.replace(" ", "_")
            numbers = [item.name.removeprefix(f"{stem}_") for item in self.items]
            name = f"{stem}_{1 + max((int(digits) for digits in numbers if digits.isdecimal()), default=0)}"
        if not re.fullmatch(r"\S(.{0,78}\S)?", name):
            raise SceneError(f'an item cannot be called "{name:.80}": a name is one line of 1 to 80 characters.')
        if name in (LOOSE, *self.grippers, *self.locations, *self.objects):
            raise SceneError(f'an item cannot be called "{name}": that name is taken.')
        position, states = self.free_spot(location, kind), self.kinds[kind].states
        item = Item(name=name, kind=kind, color=color, location=location, position=position, states=states)
        return self.but(items=(*self.items, item.but(orientation=turned(self.kinds[kind].resting_yaw))))

    def remove_item(self, name: str) -> Self:
        gone = self.item(name)
        self.require_uncovered(name)
        return self.but(items=tuple(item for item in self.items if item is not gone))

    def set_states(self, name: str, states: Mapping[str, StateValue]) -> Self:
        """The scene with some of an item's states changed. Its kind must declare them."""
        item = self.item(name)
        changed = dict(item.states)
        for state, value in states.items():
            if state not in item.states:
                known = f"Its states: {', '.join(item.states)}." if item.states else "Its kind declares none."
                raise SceneError(f'{name} has no state "{state}". {known}')
            changed[state] = checked_state(state, value, item.states[state])
        return self.with_item(item.but(states=changed))

    def set_button(self, name: str, *, pressed: bool) -> Self:
        return self.but(buttons=_replaced(self.buttons, self.button(name).but(pressed=pressed)))

    def set_open(self, name: str, *, open: bool) -> Self:
        """The scene with a drawer opened or closed. What is in it slides along."""
        place = self.place(name)
        if place.open is None:
            raise SceneError(f"{name} does not open or close.")
        changed = place.but(open=open)
        dx, dy = (after - before for before, after in zip(place.center, changed.center, strict=True))
        scene = self.with_place(changed)
        for item in self.items_at(name):
            x, y, z = item.position
            scene = scene.with_item(item.but(position=(x + dx, y + dy, z)))
        return scene

    def require_uncovered(self, name: str) -> None:
        if above := self.item_on(name):
            raise SceneError(f"{name} is under {above.name}. Move that first.")


def _named(things: tuple[_Thing, ...], name: str, noun: str) -> _Thing:
    for thing in things:
        if thing.name == name:
            return thing
    raise SceneError(no_such(noun, name, (thing.name for thing in things)))


def _replaced(things: tuple[_Thing, ...], changed: _Thing) -> tuple[_Thing, ...]:
    return tuple([changed if thing.name == changed.name else thing for thing in things])
