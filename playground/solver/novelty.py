"""How new a state is to a search, as in width-based planning. It leads where the goals show no progress."""

from collections import defaultdict
from collections.abc import Hashable

from playground.engine.state import State
from playground.solver.keys import frozen

Facts = frozenset[Hashable]


class Novelty:
    def __init__(self, with_log: bool) -> None:
        self._with_log = with_log
        self._seen_with: defaultdict[tuple[Hashable, Hashable], set[Hashable]] = defaultdict(set)
        """For each distance from the goals and each fact, the facts that have been true along with it."""

    def facts_of(self, state: State) -> Facts:
        scene, tools = state.scene, state.setup.tools
        facts: list[Hashable] = [
            thing.key for things in (scene.items, scene.places, scene.buttons, scene.robots) for thing in things
        ]
        facts += [(name, frozen(value)) for name, value in scene.extra.items()]
        if self._with_log:
            logs = [log for log in state.stage_log if not tools[log.function].is_detection]
            facts += [(log.function, frozen(log.content)) for log in logs]
        return frozenset(facts)

    def of(self, facts: Facts, before: Facts, distance: Hashable) -> int:
        """1 if a fact is true for the first time at this distance, 2 if a pair of facts is, and otherwise 3."""
        novelty = 3
        for fact in facts - before:
            seen = self._seen_with[distance, fact]
            novelty = min(novelty, 1 if not seen else 3 if facts <= seen else 2)
            seen |= facts
        return novelty
