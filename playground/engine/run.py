"""A run: a tree of immutable steps. Rewinding is picking an earlier node, and a branch is a second child."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from playground.engine.board import Board, board_of
from playground.engine.events import Event, SceneChanged, Verified
from playground.engine.moves import Move
from playground.engine.state import State
from playground.engine.step import step
from playground.engine.turn import Motion, RefusedError, Step
from playground.world.primitives import World
from playground.world.record import Record
from playground.world.scene import Scene


class Remark(Record):
    """A line of conversation that the stage rules never see, such as the answer to a passing question."""

    speaker: str
    text: str


class Note(Record):
    """Where a move came from. `step` never reads it."""

    by: str = "person"
    """`person`, `autopilot`, or an agent's name."""
    remarks: tuple[Remark, ...] = ()
    """What was said just before the move."""
    agent: dict[str, Any] | None = None
    """An agent's memory and its exchange with its server, as JSON data."""
    memo: dict[str, Any] | None = None
    """What the session has to remember of the user's words from here on, as JSON data."""


@dataclass(frozen=True, eq=False)
class Node:
    """One step. The root has no move."""

    id: int
    parent: "Node | None" = field(repr=False)
    move: Move | None
    events: tuple[Event, ...]
    motions: tuple[Motion, ...]
    """Without their clips, which can be made again."""
    scene: Scene
    board: Board
    state: State | None = field(repr=False)
    """None if the step could not be played again on today's code. It can then only be viewed."""
    note: Note = field(default_factory=Note)
    depth: int = 0
    """The step's number on its branch."""
    verified: tuple[Scene, ...] = field(default=(), repr=False)
    """The scene that each `Verified` event speaks of. Like `state`, it is not stored."""

    @property
    def moved(self) -> Scene:
        """The scene as the robots left it, before any reset or world event of this step."""
        steps = [event for event in self.events if isinstance(event, Verified | SceneChanged)]
        if self.verified and isinstance(steps[0], Verified):
            return self.verified[0]
        if not any(isinstance(event, SceneChanged) for event in steps):
            return self.scene
        return self.motions[-1].outcome.scene if self.motions else (self.parent or self).scene

    @property
    def live_state(self) -> State:
        """The state, for playing on. Raises RefusedError if there is none."""
        if self.state is None:
            raise RefusedError("This step is for viewing only: the scenario's code is missing, or no longer agrees.")
        return self.state

    def ancestry(self) -> Iterator["Node"]:
        """This node, then its parent, and so on up to the root."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    def recent(self, most: int) -> list["Node"]:
        """The last steps up to this one, oldest first. Panels draw no more, so long runs stay quick."""
        return list(islice(self.ancestry(), max(0, most)))[::-1]

    def back_at(self, depth: int) -> "Node":
        """The step with that number on the way to this one, or the nearest that there is."""
        return next(node for node in self.ancestry() if node.depth <= max(0, depth))

    def path(self) -> list["Node"]:
        """From the root to this node."""
        return list(self.ancestry())[::-1]


def node_of(result: Step, node_id: int, parent: Node | None, move: Move | None, note: Note) -> Node:
    motions = tuple(motion.without_clip() for motion in result.motions)
    state, depth = result.state, parent.depth + 1 if parent else 0
    board = board_of(state, motions[-1].outcome.scene if motions else None)
    return Node(node_id, parent, move, result.events, motions, state.scene, board, state, note, depth, result.verified)


class Run:
    """Nodes are only ever added. A node's id is its place in `nodes`."""

    def __init__(self, root: Node) -> None:
        self.nodes = [root]
        self._children: dict[int, list[Node]] = {}

    @classmethod
    def starting_with(cls, first: Step) -> "Run":
        return cls(node_of(first, 0, None, None, Note()))

    @property
    def root(self) -> Node:
        return self.nodes[0]

    def children(self, node: Node) -> list[Node]:
        """Oldest first."""
        return self._children.get(node.id, [])

    def leaves(self) -> list[Node]:
        """The end of each branch, oldest first."""
        return [node for node in self.nodes if node.id not in self._children]

    def newest_leaf(self, node: Node) -> Node:
        """The end of the branch that was last begun at or below `node`. One that can be played on comes first."""
        while children := self.children(node):
            node = ([child for child in children if child.state] or children)[-1]
        return node

    def branch_end(self, node: Node, chosen: Node | None) -> Node:
        """The end of the branch through `chosen`, if `node` is on the way there, and else `newest_leaf(node)`."""
        return self.newest_leaf(chosen if chosen and chosen.back_at(node.depth) is node else node)

    def add(self, node: Node) -> Node:
        """A node without a parent is a further root, such as the start of a replay on other code."""
        assert node.id == len(self.nodes)
        self.nodes.append(node)
        if node.parent:
            self._children.setdefault(node.parent.id, []).append(node)
        return node

    def grow(self, parent: Node, move: Move, world: World, note: Note | None = None) -> tuple[Node, Step]:
        """Make `move` at `parent`. A move that was made there before leads to the same node, and makes no branch."""
        note, result = note or Note(), step(parent.live_state, move, world)
        for child in self.children(parent):
            same = (child.move, child.note.agent, child.events) == (move, note.agent, result.events)
            if child.state and same and note.remarks in ((), child.note.remarks) and note.memo == child.note.memo:
                return child, result
        return self.add(node_of(result, len(self.nodes), parent, move, note)), result
