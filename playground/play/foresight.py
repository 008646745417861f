"""How far the session looks ahead while a user waits for its answer.

In our own scenes that is to the end of the run. A scenario with its own simulator has slow steps and often dozens of
stages, so there it is to the end of the work in hand, and for a few seconds.
"""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from functools import reduce
from time import monotonic
from weakref import WeakKeyDictionary

from playground.contract.stages import BaseTaskStage
from playground.engine.authors import captured_prints, limiting_time
from playground.engine.moves import Call, Move
from playground.engine.state import State
from playground.engine.turn import RefusedError
from playground.solver import Effort, Solution, Way, solve, ways_to_pass, without_work
from playground.solver.lookahead import PATIENT_BOUND
from playground.solver.lower_bounds import follows_the_rules

PATIENCE = 5.0
PATIENCE_FOR_A_REQUEST = 20.0
"""Seconds for the search of one stage where steps are slow: one of the scenario's, and one that the user asked for."""

_FOUND: WeakKeyDictionary[BaseTaskStage, dict[Hashable, tuple[Move, ...] | None]] = WeakKeyDictionary()
"""How each slow search ended. Weighing one typed line goes through the same stages several times."""


def in_view(state: State) -> State:
    """`state`, without the stages that are too far off to try."""
    if follows_the_rules(state.scene):
        return state
    rows = [slot.row for slot in state.slots]
    last = max([state.index, *(n for n, row in enumerate(rows) if row.unfinished and row.request is not None)])
    end = next((n for n, row in enumerate(rows) if n > last and row.unfinished and row.instruction), len(rows))
    return state.but(slots=state.slots[:end])


def foresee(state: State, prefer: Sequence[Call] = (), *, hasty: bool = False) -> Solution:
    """The solver's way through the stages of `state`. With slow steps it never goes back on a stage that it passed.

    With `hasty`, a request's stage gets no more time than any other.
    """
    if follows_the_rules(state.scene):
        return solve(state, prefer=prefer)
    state, ways = without_work(state), []
    with captured_prints():
        while state.active and (way := _way_through(state, prefer, hasty)):
            ways.append(way)
            state = way.end
    return Solution("undecided" if state.active or state.outcome == "failed" else "solved", tuple(ways), state)


@limiting_time
def _way_through(state: State, prefer: Sequence[Call], hasty: bool) -> Way | None:
    slot = state.slots[state.index]
    found, key = _FOUND.setdefault(slot.stage, {}), (state.scene.key, len(state.full_log), slot.row.calls, state.hidden)
    if key in found:
        if (moves := found[key]) is None:
            return None
        with suppress(RefusedError):  # The stage's limit may be another by now.
            again = reduce(Way.making, moves, Way((), (), state))
            if again.end.slots[state.index].row.status == "passed":
                return again
    patience = PATIENCE if hasty or slot.row.request is None else PATIENCE_FOR_A_REQUEST
    effort = Effort(PATIENT_BOUND, mishaps=[], deadline=monotonic() + patience)
    way = next(ways_to_pass(state, effort, prefer=prefer), None)
    found[key] = way.moves if way else None
    return way
