"""The goal that a stage changes nothing but what it is about."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from typing import Self

from playground.contract.goals import BaseGoal, Explanation
from playground.contract.standard_goals import Share
from playground.world.scene import Scene
from playground.world.things import LOOSE, TABLE


@dataclass(frozen=True)
class _Leeway:
    """What may change, worked out from the scene in which the stage begins."""

    fixed: dict[str, str]
    """The objects that must not change, each as `Scene.objects` had it."""
    ends: dict[str, frozenset[str]]
    """Where an item that may move, but need not, can be left."""
    caps: tuple[tuple[Share, int], ...]
    """The most of each share's items that may be at its location."""

    def __deepcopy__(self, memo: object = None) -> Self:
        return self


class NothingElse(BaseGoal):
    """Nothing else is moved, pressed or opened. Doing so fails the stage.

    What is held as the stage begins, or lies on top of what is wanted, may be set aside.

    shares: The placements that the stage is about.
    operated: The buttons that it may press, and the drawers that it may open or close.
    keep: Items that must stay where they are, even if they are in the way.
    """

    def __init__(
        self, shares: list[Share] | None = None, operated: list[str] | None = None, keep: list[str] | None = None
    ) -> None:
        self.shares, self.operated, self.keep = list(shares or []), list(operated or []), list(keep or [])
        self._leeway = _Leeway({}, {}, ())

    def measured_from(self, scene: Scene) -> Self:
        unmet = [share for share in self.shares if _there(share, scene) < share.count]
        wanted = {name for share in unmet for name in share.cubes if scene.location_of(name) != share.location}
        supports = {share.location for share in unmet}
        obstacles = {name for below in wanted | supports for name in _above(below, scene)} - set(self.keep)
        obstacles |= {item.name for item in scene.items if item.location in (LOOSE, *scene.grippers)}
        drawers = {scene.place_of(name) or name for name in wanted | supports}
        free = wanted | obstacles | drawers | set(self.operated)
        bound = {name for share in self.shares if share.count >= len(share.cubes) for name in share.cubes}
        aside = _places_to_set_aside(scene, supports, wanted & bound)
        measured = copy(self)
        measured._leeway = _Leeway(
            fixed={name: now for name, now in scene.objects.items() if name not in free},
            ends={
                name: frozenset({scene.item(name).location, *self._aims(name), *(aside if name in obstacles else ())})
                for name in (wanted | obstacles) - bound
                if scene.location_of(name)
            },
            caps=tuple((share, max(_there(share, scene), self._asked_of(share))) for share in self.shares),
        )
        return measured

    def verify(self, scene: Scene) -> int:
        return -1 if any(self._disturbed(scene)) else 0 if any(self._astray(scene)) else 1

    def explain(self, scene: Scene) -> Explanation:
        wrongs = [*self._disturbed(scene), *self._astray(scene)]
        return Explanation(
            text="Nothing else is touched",
            have=int(not wrongs),
            need=1,
            missing="; ".join(words for _, words in wrongs),
            objects=tuple(name for name, _ in wrongs),
        )

    def _aims(self, name: str) -> list[str]:
        return [share.location for share in self.shares if name in share.cubes]

    def _asked_of(self, share: Share) -> int:
        alike = (each for each in self.shares if each.location == share.location and {*each.cubes} & {*share.cubes})
        return sum(each.count for each in alike)

    def _disturbed(self, scene: Scene) -> Iterator[tuple[str, str]]:
        """Nobody chooses to leave an item loose, or to release a button, so neither counts."""
        objects = scene.objects
        for name, before in self._leeway.fixed.items():
            if (now := objects.get(name, before)) not in (before, LOOSE, "released"):
                how = f"was to stay {scene.at(before)}" if scene.location_of(name) else f"is {now}, unasked"
                yield name, f"{name} {how}"

    def _astray(self, scene: Scene) -> Iterator[tuple[str, str]]:
        for name, ends in self._leeway.ends.items():
            if (now := scene.location_of(name)) and now not in ends:
                yield name, f"{name} is not to be left {scene.at(now)}"
        for share, cap in self._leeway.caps:
            if _there(share, scene) > cap:
                yield share.location, f"more than were asked for are {scene.at(share.location)}"


def _there(share: Share, scene: Scene) -> int:
    return sum(scene.location_of(name) == share.location for name in share.cubes)


def _above(name: str, scene: Scene) -> Iterator[str]:
    while scene.location_of(name) and (item := scene.item_on(name)):
        yield (name := item.name)


def _places_to_set_aside(scene: Scene, filled: set[str], leaving: set[str]) -> set[str]:
    """Not where things are being put, nor a place that is being emptied. The table is the last resort."""
    contents = {place: {item.name for item in scene.items_at(place)} for place in scene.locations}
    emptied = {place for place, names in contents.items() if names and names <= leaving}
    return (set(scene.locations) - (filled - {TABLE}) - emptied) or {TABLE}
