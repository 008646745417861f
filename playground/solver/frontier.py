"""The states that a search has reached and has yet to go on from, and the order in which it takes them."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count, cycle
from math import inf

from playground.engine.state import Frozen, State
from playground.solver.effort import Way
from playground.solver.estimates import Estimate
from playground.solver.focus import Focus
from playground.solver.novelty import Facts

PLATEAU = 5
"""The states tried since the goals last came nearer, before the greedy order takes turns with the others."""
A_DETOUR = 1.5
"""In steps of novelty."""


@dataclass(frozen=True)
class SearchNode(Frozen):
    way: Way
    key: Hashable
    estimate: Estimate
    facts: Facts
    novelty: int = 1
    made: int = 0
    """The calls made in this stage."""
    cost: int = 0
    """`made`, with a call that moved nothing, such as a look, counted twice: few verifiers want one."""
    focus: Focus | None = None
    detours: int = 0
    """How many of its calls a focused search put off as less likely."""
    put_off: bool = False
    """Whether only such calls are left to try."""

    def cost_after(self, state: State) -> int:
        return self.cost + (2 if state.scene is self.way.end.scene else 1)


class Frontier:
    """The greedy order leads while the goals come nearer.

    On a plateau it takes turns with one in which calls made count as much as calls to come, and with one that puts
    first the states in which something is new. A focused search goes by that last order alone.
    """

    def __init__(self, *, focused: bool = False) -> None:
        self._waiting: dict[int, SearchNode] = {}
        self._queues: list[list[tuple[float, ...]]] = [[] for _ in range(1 if focused else 3)]
        self._numbers, self._turns = count(), cycle(self._queues)
        self._best, self.since_best = inf, 0

    def __len__(self) -> int:
        return len(self._waiting)

    def __iter__(self) -> Iterator[SearchNode]:
        return iter(self._waiting.values())

    def add(self, node: SearchNode) -> None:
        number, (motions, obstacles) = next(self._numbers), node.estimate
        self._waiting[number] = node
        orders = (
            (node.novelty + A_DETOUR * node.detours, motions, obstacles, node.cost),
            (node.cost + motions + obstacles, motions),
            (motions, node.cost + obstacles, obstacles),
        )
        for queue, order in zip(self._queues, orders, strict=False):
            heappush(queue, (*order, number))
        if motions < self._best:
            self._best, self.since_best = motions, 0

    def take(self) -> SearchNode:
        self.since_best += 1
        queue = self._queues[-1] if self.since_best <= PLATEAU else next(self._turns)
        while (number := int(heappop(queue)[-1])) not in self._waiting:
            pass
        return self._waiting.pop(number)
