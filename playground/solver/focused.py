"""A first try at a stage where steps are slow. It follows a few guesses at what is wanted, and proves nothing."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import combinations

from playground.engine.authors import AuthorError
from playground.engine.moves import Call
from playground.engine.state import State
from playground.engine.step import step
from playground.solver.best_first import BestFirst
from playground.solver.effort import Way
from playground.solver.estimates import Estimate
from playground.solver.focus import Focus, focuses
from playground.solver.frontier import Frontier, SearchNode
from playground.solver.keys import stage_key
from playground.solver.sieve import Attempt, ran
from playground.world.ideal import IDEAL
from playground.world.scene import Scene


class FocusedSearch(BestFirst):
    """It leaves out the items that do not matter, and puts off another robot's calls and the unlikely ones."""

    def ways(self, reserve: int = 0) -> Iterator[Way]:
        return (_shortened(way, len(self.start.moves)) for way in super().ways(reserve))

    def begin(self) -> None:
        self.frontier = Frontier(focused=True)
        self._item_tools: dict[str, set[str]] = {}
        """For each tool that has run, the parameters that then took an item. They are given nothing else."""
        for focus in focuses(self.start.end, self.estimator, self.guesses, with_log=self.with_log):
            self._add(self.start, focus, made=0, cost=0, detours=0)

    def queue(self, way: Way, parent: SearchNode) -> None:
        assert parent.focus is not None
        self._add(way, parent.focus, parent.made + 1, parent.cost_after(way.end), parent.detours)

    def calls(self, node: SearchNode, attempt: Attempt) -> list[Call]:
        assert node.focus is not None
        state, robot = node.way.end, _last_robot(node.way)
        narrow = partial(node.focus.narrowed, scene=state.scene)
        calls, _ = self.menu.calls(state, (self.effort.sieve, attempt), None if node.put_off else robot, narrow)
        calls = [call for call in calls if not (node.made and state.setup.tools[call.name].is_detection)]
        calls = [
            call for call in calls if self._item_tools.get(call.name, set()) <= _item_parameters(call, state.scene)
        ]
        likely = node.focus.likely([call for call in calls if robot in (None, call.robot)], state.scene)
        if node.put_off:
            return [call for call in calls if call not in likely]
        if robot or len(likely) < len(calls):
            self.frontier.add(node.but(detours=node.detours + 1, put_off=True))
        return likely

    def successors(self, node: SearchNode) -> Iterator[tuple[Call, State]]:
        for call, after in super().successors(node):
            self._item_tools.setdefault(call.name, _item_parameters(call, after.scene))
            yield call, after

    def promise(self, node: SearchNode, call: Call) -> tuple[int, bool, bool]:
        """A look goes first: where any call passes a stage, that one does no harm."""
        preference, foreign, _ = super().promise(node, call)
        return preference - self.start.end.setup.tools[call.name].is_detection, foreign, False

    def _add(self, way: Way, focus: Focus, made: int, cost: int, detours: int) -> None:
        state, robot = way.end, _last_robot(way)
        if self.is_new(key := (focus, robot, stage_key(state, with_log=self.with_log)), made):
            estimate = Estimate(self.estimator.of(state.scene).motions, focus.left_to_move(state.scene))
            facts = self.novelty.facts_of(state)
            novelty = self.novelty.of(facts, frozenset(), (focus, focus.moved(state.scene), robot, detours))
            self.frontier.add(SearchNode(way, key, estimate, facts, novelty, made, cost, focus, detours))


def _item_parameters(call: Call, scene: Scene) -> set[str]:
    return {name for name, value in call.arguments.items() if isinstance(value, str) and scene.location_of(value)}


def _last_robot(way: Way) -> str | None:
    return way.calls[-1].robot if way.calls else None


def _shortened(way: Way, opening: int) -> Way:
    """`way` without any run of calls that the stage passes without. The first `opening` moves stay."""
    index, spans = way.states[0].index, combinations(range(opening, len(way.moves)), 2)
    for first, last in sorted(spans, key=lambda span: span[0] - span[1]):
        shorter = Way(way.moves[:first], way.states[:first], way.states[first])
        with suppress(AuthorError):
            for move in way.moves[last:]:
                result = step(shorter.end, move, IDEAL, planning=True)
                shorter, status = shorter.then(move, result.state), result.state.slots[index].row.status
                if status == "passed":
                    return _shortened(shorter, opening)
                if status != "active" or not ran(result):
                    break
    return way
