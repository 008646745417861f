"""Solving a run stage after stage, going back where one way of passing a stage dooms a later one."""

from collections.abc import Container, Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from playground.engine.authors import captured_prints
from playground.engine.moves import Call, Move
from playground.engine.state import State
from playground.solver.keys import reads_history, run_key
from playground.solver.search import Effort, Visits, Way, ways_to_pass, without_work

BOUND = 4000
"""The steps that a search tries before it says "undecided", beyond its allowance for the size of the job."""
BOUND_A_STAGE = 200
BOUND_A_CUBE = 100
NO_LIMIT = 10**6


@dataclass(frozen=True)
class Solution:
    status: Literal["solved", "unsolvable", "undecided"]
    ways: tuple[Way, ...]
    """One for each stage that needs a move. Unless solved, the furthest that the search got."""
    end: State
    """Unless solved, its active stage is the one that was not passed."""

    @property
    def moves(self) -> list[Move]:
        return [move for way in self.ways for move in way.moves]

    @property
    def calls(self) -> list[Call]:
        return [call for way in self.ways for call in way.calls]

    @property
    def reach(self) -> float:
        """How far it gets, to compare two solutions of one list of stages."""
        return float("inf") if self.status == "solved" else self.end.index


def solve(state: State, *, bound: int | None = None, prefer: Sequence[Call] = ()) -> Solution:
    """Moves that finish the run from `state`. Held, parked and running work is left out of account."""
    return solve_within(state, Effort(bound_for(state) if bound is None else bound), prefer=prefer)


def bound_for(state: State) -> int:
    return BOUND + BOUND_A_STAGE * (len(state.slots) - state.index) + BOUND_A_CUBE * len(state.scene.cubes)


def solve_within(
    state: State, effort: Effort, *, prefer: Sequence[Call] = (), safe: Container[Hashable] = ()
) -> Solution:
    """As `solve`. It stops early, as solved, on entering a state whose `run_key` is known to be `safe`."""
    state = without_work(state)
    if state.active is None:
        return Solution("unsolvable" if state.outcome == "failed" else "solved", (), state)
    with captured_prints():
        if not reads_history(state):
            return _depth_first(state, effort, False, prefer, safe)
        # A later verifier may care how an earlier stage was passed, and not only what it left on the table.
        # That makes far more states differ, so half of the effort goes to a first try that leaves it out.
        kept, exhaustive = effort.steps // 2 if reads_history(state, skip=1) else 0, effort.exhaustive
        effort.steps -= kept
        first = _depth_first(state, effort, False, prefer, safe)
        effort.steps += kept
        if first.status == "solved" or not kept or (first.status == "unsolvable" and not first.ways):
            return first
        effort.exhaustive = exhaustive
        second = _depth_first(state, effort, True, prefer, safe)
        return second if second.reach >= first.reach else Solution(second.status, first.ways, first.end)


def unlimited(state: State) -> State:
    """`state` with no limit on the stages that are still to be passed."""
    unfinished = ("waiting", "active")
    slots = (slot.with_row(limit=NO_LIMIT) if slot.row.status in unfinished else slot for slot in state.slots)
    return state.but(slots=tuple(slots))


def _depth_first(
    state: State, effort: Effort, by_log: bool, prefer: Sequence[Call], safe: Container[Hashable]
) -> Solution:
    visits: Visits = {}

    def ways_from(entry: State) -> Iterator[Way]:
        return ways_to_pass(entry, effort, by_log=by_log and reads_history(entry), prefer=prefer, visits=visits)

    options = [ways_from(state)]
    path: list[Way] = []
    furthest: tuple[Way, ...] = ()
    entered: set[Hashable] = set()
    while options:
        way = next(options[-1], None)
        if way is None:
            options.pop()
            del path[-1:]
        elif way.end.outcome != "running" or (key := run_key(way.end)) in safe:
            return Solution("solved", (*path, way), way.end)
        elif key not in entered:
            entered.add(key)
            path.append(way)
            options.append(ways_from(way.end))
            if not furthest or way.end.index > furthest[-1].end.index:
                furthest = tuple(path)
    return Solution(
        "unsolvable" if effort.exhaustive else "undecided", furthest, furthest[-1].end if furthest else state
    )
