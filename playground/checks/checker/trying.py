"""Trying out what the route does not do. A try that goes wrong shows nothing, and is no finding."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from math import inf
from time import monotonic

from playground.contract.errors import ScenarioError
from playground.contract.goals import BaseGoal
from playground.contract.standard_stages import GoalStage
from playground.engine.authors import TimeLimitError, authors_code, copied
from playground.engine.moves import PASS, Call, Move
from playground.engine.state import Slot, State
from playground.engine.turn import RefusedError
from playground.solver import Effort, Way
from playground.solver.lookahead import NO_LIMIT, allowance_for, solve_within
from playground.solver.lower_bounds import follows_the_rules
from playground.world.errors import SceneError
from playground.world.scene import Scene

STEPS_A_STAGE = 300
"""Of the search for an errand, beyond an allowance for each item."""
PATIENCE = 3.0
"""Its seconds, where steps are slow."""


@contextmanager
def trying() -> Iterator[None]:
    """Ends the block if a move is refused or an author's code raises. Code that hangs still ends the check."""
    try:
        yield
    except TimeLimitError:
        raise
    except (ScenarioError, SceneError, RefusedError):
        pass


def hold(goals: Sequence[BaseGoal], scene: Scene) -> bool:
    with authors_code("A goal"):
        return all(goal.verdict(scene) == 1 for goal in copied(list(goals)))


def as_far_as_possible(state: State, moves: Iterable[Move]) -> Way:
    """The moves that are made before the run ends."""
    way = Way((), (), state)
    for move in moves:
        if way.end.active is None:
            break
        way = way.making(move)
    return way


def opening(entry: State) -> list[Move]:
    """What gets a stage's instruction delivered."""
    return [PASS] if entry.hidden else []


def errand(state: State, prefer: Sequence[Call] = ()) -> list[Way] | None:
    """A way through the stages of `state`, if a short search finds one."""
    deadline = inf if follows_the_rules(state.scene) else monotonic() + PATIENCE
    steps = (STEPS_A_STAGE + allowance_for(state.scene)) * len(state.slots)
    effort = Effort(steps, mishaps=[], deadline=deadline)
    solution = solve_within(state, effort, prefer=prefer)
    for mishap in effort.mishaps or ():
        if isinstance(mishap.error, TimeLimitError):
            raise mishap.error
    return list(solution.ways) if solution.status == "solved" else None


def wanting(goal: BaseGoal, entry: State, limit: int = NO_LIMIT) -> State:
    """`entry`, with one stage that wants `goal` in place of its own."""
    slot = Slot(entry.slots[entry.index].row.but(limit=limit, calls=0), GoalStage([goal]))
    return entry.but(slots=(slot,), index=0, hidden=False)
