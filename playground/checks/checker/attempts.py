"""Trying one stage from one state: its shortest solution, or the proof that there is none."""

from dataclasses import dataclass
from functools import cached_property

from playground.checks.checker.route import cut_after
from playground.engine.state import State
from playground.solver import Effort, Way, ways_to_pass
from playground.solver.effort import Mishap
from playground.solver.lookahead import allowance_for
from playground.solver.lower_bounds import LowerBound, cannot_finish, lower_bound, tools_only_move
from playground.solver.placements import QUICK_PLACEMENTS

QUICK = 1500
"""The steps of a first try, beyond an allowance for each item, and of a search for a shorter solution."""
PATIENT = 6000
"""The steps spent on a solution above the limit."""
THOROUGH = 30_000
"""The steps spent before saying "undecided"."""


@dataclass(frozen=True)
class Attempt:
    way: Way | None
    proven: bool
    """That no way is shorter, or that there is none."""


def with_limit(state: State, index: int, limit: int) -> State:
    return state.with_slot(index, state.slots[index].with_row(limit=limit))


class StageSearch:
    """The searches of one stage from one entry. They share what they learn of the tools and the goals."""

    def __init__(self, entry: State) -> None:
        self.entry, self.slot = entry, entry.slots[entry.index]
        self.mishaps: list[Mishap] = []
        self._effort = Effort(0, mishaps=self.mishaps)
        self._quick = QUICK + allowance_for(entry.scene)

    @cached_property
    def bound(self) -> LowerBound:
        if self._quick_bound.exact:
            return self._quick_bound
        return lower_bound(self.slot.stage, self.entry.scene, with_states=tools_only_move(self.entry))

    @cached_property
    def _quick_bound(self) -> LowerBound:
        with_states = tools_only_move(self.entry)
        return lower_bound(self.slot.stage, self.entry.scene, with_states=with_states, most=QUICK_PLACEMENTS)

    @property
    def fewest_calls(self) -> float:
        """A lower bound."""
        return self.bound.calls(self.entry, self._effort.motions)

    def is_beyond(self, earlier: State) -> bool:
        """Whether the goals alone show that no way from an earlier state passes this stage."""
        return cannot_finish(cut_after(earlier, self.entry.index), self._effort.motions)

    def shortest(self, limit: int, steps: int = THOROUGH) -> Attempt:
        attempt = self.any_way(limit, steps)
        way = attempt.way
        while way and len(way.calls) > 1:
            shorter = self.fewer_than(len(way.calls), limit)
            if shorter.way is None:
                return Attempt(way, shorter.proven)
            way = shorter.way
        return Attempt(way, True) if way else attempt

    def any_way(self, limit: int, steps: int = THOROUGH) -> Attempt:
        """A quick search, then the lower bound, and only then a search of `steps`."""
        attempt = self._search(limit, self._quick)
        if attempt.way or self.mishaps:
            return attempt
        if self.fewest_calls > limit:
            return Attempt(None, True)
        if steps > self._quick and self._effort.steps < 0:
            attempt = self._search(limit, steps)
        return Attempt(attempt.way, attempt.proven and not self.bound.reads_poses)

    def fewer_than(self, calls: int, limit: int) -> Attempt:
        def is_ruled_out() -> bool:
            return self._quick_bound.calls(self.entry, self._effort.motions) >= calls

        if calls > 2 and is_ruled_out():
            return Attempt(None, True)
        attempt = self._search(limit, self._quick, calls - 1)
        return Attempt(None, True) if not (attempt.way or attempt.proven) and is_ruled_out() else attempt

    def _search(self, limit: int, steps: int, most_calls: int | None = None) -> Attempt:
        self._effort.steps, self._effort.exhaustive = steps, True
        entry = with_limit(self.entry, self.entry.index, limit)
        way = next(ways_to_pass(entry, self._effort, most_calls=most_calls), None)
        return Attempt(way, way is None and self._effort.exhaustive)
