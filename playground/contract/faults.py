"""Faults: things that go wrong on purpose during a stage. MAGMA calls them errors."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any

from playground.contract.goals import BaseGoal
from playground.contract.specs import Specified
from playground.world.errors import SceneError
from playground.world.scene import Scene
from playground.world.things import GRIPPER


@dataclass(frozen=True)
class FaultContext:
    """What a fault may look at when its stage is entered."""

    scene: Scene
    goals: list[BaseGoal]
    rng: Random
    """Depends only on the seed and the stage."""
    unavailable: frozenset[str] = frozenset()
    """Cubes that the stage's other faults already rule out."""
    attributes: Mapping[str, Any] = field(default_factory=dict)

    def spare_cubes(self, most: int) -> list[str]:
        """Up to `most` cubes without which the goals can be met in as few moves. Useful ones are tried first."""
        moves = self._greedy_moves(self.unavailable)
        if moves is None:
            return []
        names = [
            cube.name for cube in self.scene.cubes if cube.location != GRIPPER and cube.name not in self.unavailable
        ]
        self.rng.shuffle(names)
        names.sort(key=lambda name: self._improved(self.scene, name) is None)
        spare: list[str] = []
        for name in names:
            without = self._greedy_moves(self.unavailable.union(spare, [name]))
            if without is not None and without <= moves:
                spare.append(name)
            if len(spare) >= most:
                break
        return spare

    def _shortfall(self, scene: Scene) -> int:
        return sum(goal.report(scene).shortfall for goal in self.goals)

    def _improved(self, scene: Scene, cube: str) -> Scene | None:
        shortfall = self._shortfall(scene)
        for location in scene.locations:
            try:
                moved = scene.move_cube(cube, location)
            except SceneError:
                continue
            if self._shortfall(moved) < shortfall:
                return moved
        return None

    def _greedy_moves(self, without: frozenset[str]) -> int | None:
        scene, moves = self.scene, 0
        while self._shortfall(scene):
            options = (self._improved(scene, cube.name) for cube in scene.cubes if cube.name not in without)
            better = next(filter(None, options), None)
            if better is None:
                return None
            scene, moves = better, moves + 1
        return moves


class BaseError(Specified):
    """A fault. Set `hidden` or `ungraspable` in `activate`, or fail calls in `before_call`."""

    hidden: tuple[str, ...] = ()
    """Cubes that tools cannot see."""
    ungraspable: tuple[str, ...] = ()
    """Cubes that cannot be picked."""

    @property
    def name(self) -> str:
        return type(self).__name__

    def activate(self, context: FaultContext) -> None:
        """Called on a copy of the fault when its stage is entered."""

    def before_call(self, tool_name: str, arguments: Mapping[str, Any], rng: Random) -> str | None:
        """A message, to fail this call before it moves anything. `rng` depends on the seed, stage and call number."""
        return None

    def describe(self) -> str:
        """The fault's effect, for the author."""
        return self.name


class OneShotFailure(BaseError):
    """One call fails before moving.

    probability: The chance for each call, until one has failed.
    """

    def __init__(self, probability: float = 0.2) -> None:
        self.probability = probability
        self.spent = False

    def before_call(self, tool_name: str, arguments: Mapping[str, Any], rng: Random) -> str | None:
        if self.spent or rng.random() >= self.probability:
            return None
        self.spent = True
        return "the controller dropped the command, and nothing moved. Try again."

    def describe(self) -> str:
        if self.spent:
            return "one call has failed"
        return "the next call fails" if self.probability >= 1 else "one call may fail"


class _CubeFault(BaseError):
    def __init__(self, cubes: list[str] | None = None) -> None:
        """cubes: The cubes affected. By default, one or two that the stage can do without."""
        self.cubes = None if cubes is None else list(cubes)

    def _choose(self, context: FaultContext) -> tuple[str, ...]:
        return tuple(context.spare_cubes(context.rng.randint(1, 2)) if self.cubes is None else self.cubes)


class GraspFailure(_CubeFault):
    """Some cubes cannot be taken during the stage."""

    def activate(self, context: FaultContext) -> None:
        self.ungraspable = self._choose(context)

    def describe(self) -> str:
        cubes = ", ".join(self.ungraspable or self.cubes or ())
        return f"{cubes} cannot be grasped" if cubes else "grasp failure, but no cube can be spared"


class Masking(_CubeFault):
    """Some cubes are missing from detection, and unknown to the other tools, during the stage."""

    def activate(self, context: FaultContext) -> None:
        self.hidden = self._choose(context)

    def describe(self) -> str:
        cubes = ", ".join(self.hidden or self.cubes or ())
        return f"{cubes} hidden from detection" if cubes else "masking, but no cube can be spared"
