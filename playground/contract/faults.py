"""Faults: things that go wrong on purpose during a stage. MAGMA calls them errors."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any

from playground.contract.arguments import ItemName
from playground.contract.goals import BaseGoal
from playground.contract.spares import HillClimb
from playground.contract.specs import Specified
from playground.world.scene import Scene


@dataclass(frozen=True)
class FaultContext:
    """What a fault may look at when its stage is entered."""

    scene: Scene
    goals: list[BaseGoal]
    rng: Random
    """Depends only on the seed and the stage."""
    unavailable: frozenset[str] = frozenset()
    """Items that the stage's other faults already rule out."""
    attributes: Mapping[str, Any] = field(default_factory=dict)

    def spare_items(self, most: int) -> list[str]:
        """Up to `most` items without which the goals can be met in as few moves. Useful ones are tried first."""
        scene, climb = self.scene, HillClimb(self.goals)
        moves = climb.moves(scene, self.unavailable)
        if moves is None:
            return []
        free = [item for item in scene.items if item.location not in scene.grippers and not scene.item_on(item.name)]
        names = [item.name for item in free if item.name not in self.unavailable]
        self.rng.shuffle(names)
        names.sort(key=lambda name: climb.improved(scene, name) is None)
        spare: list[str] = []
        for name in names:
            without = climb.moves(scene, self.unavailable.union(spare, [name]))
            if without is not None and without <= moves:
                spare.append(name)
            if len(spare) >= most:
                break
        return spare

    spare_cubes = spare_items


class BaseError(Specified):
    """A fault. Set `hidden` or `ungraspable` in `activate`, or fail calls in `before_call`."""

    hidden: tuple[str, ...] = ()
    """Items that tools cannot see."""
    ungraspable: tuple[str, ...] = ()
    """Items that cannot be picked."""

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


class _ItemFault(BaseError):
    def __init__(self, cubes: list[str] | None = None, items: list[ItemName] | None = None) -> None:
        """items: The items affected. By default, one or two that the stage can do without.

        cubes: The sorting table's name for `items`.
        """
        self.cubes = None if cubes is None else list(cubes)
        self.items = None if items is None else list(items)
        self.noun = "cube"

    @property
    def named(self) -> tuple[str, ...]:
        return (*(self.cubes or ()), *(self.items or ()))

    def _choose(self, context: FaultContext) -> tuple[str, ...]:
        self.noun = context.scene.noun
        by_default = self.cubes is None and self.items is None
        return tuple(context.spare_items(context.rng.randint(1, 2))) if by_default else self.named

    def _to_spec_arguments(self) -> dict[str, Any]:
        arguments = super()._to_spec_arguments()
        return {name: value for name, value in arguments.items() if name != "items" or value is not None}


class GraspFailure(_ItemFault):
    """Some items cannot be taken during the stage."""

    def activate(self, context: FaultContext) -> None:
        self.ungraspable = self._choose(context)

    def describe(self) -> str:
        names = ", ".join(self.ungraspable or self.named)
        return f"{names} cannot be grasped" if names else f"grasp failure, but no {self.noun} can be spared"


class Masking(_ItemFault):
    """Some items are missing from detection, and unknown to the other tools, during the stage."""

    def activate(self, context: FaultContext) -> None:
        """What rests on a hidden item is hidden with it."""
        hidden = list(self._choose(context))
        for name in hidden:
            if (above := context.scene.item_on(name)) and above.name not in hidden:
                hidden.append(above.name)
        self.hidden = tuple(hidden)

    def describe(self) -> str:
        names = ", ".join(self.hidden or self.named)
        return f"{names} hidden from detection" if names else f"masking, but no {self.noun} can be spared"
