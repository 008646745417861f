"""The fewest motions that some goals need, whatever the tools and the log. It proves what a search of calls cannot.

It goes through the placements of just those objects that the goals read, with interchangeable cubes merged.
"""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from math import ceil, inf

from playground.agents.solver.keys import frozen
from playground.agents.solver.search import Effort
from playground.agents.solver.sketches import Detail, NeedsMore, groups_of, holds
from playground.contract.goals import BaseGoal
from playground.contract.stages import BaseTaskStage
from playground.engine.authors import captured_prints
from playground.engine.state import State
from playground.world.geometry import TRAY_CELLS
from playground.world.scene import GRIPPER, TABLE, Cube, Scene

MAX_PLACEMENTS = 30_000
FEW_PLACEMENTS = 1000
"""Up to this many, cubes that an author's goal goes through are never merged."""

Placement = tuple[tuple[tuple[str, ...], ...], frozenset[str]]
"""The sorted locations of each kind's cubes, and the buttons that are down."""


@dataclass(frozen=True)
class Floor:
    motions: float = 0
    """No fewer will do. Infinite if no scene that the robot can make meets the goals."""
    reads_poses: bool = False
    """Whether the goals read more than locations, so that no search of them is complete."""

    def calls(self, state: State, effort: Effort) -> float:
        """The fewest calls, if each tool has made one fixed number of motions wherever `effort` tried it."""
        seen = [effort.motions[name] for name, tool in state.setup.tools.items() if not tool.is_detection]
        if self.motions == inf or any(len(counts) != 1 for counts in seen):
            return inf if self.motions == inf else 0
        return ceil(self.motions / max([1, *(n for counts in effort.motions.values() for n in counts)]))


def floor_of(stage: BaseTaskStage, scene: Scene) -> Floor:
    """For all of a stage's goals together, and if they are too much to go through, for each alone as well."""
    with captured_prints():
        floor, settled = _floor(stage.goals, scene)
        if not settled and len(stage.goals) > 1:
            alone = (_floor([goal], scene)[0].motions for goal in stage.goals)
            floor = replace(floor, motions=max(floor.motions, *alone))
    needs_goals = type(stage).combine_stage_completion is BaseTaskStage.combine_stage_completion
    return floor if needs_goals else replace(floor, motions=0)


def _floor(goals: Sequence[BaseGoal], scene: Scene) -> tuple[Floor, bool]:
    """The floor, and whether it is exact."""
    detail = Detail(frozenset(group for goal in goals for group in groups_of(goal)))
    few = len(scene.locations) ** len(scene.cubes) <= FEW_PLACEMENTS
    while not detail.poses:
        working = deepcopy(goals)
        try:
            motions, settled = _Placements(scene, detail).nearest(working)
        except NeedsMore as more:
            detail = replace(detail, **more.detail)
            detail = replace(detail, names=detail.names or (detail.colors and few))
        except Exception:  # A scene that the goal was not written for proves nothing.
            return Floor(), False
        else:
            return (Floor(motions), settled) if frozen(working) == frozen(goals) else (Floor(), False)
    return Floor(reads_poses=True), False


class _Placements:
    def __init__(self, scene: Scene, detail: Detail) -> None:
        kinds: dict[object, list[Cube]] = {}
        for cube in scene.cubes:
            if kind := detail.kind_of(cube):
                kinds.setdefault(kind, []).append(cube)
        self.scene, self.detail, self.kinds = scene, detail, list(kinds.values())
        self.buttons = [button for button in scene.buttons if detail.reads(button)]
        places = {*scene.locations, GRIPPER, *(cube.location for cube in scene.cubes)}
        self.moved = {(cube.name, place): cube.but(location=place) for cube in scene.cubes for place in places}

    def nearest(self, goals: Sequence[BaseGoal]) -> tuple[float, bool]:
        """Breadth first. Returns the motions to a placement that meets the goals, or those ruled out and False."""
        first = (
            tuple(tuple(sorted(cube.location for cube in kind)) for kind in self.kinds),
            frozenset(button.name for button in self.buttons if button.pressed),
        )
        seen, layer, motions = {first}, [first], 0
        while layer:
            for placement in layer:
                scene = self._scene_of(placement)
                if all(holds(goal, scene, self.scene, self.detail) for goal in goals):
                    return motions, True
            motions += 1
            layer = list(dict.fromkeys(after for each in layer for after in self._after(each) if after not in seen))
            seen.update(layer)
            if len(seen) > MAX_PLACEMENTS:
                return motions, False
        return inf, True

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

    def _scene_of(self, placement: Placement) -> Scene:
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
