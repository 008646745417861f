"""Solving a run stage after stage, going back where one way of passing a stage dooms a later one."""

from collections.abc import Container, Hashable, Iterator, Sequence
from dataclasses import dataclass
from time import monotonic
from typing import Literal

from playground.engine.authors import captured_prints, limiting_time
from playground.engine.moves import Call, Move
from playground.engine.state import State
from playground.solver.effort import Effort, Mishap, Way
from playground.solver.keys import reads_history, run_key
from playground.solver.lower_bounds import follows_the_rules
from playground.solver.search import Visits, ways_to_pass, without_work
from playground.world.scene import Scene

BOUND = 4000
"""The steps that a search tries before it says "undecided", beyond its allowance for the size of the job."""
BOUND_A_STAGE = 200
BOUND_AN_ITEM = 100
"""For each robot."""
NO_LIMIT = 10**6
PATIENT_BOUND = 40_000
PATIENCE = 45.0
"""The steps and the seconds that `solve_next` spends on the active stage, where `solve` is too slow to use."""
LOOKAHEAD = 2500
STAGES_AHEAD = 2
"""The steps that it then spends on the action stages after it, and how many of them it looks at."""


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


def solve_next(state: State) -> Solution:
    """Moves through the active stage, and as far past it as a player can wait for.

    A scenario with its own simulator has slow steps and often dozens of stages, so it is solved a few at a time.
    """
    if follows_the_rules(state.scene):
        return solve(state)
    mishaps: list[Mishap] = []
    solution = look_ahead(state, PATIENT_BOUND, mishaps)
    if mishaps and not solution.ways:
        raise mishaps[0].error
    return solution


def look_ahead(state: State, steps: int, mishaps: list[Mishap]) -> Solution:
    """A way through the active stage that leaves the next few open, if any does. `mishaps` gets those of that stage."""
    state = without_work(state)
    if state.active is None:
        return solve(state)
    with captured_prints():
        effort = Effort(steps, mishaps=mishaps, deadline=monotonic() + PATIENCE)
        solution = _depth_first(state, effort, False, (), (), horizon=_horizon(state))
    mishaps[:] = [each for each in mishaps if not (each.moves and effort.is_refusal(each.moves[-1], each.error))]
    return solution


def _horizon(state: State) -> int:
    """The index of the last stage worth looking ahead to: none past a reset, and only a few that need calls."""
    actions = 0
    for index, slot in enumerate(state.slots[state.index :], state.index):
        actions += slot.row.kind == "action" and slot.row.status != "skipped"
        if actions > STAGES_AHEAD or (actions and slot.row.resets):
            return index
    return len(state.slots)


def bound_for(state: State) -> int:
    return BOUND + BOUND_A_STAGE * (len(state.slots) - state.index) + allowance_for(state.scene)


def allowance_for(scene: Scene) -> int:
    return BOUND_AN_ITEM * len(scene.items) * len(scene.robots)


@limiting_time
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
    state: State,
    effort: Effort,
    by_log: bool,
    prefer: Sequence[Call],
    safe: Container[Hashable],
    horizon: int | None = None,
) -> Solution:
    """With a `horizon`, it stops past that stage, and soon after it has passed the first."""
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
        elif horizon is not None and way.end.index > horizon:
            return Solution("undecided", (*path, way), way.end)
        elif key not in entered:
            entered.add(key)
            path.append(way)
            if horizon is not None:
                effort.steps, effort.looking_ahead, effort.mishaps = min(effort.steps, LOOKAHEAD), True, []
            options.append(ways_from(way.end))
            if not furthest or way.end.index > furthest[-1].end.index:
                furthest = tuple(path)
    return Solution(
        "unsolvable" if effort.exhaustive else "undecided", furthest, furthest[-1].end if furthest else state
    )
