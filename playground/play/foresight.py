"""How far the session looks ahead while a user waits for its answer.

In our own scenes that is to the end of the run. A scenario with its own simulator has slow steps and often dozens of
stages, so there it is to the end of the work in hand, and for a few seconds.
"""

from collections.abc import Sequence
from time import monotonic

from playground.engine.moves import Call
from playground.engine.state import State
from playground.solver import Effort, Solution, solve
from playground.solver.lookahead import PATIENT_BOUND, solve_within
from playground.solver.lower_bounds import follows_the_rules

PATIENCE = 6.0
"""Seconds for one search in a scenario with its own simulator."""


def in_view(state: State) -> State:
    """`state`, without the stages that are too far off to try."""
    if follows_the_rules(state.scene):
        return state
    rows = [slot.row for slot in state.slots]
    last = max([state.index, *(n for n, row in enumerate(rows) if row.unfinished and row.request is not None)])
    end = next((n for n, row in enumerate(rows) if n > last and row.unfinished and row.instruction), len(rows))
    return state.but(slots=state.slots[:end])


def foresee(state: State, prefer: Sequence[Call] = ()) -> Solution:
    """The solver's way through the stages of `state`."""
    if follows_the_rules(state.scene):
        return solve(state, prefer=prefer)
    return solve_within(state, Effort(PATIENT_BOUND, mishaps=[], deadline=monotonic() + PATIENCE), prefer=prefer)
