"""Going through the stages in the ideal world, and saying why where one cannot be passed."""

from dataclasses import replace

from playground.checks.checker.alternatives import report_dead_end
from playground.checks.checker.attempts import PATIENT, QUICK, THOROUGH, Attempt, StageSearch, with_limit
from playground.checks.checker.obstacles import (
    report_applied_edit,
    report_blocked,
    report_target,
    report_undecided,
    why_hopeless,
)
from playground.checks.checker.report import Findings
from playground.checks.checker.route import Leg, Route, cut_after, played, with_raised_limit
from playground.checks.checker.sharing import SharedData, report_sharing
from playground.engine.authors import AuthorError, TimeLimitError
from playground.engine.moves import PASS, SKIP, Move
from playground.engine.state import State
from playground.solver import Effort, Solution, Way
from playground.solver.edits import applied_edit
from playground.solver.effort import Mishap
from playground.solver.keys import reads_history
from playground.solver.lookahead import NO_LIMIT, look_ahead, solve_within
from playground.solver.lower_bounds import follows_the_rules

ON_ENTRY = ("The transition", "The expected answer")


class Walk:
    """Takes the shortest way through each stage. Past one with an error it goes on with a raised limit, or skips."""

    def __init__(self, start: State, findings: Findings, shared: SharedData) -> None:
        self.route, self.findings, self.shared = Route(start), findings, shared
        self.fresh, self.after_unpassed_stage = True, False
        """As in `Leg`, for the stage that is next."""
        self.steady = True
        """False once a search has changed data outside its states."""
        self.stopped = False
        """Whether an author's code was over the time limit, which ends the check."""
        self.last_over_target = 0
        """The last stage whose solution was above its target. For the next, a detour starts no earlier."""

    def finish(self) -> Route:
        while (entry := self.route.end).active and not self.stopped:
            try:
                if follows_the_rules(entry.scene):
                    self._visit(StageSearch(entry))
                else:
                    self._visit_without_proofs(entry)
            except AuthorError as error:
                self._raised(entry, error, (SKIP,))
                break
        return self.route

    def _visit(self, trial: StageSearch) -> None:
        entry, row = trial.entry, trial.slot.row
        attempt = trial.shortest(row.limit, QUICK if self.after_unpassed_stage else THOROUGH)
        if changes := self.shared.restore():
            self.steady = False
            report_sharing(self.findings, self.route, entry.index, changes)
            attempt = replace(attempt, proven=attempt.way is None and trial.fewest_calls > row.limit)
        for mishap in trial.mishaps:
            self._raised(entry, mishap.error, mishap.moves)
        if attempt.way:
            if not (self.after_unpassed_stage or changes or trial.mishaps or self._can_be_optimal(attempt.way)):
                report_target(self.findings, self.route, trial, attempt)
            self._take(Leg(attempt.way, attempt.proven))
        elif trial.mishaps:
            self._skip(entry)
        elif not self._skips_applied_edit(entry):
            self._diagnose(trial, attempt)

    def _visit_without_proofs(self, entry: State) -> None:
        """In a scenario's own simulator steps are slow and nothing can be ruled out, so any way will do."""
        mishaps: list[Mishap] = []
        ways = look_ahead(entry, QUICK if self.after_unpassed_stage else THOROUGH, mishaps).ways
        if changes := self.shared.restore():
            self.steady = False
            report_sharing(self.findings, self.route, entry.index, changes)
        for mishap in mishaps:
            self._raised(entry, mishap.error, mishap.moves)
        if ways:
            return self._take(Leg(ways[0], proven=len(ways[0].calls) <= 1))
        if not (mishaps or self.after_unpassed_stage):
            if self._skips_applied_edit(entry):
                return None
            report_undecided(self.findings, self.route, entry, Attempt(None, False), Attempt(None, False))
        return self._skip(entry)

    def _skips_applied_edit(self, entry: State) -> bool:
        if self.after_unpassed_stage or (edit := applied_edit(entry)) is None:
            return False
        report_applied_edit(self.findings, self.route, entry, edit)
        self._skip(entry)
        self.after_unpassed_stage = False  # Its work is done.
        return True

    def _take(self, leg: Leg, *, faulty: bool = False) -> None:
        self.route.legs.append(
            replace(leg, fresh=self.fresh, after_unpassed_stage=self.after_unpassed_stage, faulty=faulty)
        )
        self.fresh = faulty
        self.after_unpassed_stage = (self.after_unpassed_stage or not leg.passed) and not leg.entry.slots[
            leg.index
        ].row.resets

    def _skip(self, entry: State) -> None:
        self._take(Leg(played(entry, [SKIP]), passed=False), faulty=True)

    def _raised(self, entry: State, error: AuthorError, moves: tuple[Move, ...]) -> None:
        self.stopped |= isinstance(error, TimeLimitError)
        of_the_next = error.what.startswith(ON_ENTRY) and moves[-1:] not in ((), (PASS,))
        index = min(entry.index + of_the_next, len(entry.slots) - 1)
        self.findings.raised(index, error, [*self.route.moves_to(entry.index), *moves])

    def _diagnose(self, trial: StageSearch, attempt: Attempt) -> None:
        """The stage was not passed from where the route enters it."""
        entry, limit, legs = trial.entry, trial.slot.row.limit, self._since_settled()
        hopeless = why_hopeless(trial, legs)
        proven = attempt.proven or hopeless is not None
        if legs and not (hopeless or self.after_unpassed_stage):
            if trial.is_beyond(legs[0].entry):
                proven = True
            else:
                detour = self._detour(legs[0].entry, entry.index, THOROUGH if proven else QUICK)
                if detour.status == "solved":
                    return self._reroute(legs, detour, proven)
                proven &= detour.status == "unsolvable"
        beyond = Attempt(None, True) if hopeless else trial.shortest(NO_LIMIT, PATIENT if proven else QUICK)
        self.shared.restore()
        if beyond.way and len(beyond.way.calls) <= limit:
            return self._take(Leg(beyond.way, beyond.proven))
        if hopeless or (proven and not self.after_unpassed_stage):
            report_blocked(self.findings, self.route, trial, beyond, hopeless)
        elif not self.after_unpassed_stage:
            report_undecided(self.findings, self.route, entry, attempt, beyond)
        if beyond.way is None:
            return self._skip(entry)
        return self._take(Leg(with_raised_limit(entry, beyond.way), beyond.proven), faulty=True)

    # Other ways to reach a stage

    def _since_settled(self, earliest: int = 0) -> list[Leg]:
        """The last legs, back to a stage or to a point that every run goes through alike: the start, or a reset."""
        legs: list[Leg] = []
        state, fresh = self.route.end, self.fresh
        for leg in reversed(self.route.legs):
            if fresh or leg.index < earliest or _is_settled(state):
                break
            legs.insert(0, leg)
            state, fresh = leg.entry, leg.fresh
        return legs

    def _can_be_optimal(self, way: Way) -> bool:
        """By this way, or by one after another optimal way through the stages before."""
        index = way.states[0].index
        target = way.states[0].slots[index].row.target
        if target is None or len(way.calls) <= target:
            return True
        legs, self.last_over_target = self._since_settled(self.last_over_target), index
        if not legs:
            return False
        state = with_limit(legs[0].entry, index, target)
        for leg in legs:
            state = with_limit(state, leg.index, max(len(leg.way.calls), state.slots[leg.index].row.target or 0))
        return self._detour(state, index, QUICK).status == "solved"

    def _detour(self, state: State, index: int, steps: int) -> Solution:
        """Any way from an earlier state to the end of stage `index`."""
        solution = solve_within(cut_after(state, index), Effort(steps, mishaps=[]))
        return replace(solution, status="undecided") if self.shared.restore() else solution

    def _reroute(self, legs: list[Leg], detour: Solution, blocked_for_sure: bool) -> None:
        blocked = self.route.end
        again, state = [], legs[0].entry
        for way in detour.ways:
            again.append(played(state, way.moves))
            state = again[-1].end
        changed = next((old for old, new in zip(legs, again, strict=False) if old.way.moves != new.moves), legs[-1])
        if blocked_for_sure:
            report_dead_end(self.findings, self.route.moves_to(blocked.index), changed.way, blocked)
        del self.route.legs[-len(legs) :]
        self.fresh = legs[0].fresh
        for way in again:
            trial = StageSearch(way.states[0])
            proven = len(way.calls) <= 1 or trial.fewer_than(len(way.calls), NO_LIMIT).proven
            if trial.entry.index == blocked.index and not self._can_be_optimal(way):
                report_target(self.findings, self.route, trial, Attempt(way, proven))
            self._take(Leg(way, proven))


def _is_settled(entry: State) -> bool:
    """Whether a reset has wiped out all that the earlier stages did."""
    earlier = entry.slots[: entry.index]
    return (
        earlier[-1].row.resets
        and not any(slot.stage.global_parameters.additive_stage for slot in earlier)
        and not reads_history(entry)
    )
