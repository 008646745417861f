"""Finding the ways to pass one stage: best first by what the goals still lack, and then by the fewest calls."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count, pairwise

from playground.contract.stages import has_log_verifier
from playground.engine.authors import AuthorError
from playground.engine.events import Called
from playground.engine.moves import PASS, Call, Move, Reply
from playground.engine.state import State
from playground.engine.step import allows, step
from playground.engine.verification import explain
from playground.solver.choices import calls_offered
from playground.solver.keys import entry_key, scene_key, stage_key
from playground.solver.lower_bounds import Guide, guide_to
from playground.world.ideal import IDEAL

CALLS_A_SHORTFALL = 2
"""A guess that only orders the search: a take and a put."""
PATIENCE = 50
"""The states tried with no goal coming any nearer, before a search stops relying on the goals' explanations."""

Visits = dict[Hashable, dict[Hashable, int]]
"""For each kind of entry to a stage, the fewest calls with which each state in it was reached."""


@dataclass(frozen=True)
class Mishap:
    """An author's code raised at the last of these moves, which begin where the stage's search began."""

    moves: tuple[Move, ...]
    error: AuthorError


@dataclass
class Effort:
    """How many steps a search may still try. Searches that share one share the bound."""

    steps: int
    exhaustive: bool = True
    """Turns False once anything is left untried. Only while it is True does finding nothing prove anything."""
    mishaps: list[Mishap] | None = None
    """Given a list, a search notes there where an author's code raises, and goes on."""
    motions: defaultdict[str, set[int]] = field(default_factory=lambda: defaultdict(set))
    """How many motions each tool was seen to make in one call."""
    guides: dict[Hashable, Guide | None] = field(default_factory=dict)
    """Each stage's, worked out at most once."""

    def spend(self) -> bool:
        self.steps -= 1
        self.exhaustive &= self.steps >= 0
        return self.steps >= 0

    def note(self, moves: tuple[Move, ...], error: AuthorError) -> None:
        if self.mishaps is None:
            raise error
        self.exhaustive = False
        if all(str(known.error) != str(error) for known in self.mishaps[:10]):
            self.mishaps.append(Mishap(moves, error))

    @contextmanager
    def noting(self, *moves: Move) -> Iterator[None]:
        try:
            yield
        except AuthorError as error:
            self.note(moves, error)


@dataclass(frozen=True)
class Way:
    """Moves that pass a stage. `states` holds the state before each, and `end` the one after the last."""

    moves: tuple[Move, ...]
    states: tuple[State, ...]
    end: State

    @property
    def calls(self) -> list[Call]:
        return [move for move in self.moves if isinstance(move, Call)]

    def then(self, move: Move, after: State) -> "Way":
        return Way((*self.moves, move), (*self.states, self.end), after)

    def making(self, move: Move) -> "Way":
        return self.then(move, step(self.end, move, IDEAL, planning=True).state)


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


def _idle_moves(way: Way) -> int:
    """Those that moved nothing, such as looks. They count twice in the order of a search, as few verifiers want one."""
    return sum(before.scene is after.scene for before, after in pairwise((*way.states, way.end)))


class _Search:
    """The search of one action stage. A state is queued by its promise, and its calls are tried when it comes up."""

    def __init__(
        self, start: Way, effort: Effort, with_log: bool, prefer: Sequence[Call], fewest: dict[Hashable, int]
    ) -> None:
        self.start, self.effort, self.with_log, self.fewest = start, effort, with_log, fewest
        self.index, self.stage = start.end.index, start.end.slots[start.end.index].stage
        self.named = {name for goal in explain(self.stage, start.end.scene) for name in goal.objects}
        self.rank = {str(call): place - len(prefer) for place, call in reversed(list(enumerate(prefer)))}
        self.shortfalls: dict[Hashable, int] = {}
        self.guide: Guide | None = None

    def ways(self, most_calls: int | None) -> Iterator[Way]:
        # Where only the log is still wanting, the greedy order would try every detour from a finished scene.
        # So a second order takes turns with it, in which calls made count as much as calls to come.
        queues: list[list[tuple[int, int, int]]] = [[] for _ in range(1 + self.with_log)]
        waiting: dict[int, tuple[Way, int, Hashable]] = {}
        numbers = count()

        def rank(way: Way, made: int, key: Hashable) -> None:
            lacking, number = self._shortfall(way.end) if made else 0, next(numbers)
            waiting[number] = (way, made, key)
            cost = made + _idle_moves(way)
            orders = ((lacking, cost), (cost + CALLS_A_SHORTFALL * lacking, lacking))
            for each, order in zip(queues, orders, strict=False):
                heappush(each, (*order, number))

        def queue(way: Way, made: int) -> None:
            key = stage_key(way.end, with_log=self.with_log)
            if made < self.fewest.get(key, made + 1) and (most_calls is None or made < most_calls):
                self.fewest[key] = made
                rank(way, made, key)

        queue(self.start, 0)
        for turn in count():
            if not waiting:
                return
            if turn == PATIENCE and self._takes_a_guide():
                again = list(waiting.values())
                waiting.clear()
                self.shortfalls.clear()
                for way, made, key in again:
                    rank(way, made, key)
            while (number := heappop(queues[turn % len(queues)])[-1]) not in waiting:
                pass
            way, made, key = waiting.pop(number)
            if made > self.fewest[key]:
                continue
            calls, complete = calls_offered(way.end)
            self.effort.exhaustive &= complete
            for call in sorted(calls, key=self._promise):
                if not self.effort.spend():
                    return
                try:
                    after = self._after(way.end, call)
                    status = after and after.slots[self.index].row.status
                    if after and status == "active":
                        queue(way.then(call, after), made + 1)
                except AuthorError as error:
                    self.effort.note((*way.moves, call), error)
                    continue
                if after and status == "passed":
                    yield way.then(call, after)

    def _takes_a_guide(self) -> bool:
        """A goal that only verifies shows no progress. The nearest scene that meets it can lead the way instead."""
        scene = self.start.end.scene
        if min(self.shortfalls.values(), default=0) < max(1, self._shortfall(self.start.end)):
            return False
        if (key := (self.index, *scene.objects)) not in self.effort.guides:
            self.effort.guides[key] = guide_to(self.stage.goals, scene)
        self.guide = self.effort.guides[key]
        return self.guide is not None

    def _after(self, state: State, call: Call) -> State | None:
        """None if the call is refused before it moves anything."""
        result = step(state, call, IDEAL, planning=True)
        called = result.events[0]
        if not (isinstance(called, Called) and (called.ok or result.motions)):
            return None
        self.effort.motions[call.name].add(len(result.motions))
        return result.state

    def _promise(self, call: Call) -> tuple[int, bool]:
        foreign = any(isinstance(value, str) and value not in self.named for value in call.arguments.values())
        return self.rank.get(str(call), 0) if self.rank else 0, foreign

    def _shortfall(self, state: State) -> int:
        if (scene := scene_key(state)) not in self.shortfalls:
            lacking = sum(goal.shortfall for goal in explain(self.stage, state.scene))
            self.shortfalls[scene] = max(1, self.guide(state.scene)) if self.guide and lacking else lacking
        return self.shortfalls[scene]
