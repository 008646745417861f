"""Finding the ways to pass one stage: best first by what the goals still lack, and then by the fewest calls."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count

from playground.agents.solver.choices import calls_offered
from playground.agents.solver.keys import scene_key, stage_key
from playground.contract.stages import has_log_verifier
from playground.engine.events import Called
from playground.engine.moves import PASS, Call, Move, Reply
from playground.engine.state import State
from playground.engine.step import allows, step
from playground.engine.verification import explain
from playground.world.ideal import IDEAL


@dataclass
class Effort:
    """How many steps a search may still try. Searches that share one share the bound."""

    steps: int
    exhaustive: bool = True
    """Turns False once anything is left untried. Only while it is True does finding nothing prove anything."""

    def spend(self) -> bool:
        self.steps -= 1
        self.exhaustive &= self.steps >= 0
        return self.steps >= 0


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


def without_work(state: State) -> State:
    return state.but(running=None, held=None, parked=())


def ways_to_pass(
    state: State, effort: Effort, *, most_calls: int | None = None, by_log: bool = False, prefer: Sequence[Call] = ()
) -> Iterator[Way]:
    """Each way to pass the active stage within its limit, the most promising first. `state` must hold no work.

    With `by_log`, ways that differ only in their logs are kept apart even where this stage reads none.
    Among equally good calls, those in `prefer` go first, in that order.
    """
    start = Way((), (), state)
    if state.hidden:
        start = start.then(PASS, step(state, PASS, IDEAL, planning=True).state)
    slot = start.end.slots[state.index]
    if slot.row.kind == "action":
        yield from _search(start, effort, most_calls, by_log or has_log_verifier(slot.stage), prefer)
        return
    effort.exhaustive &= all(tool.is_detection or not allows(slot, name) for name, tool in state.setup.tools.items())
    reply = Reply(text=start.end.expected_answer or "Done.", verdict="pass", reason="The solver reads the answer.")
    yield start.then(reply, step(start.end, reply, IDEAL, planning=True).state)


def _search(
    start: Way, effort: Effort, most_calls: int | None, with_log: bool, prefer: Sequence[Call]
) -> Iterator[Way]:
    index, stage = start.end.index, start.end.slots[start.end.index].stage
    named = {name for goal in explain(stage, start.end.scene) for name in goal.objects}
    rank = {str(call): place for place, call in reversed(list(enumerate(prefer)))}
    shortfalls: dict[Hashable, int] = {}
    fewest = {stage_key(start.end, with_log=with_log): 0}
    order = count()
    frontier = [(0, 0, next(order), start)]

    def promise(call: Call) -> tuple[int, bool]:
        foreign = any(isinstance(value, str) and value not in named for value in call.arguments.values())
        return rank.get(str(call), len(prefer)) if rank else 0, foreign

    while frontier:
        _, made, _, way = heappop(frontier)
        if most_calls is not None and made >= most_calls:
            continue
        calls, complete = calls_offered(way.end)
        effort.exhaustive &= complete
        for call in sorted(calls, key=promise):
            if not effort.spend():
                return
            result = step(way.end, call, IDEAL, planning=True)
            after, called = result.state, result.events[0]
            status = after.slots[index].row.status
            if status == "passed":
                yield way.then(call, after)
            elif status == "active" and isinstance(called, Called) and (called.ok or result.motions):
                key = stage_key(after, with_log=with_log)
                if made + 1 < fewest.get(key, made + 2):
                    fewest[key] = made + 1
                    if (scene := scene_key(after)) not in shortfalls:
                        shortfalls[scene] = sum(goal.shortfall for goal in explain(stage, after.scene))
                    heappush(frontier, (shortfalls[scene], made + 1, next(order), way.then(call, after)))
