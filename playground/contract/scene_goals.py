"""Goals on states, drawers, and counts of whatever fits a description."""

from contextlib import suppress

from playground.contract.arguments import DrawerName, ItemName, StateName, Target
from playground.contract.errors import ScenarioError
from playground.contract.goals import BaseGoal, Explanation
from playground.world.errors import SceneError, plural, unknown
from playground.world.kinds import StateValue, checked_color, checked_state
from playground.world.scene import Scene
from playground.world.things import Item


def _has(item: Item, state: str, value: StateValue) -> bool:
    with suppress(SceneError):
        return state in item.states and item.states[state] == checked_state(state, value, item.states[state])
    return False


class HasState(BaseGoal):
    """One of an item's states has a value."""

    def __init__(self, name: ItemName, state: StateName, value: StateValue) -> None:
        self.name, self.state, self.value = name, state, value

    def verify(self, scene: Scene) -> int:
        return int(any(item.name == self.name and _has(item, self.state, self.value) for item in scene.items))

    def explain(self, scene: Scene) -> Explanation:
        have, now = self.verify(scene), scene.states.get(self.name, {}).get(self.state)
        missing = f"{self.name} is not in the scene" if now is None else self._sentence(now)
        text = self._sentence(self.value)
        return Explanation(text=text, have=have, need=1, missing="" if have else missing, objects=(self.name,))

    def named_objects(self) -> tuple[str, ...]:
        return (self.name,)

    def check_against(self, scene: Scene) -> None:
        if scene.location_of(self.name):
            scene.set_states(self.name, {self.state: self.value})

    def _sentence(self, value: StateValue) -> str:
        return f"{self.name} {'is' if isinstance(value, bool) else 'has'} {Scene.describe_state(self.state, value)}"


class IsOpen(BaseGoal):
    """A drawer is open, or with `open=False`, closed."""

    def __init__(self, place: DrawerName, open: bool = True) -> None:
        self.place, self.open = place, open

    def verify(self, scene: Scene) -> int:
        return int(any(place.name == self.place and place.open == self.open for place in scene.places))

    def explain(self, scene: Scene) -> Explanation:
        have, (wanted, other) = self.verify(scene), ("open", "closed") if self.open else ("closed", "open")
        missing = "" if have else f"{self.place} is {other}"
        return Explanation(text=f"{self.place} {wanted}", have=have, need=1, missing=missing, objects=(self.place,))

    def named_objects(self) -> tuple[str, ...]:
        return (self.place,)

    def check_against(self, scene: Scene) -> None:
        scene.set_open(self.place, open=self.open)


class CountAt(BaseGoal):
    """The number of items at a location that fit a description is within bounds.

    minimum: The fewest. Give this, `maximum` or both.
    kind: Count only items of this kind.
    color: Count only items of this colour.
    states: Count only items with these states.
    """

    def __init__(
        self,
        location: Target,
        minimum: int | None = None,
        maximum: int | None = None,
        kind: str | None = None,
        color: str | None = None,
        states: dict[str, StateValue] | None = None,
    ) -> None:
        if minimum is None and maximum is None:
            raise ScenarioError("CountAt needs a minimum, a maximum or both.")
        if (minimum or 0) < 0 or (maximum is not None and maximum < (minimum or 0)):
            raise ScenarioError(f"CountAt needs 0 <= minimum <= maximum, not minimum={minimum} and maximum={maximum}.")
        self.location, self.minimum, self.maximum = location, minimum, maximum
        self.kind, self.color, self.states = kind, color, None if states is None else dict(states)

    def fits(self, item: Item) -> bool:
        """Whether an item is of the description, wherever it is."""
        return self._looks_right(item) and all(_has(item, *state) for state in (self.states or {}).items())

    def count(self, scene: Scene) -> int:
        return sum(map(self.fits, scene.items_at(self.location)))

    def verify(self, scene: Scene) -> int:
        return int(not self._off_by(self.count(scene)))

    def explain(self, scene: Scene) -> Explanation:
        count = self.count(scene)
        off_by = self._off_by(count)
        need = max(self.minimum or 0, off_by, 1)
        return Explanation(
            text=f"{self._wanted(scene)} {scene.at(self.location)}",
            have=need - off_by,
            need=need,
            missing=f"it has {count}" if off_by else "",
            objects=(*(item.name for item in scene.items if self._looks_right(item)), self.location),
        )

    def named_objects(self) -> tuple[str, ...]:
        return (self.location,)

    def check_against(self, scene: Scene) -> None:
        if self.kind is not None and self.kind.lower() not in scene.kinds:
            raise SceneError(unknown("kind", self.kind, scene.kinds))
        if self.color is not None and not any(item.color == self.color for item in scene.items):
            checked_color(self.color)
        kinds = [kind for noun, kind in scene.kinds.items() if noun == (self.kind or noun).lower()]
        defaults = {state: default for kind in kinds for state, default in kind.states.items()}
        for state, value in (self.states or {}).items():
            if state not in defaults:
                raise SceneError(unknown("state", state, defaults))
            checked_state(state, value, defaults[state])

    def _looks_right(self, item: Item) -> bool:
        color = (self.color or item.color).lower().replace("gray", "grey")
        return item.kind == (self.kind or item.kind).lower() and item.color.lower() == color

    def _off_by(self, count: int) -> int:
        return max(0, (self.minimum or 0) - count, 0 if self.maximum is None else count - self.maximum)

    def _wanted(self, scene: Scene) -> str:
        """Such as "at least 2 red mugs (not dirty)"."""
        if self.maximum is None:
            number = f"at least {self.minimum}"
        elif not self.minimum:
            number = f"at most {self.maximum}" if self.maximum else "no"
        else:
            number = f"exactly {self.minimum}" if self.minimum == self.maximum else f"{self.minimum} to {self.maximum}"
        noun = self.kind or scene.noun
        nouns = noun if (self.minimum if self.maximum is None else self.maximum) == 1 else plural(noun)
        states = ", ".join(scene.describe_state(*state) for state in (self.states or {}).items())
        return " ".join(filter(None, (number, self.color, nouns, states and f"({states})")))
