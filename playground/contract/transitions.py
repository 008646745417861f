"""Transitions: changes to the scene that are not the robot's doing."""

from collections.abc import Iterable

from playground.contract.arguments import ButtonName, DrawerName, ItemName, KindName, Location, StateName, Target
from playground.contract.specs import Specified
from playground.contract.wording import state_word
from playground.world.errors import SceneError, unknown
from playground.world.kinds import StateValue, checked_color
from playground.world.ready_made import usual_color
from playground.world.scene import Scene
from playground.world.things import TABLE


class BaseStageEnvironmentTransition(Specified):
    """Runs once, when its stage is entered. Define `apply`."""

    def apply(self, scene: Scene) -> Scene:
        """The changed scene. See `Scene.add_item`, `move_item`, `remove_item`, and the `set_` methods."""
        raise NotImplementedError(f"{type(self).__name__} must define apply(self, scene).")

    def named_objects(self) -> Iterable[str]:
        """The objects and locations that it needs. Validation checks that they exist."""
        return ()

    def check_against(self, scene: Scene) -> None:
        """Raise a SceneError if it asks for a kind or a state that the scene cannot have. Validation calls it."""

    def describe(self, before: Scene, after: Scene) -> str:
        """What happened, in a sentence. By default it is read off the two scenes."""
        was, now, old_states = before.objects, after.objects, before.states
        changes = [f"A person takes {name} away." for name in was if name not in now]
        for name, state in now.items():
            if name not in was:
                changes.append(f"{name} arrives {after.at(state)}.")
            elif state != was[name] and after.location_of(name):
                changes.append(f"A person puts {name} {after.at(state)}.")
            elif state != was[name] and name in after.locations:
                changes.append(f"A person {'opens' if state == 'open' else 'closes'} {name}.")
            elif state != was[name]:
                changes.append(f"{name} is {state}.")
        for name, states in after.states.items():
            for state, value in states.items():
                if old_states.get(name, states).get(state) != value:
                    words = (
                        f"is now {state_word(state, value)}" if isinstance(value, bool) else f"now has {state} {value}"
                    )
                    changes.append(f"{name} {words}.")
        return " ".join(changes) or "Nothing changes."


class MoveItem(BaseStageEnvironmentTransition):
    """A person moves an item to a place, or onto another item."""

    def __init__(self, name: ItemName, location: Target) -> None:
        self.name, self.location = name, location

    def apply(self, scene: Scene) -> Scene:
        return scene.move_item(self.name, self.location)

    def named_objects(self) -> tuple[str, ...]:
        return (self.name, self.location)


class AddItem(BaseStageEnvironmentTransition):
    """A new item arrives.

    kind: One of the scene's kinds.
    name: By default it is numbered after the others of its colour and kind.
    states: Those that differ from its kind's defaults.
    """

    def __init__(
        self,
        kind: KindName,
        color: str | None = None,
        location: Target = TABLE,
        name: str | None = None,
        states: dict[str, StateValue] | None = None,
    ) -> None:
        self.kind, self.color, self.location, self.name = kind, color, location, name
        self.states = None if states is None else dict(states)

    def apply(self, scene: Scene) -> Scene:
        self.check_against(scene)
        color = checked_color(self.color or usual_color(self.kind, self.name or ""))
        scene = scene.add_item(self.kind, color, self.location, self.name)
        return scene.set_states(scene.items[-1].name, self.states or {})

    def named_objects(self) -> tuple[str, ...]:
        return (self.location,)

    def check_against(self, scene: Scene) -> None:
        if self.kind not in scene.kinds:
            mend = "A kind that no item has at the start must be listed under the scene's kinds, to get room."
            raise SceneError(f"{unknown('kind', self.kind, scene.kinds)} {mend}")
        checked_color(self.color or "grey")
        for state in self.states or ():
            if state not in scene.kinds[self.kind].states:
                raise SceneError(unknown("state", state, scene.kinds[self.kind].states))


class RemoveItem(BaseStageEnvironmentTransition):
    """A person takes an item away."""

    def __init__(self, name: ItemName) -> None:
        self.name = name

    def apply(self, scene: Scene) -> Scene:
        return scene.remove_item(self.name)

    def named_objects(self) -> tuple[str, ...]:
        return (self.name,)


class TakeTop(BaseStageEnvironmentTransition):
    """A person takes the top item off a stack, whichever that is by then.

    stack: An item of the stack, or the place where it stands. Of several stacks there, the highest is meant.
    location: Where they put it. With none, they take it away.
    """

    def __init__(self, stack: Target, location: Location | None = TABLE) -> None:
        self.stack, self.location = stack, location

    def apply(self, scene: Scene) -> Scene:
        at_a_place = self.stack in scene.locations
        tops = scene.items_at(self.stack) if at_a_place else [scene.item(self.stack)]
        if not tops:
            raise SceneError(f"there is no stack {scene.at(self.stack)}.")
        top = max(tops, key=lambda item: (scene.location_of(item.location) is not None, round(item.position[2], 2)))
        while above := scene.item_on(top.name):
            top = above
        return scene.remove_item(top.name) if self.location is None else scene.move_item(top.name, self.location)

    def named_objects(self) -> tuple[str, ...]:
        return (self.stack,) if self.location is None else (self.stack, self.location)


class SetState(BaseStageEnvironmentTransition):
    """One of an item's states changes."""

    def __init__(self, name: ItemName, state: StateName, value: StateValue) -> None:
        self.name, self.state, self.value = name, state, value

    def apply(self, scene: Scene) -> Scene:
        return scene.set_states(self.name, {self.state: self.value})

    def named_objects(self) -> tuple[str, ...]:
        return (self.name,)

    def check_against(self, scene: Scene) -> None:
        if scene.location_of(self.name):
            self.apply(scene)


class SetOpen(BaseStageEnvironmentTransition):
    """A person opens a drawer, or with `open=False`, closes it."""

    def __init__(self, place: DrawerName, open: bool = True) -> None:
        self.place, self.open = place, open

    def apply(self, scene: Scene) -> Scene:
        return scene.set_open(self.place, open=self.open)

    def named_objects(self) -> tuple[str, ...]:
        return (self.place,)

    def check_against(self, scene: Scene) -> None:
        self.apply(scene)


class ReleaseButton(BaseStageEnvironmentTransition):
    """A button springs back up."""

    def __init__(self, button: ButtonName) -> None:
        self.button = button

    def apply(self, scene: Scene) -> Scene:
        return scene.set_button(self.button, pressed=False)


class DeliverCubes(BaseStageEnvironmentTransition):
    """New cubes arrive.

    cubes: How many of each colour.
    """

    def __init__(self, cubes: dict[str, int], location: Location = TABLE) -> None:
        self.cubes, self.location = dict(cubes), location

    def apply(self, scene: Scene) -> Scene:
        for color, count in self.cubes.items():
            for _ in range(count):
                scene = scene.add_cube(color, self.location)
        return scene


class MoveCube(BaseStageEnvironmentTransition):
    """A person moves a cube."""

    def __init__(self, name: ItemName, location: Location) -> None:
        self.name, self.location = name, location

    def apply(self, scene: Scene) -> Scene:
        return scene.move_cube(self.name, self.location)


class RemoveCube(BaseStageEnvironmentTransition):
    """A person takes a cube away."""

    def __init__(self, name: ItemName) -> None:
        self.name = name

    def apply(self, scene: Scene) -> Scene:
        return scene.remove_cube(self.name)
