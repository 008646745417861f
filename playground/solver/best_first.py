"""The search of one action stage: best first by what the goals still lack, and then by the fewest calls."""

from collections.abc import Hashable, Iterator, Sequence
from functools import partial

from playground.engine.authors import AuthorError
from playground.engine.moves import Call
from playground.engine.state import State
from playground.engine.step import step
from playground.engine.turn import Step
from playground.solver.choices import Menu
from playground.solver.effort import Effort, Way
from playground.solver.estimates import Estimator
from playground.solver.frontier import Frontier, SearchNode
from playground.solver.guesses import Guesses
from playground.solver.keys import stage_key
from playground.solver.lower_bounds import follows_the_rules, guide_to
from playground.solver.novelty import Novelty
from playground.solver.placements import MAX_PLACEMENTS, QUICK_PLACEMENTS
from playground.solver.sieve import Attempt, ran
from playground.world.ideal import IDEAL

PATIENCE = 50
"""The states tried with no goal coming any nearer, before a search stops relying on the goals' explanations."""


class BestFirst:
    """A state is queued by its promise, and its calls are tried when it comes up.

    `fewest` holds the fewest calls with which each state has been reached, here or by an earlier search.
    """

    def __init__(
        self,
        start: Way,
        effort: Effort,
        fewest: dict[Hashable, int],
        *,
        with_log: bool,
        prefer: Sequence[Call],
        most_calls: int | None,
    ) -> None:
        self.start, self.effort, self.fewest, self.with_log = start, effort, fewest, with_log
        self.index, self.stage = start.end.index, start.end.slots[start.end.index].stage
        self.estimator, self.novelty = Estimator(self.stage, start.end.scene), Novelty(with_log)
        self.guesses, self.most_calls = Guesses(start.end), most_calls
        self.menu, self.frontier = Menu(self.guesses, self.estimator.named), Frontier()
        self.rank = {str(call): place - len(prefer) for place, call in reversed(list(enumerate(prefer)))}

    def ways(self, reserve: int = 0) -> Iterator[Way]:
        """It stops when only `reserve` of the effort's steps are left."""
        self.begin()
        while self.frontier:
            if self.effort.steps < reserve:
                self.effort.exhaustive = False
                return
            if self.frontier.since_best == PATIENCE and not self.estimator.guide:
                self._take_a_guide()
            node = self.frontier.take()
            if node.made > self.fewest[node.key]:
                continue
            for call, after in self.successors(node):
                way, row = node.way.then(call, after), after.slots[self.index].row
                if row.status == "active":
                    with self.effort.noting(*way.moves):
                        self.queue(way, node)
                    continue
                # Another robot's call in the same move would come before this verdict, and none is tried.
                self.effort.exhaustive &= len(after.scene.robots) == 1 or row.efficiency == "EXCEEDED"
                if row.status == "passed":
                    yield way

    def begin(self) -> None:
        state = self.start.end
        if self.is_new(key := stage_key(state, with_log=self.with_log), 0):
            self.frontier.add(SearchNode(self.start, key, self.estimator.of(state.scene), self.novelty.facts_of(state)))

    def queue(self, way: Way, parent: SearchNode) -> None:
        state, made = way.end, parent.made + 1
        if self.is_new(key := stage_key(state, with_log=self.with_log), made):
            estimate, facts = self.estimator.of(state.scene), self.novelty.facts_of(state)
            novelty = self.novelty.of(facts, parent.facts, estimate)
            self.frontier.add(SearchNode(way, key, estimate, facts, novelty, made, parent.cost_after(state)))

    def is_new(self, key: Hashable, made: int) -> bool:
        """Whether a state is worth going on from. If so, it is no longer new."""
        if made >= self.fewest.get(key, made + 1) or (self.most_calls is not None and made >= self.most_calls):
            return False
        self.fewest[key] = made
        return True

    def calls(self, node: SearchNode, attempt: Attempt) -> list[Call]:
        calls, complete = self.menu.calls(node.way.end, (self.effort.sieve, attempt))
        self.effort.exhaustive &= complete
        return calls

    def successors(self, node: SearchNode) -> Iterator[tuple[Call, State]]:
        """Each call that runs, with the state after it."""

        def attempt(call: Call) -> Step | None:
            return step(node.way.end, call, IDEAL, planning=True) if self.effort.spend() else None

        for call in sorted(self.calls(node, attempt), key=partial(self.promise, node)):
            try:
                result = attempt(call)
            except AuthorError as error:
                if follows_the_rules(node.way.end.scene) or not self.effort.is_refusal(call, error):
                    self.effort.note((*node.way.moves, call), error)
                continue
            if result is None:
                return
            if ran(result):
                self.effort.motions[call.name].add(len(result.motions))
                yield call, result.state

    def _take_a_guide(self) -> None:
        """Where the goals show no progress, the way to the nearest scene that meets them can lead instead."""
        scene, nearest = self.start.end.scene, self.estimator.nearest()
        if nearest == 0 or not follows_the_rules(scene):
            return
        if (key := (self.index, *scene.objects)) not in self.effort.guides:
            most = MAX_PLACEMENTS if nearest >= self.estimator.of(scene).motions else QUICK_PLACEMENTS
            self.effort.guides[key] = guide_to(self.stage.goals, scene, most)
        if guide := self.effort.guides[key]:
            self.estimator.follow(guide)
            waiting, self.frontier = self.frontier, Frontier()
            for node in waiting:
                self.frontier.add(node.but(estimate=self.estimator.of(node.way.end.scene)))

    def promise(self, node: SearchNode, call: Call) -> tuple[int, bool, bool]:
        """The lowest is tried first. A stage is seldom finished by a look, or by the tool that was just used."""
        state = node.way.end
        repeats = node.made > 0 and (call.name == node.way.calls[-1].name or state.setup.tools[call.name].is_detection)
        return self.rank.get(str(call), 0) if self.rank else 0, self.menu.is_foreign(call), repeats
