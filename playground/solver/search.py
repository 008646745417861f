"""Finding the ways to pass one stage: best first by what the goals still lack, and then by the fewest calls."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count
from math import inf

from playground.contract.stages import has_log_verifier
from playground.engine.authors import AuthorError
from playground.engine.events import Called
from playground.engine.moves import PASS, Call, Reply
from playground.engine.state import State
from playground.engine.step import allows, step
from playground.engine.turn import Step
from playground.solver.choices import Menu
from playground.solver.effort import Effort, Way
from playground.solver.estimates import Estimate, Estimator
from playground.solver.keys import entry_key, stage_key
from playground.solver.lower_bounds import follows_the_rules, guide_to
from playground.solver.novelty import Facts, Novelty
from playground.world.ideal import IDEAL

PATIENCE = 50
"""The states tried with no goal coming any nearer, before a search stops relying on the goals' explanations."""
PLATEAU = 5
"""The states tried since the goals last came nearer, before the greedy order takes turns with the others."""

Visits = dict[Hashable, dict[Hashable, int]]
"""For each kind of entry to a stage, the fewest calls with which each state in it was reached."""


def without_work(state: State) -> State:
    return state.but(running=None, held=None, parked=())


def ways_to_pass(
    state: State,
    effort: Effort,
    *,
    most_calls: int | None = None,
    by_log: bool = False,
    prefer: Sequence[Call] = (),
    visits: Visits | None = None,
) -> Iterator[Way]:
    """Each way to pass the active stage within its limit, the most promising first. `state` must hold no work.

    With `by_log`, ways that differ only in their logs are kept apart even where this stage reads none.
    Among equally good calls, those in `prefer` go first, in that order.
    Searches that share `visits` leave out what an earlier one has covered.
    """
    effort.exhaustive &= follows_the_rules(state.scene)
    start, slot = Way((), (), state), state.slots[state.index]
    if state.hidden:
        with effort.noting(PASS):
            start = start.making(PASS)
        if start.end.hidden:
            return
    if slot.row.kind == "action":
        fewest = {} if visits is None else visits.setdefault(entry_key(start.end, with_log=by_log), {})
        with effort.noting(*start.moves):
            yield from _Search(start, effort, by_log or has_log_verifier(slot.stage), prefer, fewest).ways(most_calls)
        return
    allowed = [tool for name, tool in state.setup.tools.items() if allows(slot, name) and slot.row.limit > 1]
    effort.exhaustive &= all(tool.is_detection and not by_log for tool in allowed)
    reply = Reply(text=start.end.expected_answer or "Done.", verdict="pass", reason="The solver reads the answer.")
    with effort.noting(*start.moves, reply):
        yield start.making(reply)


@dataclass(frozen=True)
class _Node:
    way: Way
    key: Hashable
    made: int
    """The calls made in this stage."""
    cost: int
    """`made`, with a call that moved nothing, such as a look, counted twice: few verifiers want one."""
    foreign: int
    """How many of the calls name something that the stage does not."""
    novelty: int
    facts: Facts


class _Frontier:
    """The states whose calls are still to be tried, in three orders.

    The greedy order leads while the goals come nearer. On a plateau it takes turns with one in which calls made count
    as much as calls to come, and with one that puts first the states in which something is new.
    """

    def __init__(self) -> None:
        self.waiting: dict[int, _Node] = {}
        self._queues: list[list[tuple[int, ...]]] = [[], [], []]
        self._numbers, self._turns = count(), count()
        self._best, self._since_best = inf, 0

    def add(self, node: _Node, estimate: Estimate) -> None:
        number, (motions, obstacles) = next(self._numbers), estimate
        self.waiting[number] = node
        orders = (
            (motions, node.cost + obstacles, obstacles),
            (node.cost + motions + obstacles, motions),
            (node.novelty, motions, node.foreign, node.cost),
        )
        for queue, order in zip(self._queues, orders, strict=True):
            heappush(queue, (*order, number))
        if motions < self._best:
            self._best, self._since_best = motions, 0

    def take(self) -> _Node:
        self._since_best += 1
        queue = self._queues[0 if self._since_best <= PLATEAU else next(self._turns) % len(self._queues)]
        while (number := heappop(queue)[-1]) not in self.waiting:
            pass
        return self.waiting.pop(number)


