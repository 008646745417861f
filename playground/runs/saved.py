"""A run with what it started from, as the store and run files hand it back."""

from dataclasses import dataclass, field

from playground.catalog.source import Source
from playground.engine.run import Node, Run
from playground.world.physics import PHYSICS
from playground.world.primitives import Clip, World


@dataclass(frozen=True, eq=False, kw_only=True)
class Restart(Node):
    """A further root of a run: the start of a replay that differs from the very first step."""

    source: Source


@dataclass(frozen=True)
class SavedRun:
    source: Source
    """What `run.root` started from."""
    run: Run
    head: Node
    name: str
    problem: str | None = None
    """Why some steps are for viewing only, if any are. The head's reason comes first."""
    reasons: dict[int, str] = field(default_factory=dict)
    """That reason for each such step, by its node's id."""
    chosen: Node | None = None
    """A later step on the branch that was being followed, if one is known."""

    @property
    def tip(self) -> Node:
        """The end of the branch in view. The run's outcome is the one here: `head` is only where the viewer stands."""
        return self.run.branch_end(self.head, self.chosen)

    def source_of(self, node: Node) -> Source:
        """What the branch of `node` started from."""
        *_, root = node.ancestry()
        return root.source if isinstance(root, Restart) else self.source


def clips_of(node: Node, world: World = PHYSICS) -> list[Clip]:
    """The step's motions, made again in physics. This needs none of the scenario's code."""
    outcomes = (world.perform(motion.before, motion.primitive) for motion in node.motions)
    return [outcome.clip for outcome in outcomes if outcome.clip]
