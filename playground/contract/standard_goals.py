"""The goals that every scenario can use."""

from collections.abc import Sequence

from playground.contract.arguments import ButtonName, ItemName, Location, Target
from playground.contract.errors import ScenarioError
from playground.contract.goals import BaseGoal, Explanation
from playground.contract.wording import color_of, described
from playground.world.errors import plural
from playground.world.record import Record
from playground.world.scene import Scene


def _whereabouts(scene: Scene, name: str) -> str:
    location = scene.location_of(name)
    if location is None:
        return f"{name} is not in the scene"
    words = [f"{name} is {scene.at(location)}"]
    if above := scene.item_on(name):
        words.append(f"under {above.name}")
    if scene.objects.get(where := scene.place_of(name) or "") == "closed":
        words.append("which is closed" if words[-1].endswith(where) else f"and {where} is closed")
    return ", ".join(words)


def _nouns(scene: Scene, names: Sequence[str]) -> str:
    """What to call some items together: "mugs", or "items" if they are of several kinds."""
    items = [item for item in scene.items if item.name in names]
    kinds = {item.kind for item in items}
    return plural(kinds.pop() if len(kinds) == 1 else scene.noun)


def _names(names: Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(dict.fromkeys(names))


class At(BaseGoal):
    """An item is anywhere in a place, on top of a stack too, or directly on another item."""

    def __init__(self, obj_name: ItemName, location: Target) -> None:
        self.obj_name, self.location = obj_name, location

    def verify(self, scene: Scene) -> int:
        return int(scene.is_at(self.obj_name, self.location))

    def explain(self, scene: Scene) -> Explanation:
        have = self.verify(scene)
        missing = "" if have else _whereabouts(scene, self.obj_name)
        if not have and scene.location_of(self.location) and (other := scene.item_on(self.location)):
            missing += f", and {other.name} is on {self.location}"
        text = f"{self.obj_name} {scene.at(self.location)}"
        return Explanation(text=text, have=have, need=1, missing=missing, objects=self.named_objects())

    def named_objects(self) -> tuple[str, ...]:
        return (self.obj_name, self.location)


class NotAt(BaseGoal):
    """An item is at none of some locations. If it is, a strict goal fails the stage and a lax one waits."""

    def __init__(self, obj_name: ItemName, locations: list[str], strict: bool) -> None:
        self.obj_name, self.locations, self.strict = obj_name, _names(locations), strict

    def verify(self, scene: Scene) -> int:
        there = any(scene.is_at(self.obj_name, location) for location in self.locations)
        return 1 if not there else -1 if self.strict else 0

    def explain(self, scene: Scene) -> Explanation:
        have = int(self.verify(scene) == 1)
        missing = "" if have else _whereabouts(scene, self.obj_name)
        text = f"{self.obj_name} not {' or '.join(map(scene.at, self.locations))}"
        return Explanation(text=text, have=have, need=1, missing=missing, objects=self.named_objects())

    def named_objects(self) -> tuple[str, ...]:
        return (self.obj_name, *self.locations)


class _CountAt(BaseGoal):
    def __init__(self, objects: list[str], location: str) -> None:
        self.objects, self.location = _names(objects), location

    def count(self, scene: Scene) -> int:
        return sum(item.name in self.objects for item in scene.items_at(self.location))

    def named_objects(self) -> tuple[str, ...]:
        return (*self.objects, self.location)

    def _explain(self, scene: Scene, relation: str, wanted: int, need: int, off_by: int) -> Explanation:
        some = (
            ", ".join(self.objects) if len(self.objects) <= 3 else f"{len(self.objects)} {_nouns(scene, self.objects)}"
        )
        return Explanation(
            text=f"{relation} {wanted} of {some} {scene.at(self.location)}",
            have=need - max(0, off_by),
            need=need,
            missing=f"it has {self.count(scene)} of them" if off_by > 0 else "",
            objects=self.named_objects(),
        )


class AtLeastCountAt(_CountAt):
    """At least `minimum` of some items are at a location."""

    def __init__(self, objects: list[str], location: Location, minimum: int) -> None:
        super().__init__(objects, location)
        self.minimum = minimum

    def verify(self, scene: Scene) -> int:
        return int(self.count(scene) >= self.minimum)

    def explain(self, scene: Scene) -> Explanation:
        return self._explain(scene, "at least", self.minimum, self.minimum, self.minimum - self.count(scene))


class ExactCountAt(_CountAt):
    """Exactly `expected` of some items are at a location."""

    def __init__(self, objects: list[str], location: Location, expected: int) -> None:
        super().__init__(objects, location)
        self.expected = expected

    def verify(self, scene: Scene) -> int:
        return int(self.count(scene) == self.expected)

    def explain(self, scene: Scene) -> Explanation:
        off_by = abs(self.expected - self.count(scene))
        return self._explain(scene, "exactly", self.expected, max(self.expected, off_by, 1), off_by)


class MaxAt(_CountAt):
    """At most `maximum` of some items are at a location. With more, a strict goal fails and a lax one waits."""

    def __init__(self, objects: list[str], location: Location, maximum: int, strict: bool = True) -> None:
        super().__init__(objects, location)
        self.maximum, self.strict = maximum, strict

    def verify(self, scene: Scene) -> int:
        return 1 if self.count(scene) <= self.maximum else -1 if self.strict else 0

    def explain(self, scene: Scene) -> Explanation:
        off_by = self.count(scene) - self.maximum
        return self._explain(scene, "at most", self.maximum, max(off_by, 1), off_by)


class Pressed(BaseGoal):
    """A button is down."""

    def __init__(self, button: ButtonName) -> None:
        self.button = button

    def verify(self, scene: Scene) -> int:
        return int(any(button.name == self.button and button.pressed for button in scene.buttons))

    def explain(self, scene: Scene) -> Explanation:
        have = self.verify(scene)
        missing = "" if have else f"{self.button} is released"
        return Explanation(text=f"{self.button} pressed", have=have, need=1, missing=missing, objects=(self.button,))

    def named_objects(self) -> tuple[str, ...]:
        return (self.button,)


class _Combination(BaseGoal):
    def __init__(self, goal_list: list[BaseGoal]) -> None:
        self.goal_list = list(goal_list)
        if not self.goal_list or not all(isinstance(goal, BaseGoal) for goal in self.goal_list):
            raise ScenarioError(f"{type(self).__name__} needs a list of at least one goal, not {goal_list!r}.")

    def named_objects(self) -> tuple[str, ...]:
        return tuple(name for goal in self.goal_list for name in goal.named_objects())

    def check_against(self, scene: Scene) -> None:
        for goal in self.goal_list:
            goal.check_against(scene)

    def _explain(self, text: str, parts: tuple[Explanation, ...], need: int, shortfall: int) -> Explanation:
        missing = "; ".join(part.missing for part in parts if part.missing) if shortfall else ""
        objects = tuple(dict.fromkeys(name for part in parts for name in part.objects))
        return Explanation(
            text=text, have=max(0, need - shortfall), need=need, missing=missing, objects=objects, parts=parts
        )


class And(_Combination):
    """Every goal holds: the minimum of their verdicts."""

    def verify(self, scene: Scene) -> int:
        return min(goal.verdict(scene) for goal in self.goal_list)

    def explain(self, scene: Scene) -> Explanation:
        parts = tuple(goal.report(scene) for goal in self.goal_list)
        return self._explain("all of these", parts, sum(p.need for p in parts), sum(p.shortfall for p in parts))


class Or(_Combination):
    """Some goal holds: the maximum of their verdicts."""

    def verify(self, scene: Scene) -> int:
        return max(goal.verdict(scene) for goal in self.goal_list)

    def explain(self, scene: Scene) -> Explanation:
        parts = tuple(goal.report(scene) for goal in self.goal_list)
        nearest = min(parts, key=lambda part: (part.verdict == -1, part.shortfall))
        return self._explain("one of these", parts, nearest.need, nearest.shortfall)


class Share(Record):
    """`count` of some items belong at a location."""

    cubes: tuple[str, ...]
    location: str
    count: int
    directly: bool = False
    """Whether an item on top of a stack is left out of the count at the stack's place."""

    def __deepcopy__(self, memo: object = None) -> "Share":
        return self


class Placed(BaseGoal):
    """At least `minimum` placements are made, counting each share only up to its own count."""

    def __init__(self, shares: list[Share], minimum: int) -> None:
        self.shares, self.minimum = list(shares), minimum

    def _counts(self, scene: Scene) -> list[int]:
        where = scene.objects
        stacked = {name: scene.place_of(name) for name, location in where.items() if location in where}
        return [
            min(share.count, sum(share.location in (where.get(name), below.get(name)) for name in share.cubes))
            for share in self.shares
            for below in [where if share.directly else stacked]
        ]

    def verify(self, scene: Scene) -> int:
        return int(sum(self._counts(scene)) >= self.minimum)

    def explain(self, scene: Scene) -> Explanation:
        parts = tuple(
            Explanation(text=_describe(s, scene), have=have, need=s.count, objects=(*s.cubes, s.location))
            for s, have in zip(self.shares, self._counts(scene), strict=True)
        )
        have = sum(part.have for part in parts)
        wanted = ", ".join(part.text for part in parts if part.have < part.need)
        missing = f"still wanted: {wanted}" if have < self.minimum else ""
        return Explanation(
            text=f"{plural(scene.noun).capitalize()} placed",
            have=have,
            need=self.minimum,
            missing=missing,
            objects=self.named_objects(),
            parts=parts,
            cumulative=True,
        )

    def named_objects(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for share in self.shares for name in (*share.cubes, share.location)))


def _describe(share: Share, scene: Scene) -> str:
    noun, colors = _nouns(scene, share.cubes), {color_of(item) for item in scene.items if item.name in share.cubes}
    words = share.cubes[0] if len(share.cubes) == 1 else described(noun, colors if len(colors) == 1 else ())
    return f"{words} {scene.at(share.location)}"
