"""Finding the ways to pass one stage."""

from collections.abc import Hashable, Iterator, Sequence

from playground.contract.stages import has_log_verifier
from playground.engine.moves import PASS, Call, Reply
from playground.engine.state import State
from playground.engine.step import allows
from playground.solver.best_first import BestFirst
from playground.solver.effort import Effort, Way
from playground.solver.focused import FocusedSearch
from playground.solver.keys import entry_key
from playground.solver.lower_bounds import follows_the_rules

STEPS_AHEAD = 1000
"""The most that a slow search spends on a stage that it only looks ahead to."""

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
        with_log, key = by_log or has_log_verifier(slot.stage), entry_key(start.end, with_log=by_log)
        for kind, reserve in _searches(state, effort):
            fewest = {} if visits is None else visits.setdefault((key, kind.__name__), {})
            with effort.noting(*start.moves):
                search = kind(start, effort, fewest, with_log=with_log, prefer=prefer, most_calls=most_calls)
                yield from search.ways(reserve)
        return
    allowed = [tool for name, tool in state.setup.tools.items() if allows(slot, name) and slot.row.limit > 1]
    effort.exhaustive &= all(tool.is_detection and not by_log for tool in allowed)
    reply = Reply(text=start.end.expected_answer or "Done.", verdict="pass", reason="The solver reads the answer.")
    with effort.noting(*start.moves, reply):
        yield start.making(reply)


def _searches(state: State, effort: Effort) -> Iterator[tuple[type[BestFirst], int]]:
    """Those to make in turn, each with the steps that it must leave."""
    if follows_the_rules(state.scene):
        yield BestFirst, 0
    elif effort.looking_ahead:
        yield from [(FocusedSearch, max(0, effort.steps - STEPS_AHEAD))] if effort.steps > 0 else []
    else:
        yield FocusedSearch, effort.steps // 4
        yield from [(BestFirst, 0)] if effort.steps > 0 else []
