"""Scenes without poses, tools or logs: where the objects that some goals read can be, motion by motion."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from math import inf

from playground.contract.goals import BaseGoal
from playground.solver.keys import frozen
from playground.solver.sketches import Detail, holds
from playground.world.cubes import Cube
from playground.world.geometry import TRAY_CELLS
from playground.world.scene import Scene
from playground.world.things import GRIPPER, TABLE

MAX_PLACEMENTS = 30_000

Placement = tuple[tuple[tuple[str, ...], ...], frozenset[str]]
"""The sorted locations of each kind's cubes, and the buttons that are down."""


class TooManyError(Exception):
    def __init__(self, motions: int) -> None:
        self.motions = motions
        """Every placement with fewer has been seen."""


class Placements:
    def __init__(self, scene: Scene, detail: Detail) -> None:
        kinds: dict[object, list[Cube]] = {}
        for cube in scene.cubes:
            if kind := detail.kind_of(cube):
                kinds.setdefault(kind, []).append(cube)
        self.scene, self.detail, self.kinds = scene, detail, list(kinds.values())
        self.buttons = [button for button in scene.buttons if detail.reads(button)]
        places = {*scene.locations, GRIPPER, *(cube.location for cube in scene.cubes)}
        self.moved = {(cube.name, place): cube.but(location=place) for cube in scene.cubes for place in places}

    def of(self, scene: Scene) -> Placement:
        where = scene.objects
        return (
            tuple(tuple(sorted(where[cube.name] for cube in kind)) for kind in self.kinds),
            frozenset(button.name for button in self.buttons if where[button.name] == "pressed"),
        )

    def out_of_place(self, wanted: Placement, scene: Scene) -> int:
        kinds, down = self.of(scene)
        lacking = (Counter(places) - Counter(found) for places, found in zip(wanted[0], kinds, strict=True))
        return sum(each.total() for each in lacking) + len(wanted[1] - down)

    def meeting(
        self, goals: Sequence[BaseGoal], starts: Iterable[Placement], most: float = inf, *, stop: bool = False
    ) -> Iterator[tuple[int, Placement]]:
        """Each placement that meets the goals within `most` motions, nearest first, with its motions.

        With `stop`, no motion follows one that meets them. Raises TooManyError, and ValueError if the goals keep data.
        """
        layer, motions = list(starts), 0
        seen, goals, unused = set(layer), deepcopy(goals), frozen(goals)
        while layer:
            going_on = []
            for placement in layer:
                scene = self.scene_of(placement)
                if met := all(holds(goal, scene, self.scene, self.detail) for goal in goals):
                    yield motions, placement
                if not (met and stop and motions) and motions < most:
                    going_on.append(placement)
            if frozen(goals) != unused:
                raise ValueError("These goals remember earlier scenes.")
            motions += 1
            layer = list(dict.fromkeys(after for each in going_on for after in self._after(each) if after not in seen))
            seen.update(layer)
            if len(seen) > MAX_PLACEMENTS:
                raise TooManyError(motions)

    def _after(self, placement: Placement) -> Iterator[Placement]:
        kinds, down = placement
        everywhere = [place for kind in kinds for place in kind]
        if GRIPPER in everywhere:
            roomy = [to for to in self.scene.locations if to == TABLE or everywhere.count(to) < len(TRAY_CELLS)]
            moves = [(number, GRIPPER, to) for number, kind in enumerate(kinds) if GRIPPER in kind for to in roomy]
        else:
            moves = [(number, place, GRIPPER) for number, kind in enumerate(kinds) for place in dict.fromkeys(kind)]
            yield from ((kinds, down | {button.name}) for button in self.buttons)
        for number, source, target in moves:
            places = list(kinds[number])
            places[places.index(source)] = target
            yield (*kinds[:number], tuple(sorted(places)), *kinds[number + 1 :]), down

    def scene_of(self, placement: Placement) -> Scene:
        kinds, down = placement
        where = {
            cube.name: place
            for cubes, places in zip(self.kinds, kinds, strict=True)
            for cube, place in zip(cubes, places, strict=True)
        }
        return self.scene.but(
            cubes=tuple([self.moved[cube.name, where[cube.name]] for cube in self.scene.cubes if cube.name in where]),
            buttons=tuple([button.but(pressed=button.name in down) for button in self.buttons]),
        )
