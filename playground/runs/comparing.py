"""Two branches of a run, step by step from where they part. It reads records only, so it needs no scenario's code."""

from dataclasses import dataclass
from itertools import zip_longest
from math import dist

from playground.engine.run import Node
from playground.runs.differences import Difference, first_difference
from playground.world.scene import Scene

VISIBLE_SHIFT = 0.02
"""In metres. An item that is further than this from its twin is elsewhere, even on the same table."""


@dataclass(frozen=True)
class Edit:
    """A branch as it was recorded, and what its moves give on today's code."""

    before: Node
    after: Node
    depth: int
    """The step that was in view."""
    difference: Difference
    """The first, which may be that a move can no longer be made."""

    @property
    def cut_short(self) -> bool:
        return self.after.depth < self.before.depth


@dataclass(frozen=True)
class StepPair:
    """The steps with one number. A side is None where its branch has ended."""

    depth: int
    left: Node | None
    right: Node | None

    @property
    def shared(self) -> bool:
        return self.left is self.right

    @property
    def difference(self) -> Difference | None:
        """Between what one move gave on the two sides: `recorded` is the left. None if the moves are not the same."""
        left, right = self.left, self.right
        return first_difference(left, right) if left and right and left.move == right.move else None


def paired_steps(left: Node, right: Node) -> list[StepPair]:
    """From the last step that the branches share, if there is one, to the end of the longer."""
    pairs = [StepPair(depth, *nodes) for depth, nodes in enumerate(zip_longest(left.path(), right.path()))]
    return pairs[max(0, sum(pair.shared for pair in pairs) - 1) :]


def unlike_objects(one: Scene, other: Scene) -> list[str]:
    """The names of the items, places and buttons that only one scene has, or that are elsewhere or in another state."""
    left, right = _standing(one), _standing(other)
    spots = {item.name: item.position for item in other.items}
    shifted = {
        item.name for item in one.items if dist(item.position, spots.get(item.name, item.position)) > VISIBLE_SHIFT
    }
    return [name for name in left | right if left.get(name) != right.get(name) or name in shifted]


def _standing(scene: Scene) -> dict[str, object]:
    return {thing.name: thing.key for things in (scene.items, scene.places, scene.buttons) for thing in things}