class _Search:
    """The search of one action stage. A state is queued by its promise, and its calls are tried when it comes up."""

    def __init__(
        self, start: Way, effort: Effort, with_log: bool, prefer: Sequence[Call], fewest: dict[Hashable, int]
    ) -> None:
        self.start, self.effort, self.with_log, self.fewest = start, effort, with_log, fewest
        self.index, self.stage = start.end.index, start.end.slots[start.end.index].stage
        self.estimator, self.novelty = Estimator(self.stage, start.end.scene), Novelty(with_log)
        self.menu, self.frontier = Menu(start.end, self.estimator.named), _Frontier()
        self.rank = {str(call): place - len(prefer) for place, call in reversed(list(enumerate(prefer)))}

    def ways(self, most_calls: int | None) -> Iterator[Way]:
        self._queue(self.start, None, most_calls)
        for turn in count():
            if not self.frontier.waiting or self.effort.steps < 0:
                self.effort.exhaustive &= not self.frontier.waiting
                return
            if turn == PATIENCE:
                self._take_a_guide()
            node = self.frontier.take()
            if node.made > self.fewest[node.key]:
                continue
            for call, after in self._successors(node.way):
                way, row = node.way.then(call, after), after.slots[self.index].row
                if row.status == "active":
                    with self.effort.noting(*way.moves):
                        self._queue(way, node, most_calls)
                    continue
                # Another robot's call in the same move would come before this verdict, and none is tried.
                self.effort.exhaustive &= len(after.scene.robots) == 1 or row.efficiency == "EXCEEDED"
                if row.status == "passed":
                    yield way

    def _queue(self, way: Way, parent: _Node | None, most_calls: int | None) -> None:
        state, made = way.end, parent.made + 1 if parent else 0
        if most_calls is not None and made >= most_calls:
            return
        key = stage_key(state, with_log=self.with_log)
        if made >= self.fewest.get(key, made + 1):
            return
        self.fewest[key] = made
        estimate, facts = self.estimator.of(state.scene), self.novelty.facts_of(state)
        novelty = self.novelty.of(facts, parent.facts if parent else frozenset(), estimate.motions)
        cost = foreign = 0
        if parent:
            cost = parent.cost + (2 if state.scene is parent.way.end.scene else 1)
            foreign = parent.foreign + self.menu.is_foreign(way.calls[-1])
        self.frontier.add(_Node(way, key, made, cost, foreign, novelty, facts), estimate)

    def _successors(self, way: Way) -> Iterator[tuple[Call, State]]:
        """Each call that is not refused before it moves anything, with the state after it."""
        state, effort = way.end, self.effort

        def attempt(call: Call) -> Step | None:
            return step(state, call, IDEAL, planning=True) if effort.spend() else None

        calls, complete = self.menu.calls(state, (effort.sieve, attempt))
        effort.exhaustive &= complete
        for call in sorted(calls, key=self._promise):
            try:
                result = attempt(call)
            except AuthorError as error:
                effort.note((*way.moves, call), error)
                continue
            if result is None:
                return
            called = result.events[0]
            if isinstance(called, Called) and (called.ok or result.motions):
                effort.motions[call.name].add(len(result.motions))
                yield call, result.state

    def _take_a_guide(self) -> None:
        """A goal that only verifies shows no progress. The nearest scene that meets it can lead the way instead."""
        scene = self.start.end.scene
        if self.estimator.saw_progress():
            return
        if (key := (self.index, *scene.objects)) not in self.effort.guides:
            self.effort.guides[key] = guide_to(self.stage.goals, scene)
        if guide := self.effort.guides[key]:
            self.estimator.follow(guide)
            waiting, self.frontier = self.frontier.waiting.values(), _Frontier()
            for node in waiting:
                self.frontier.add(node, self.estimator.of(node.way.end.scene))

    def _promise(self, call: Call) -> tuple[int, bool]:
        return self.rank.get(str(call), 0) if self.rank else 0, self.menu.is_foreign(call)
