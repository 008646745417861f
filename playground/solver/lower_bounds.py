"""Lower bounds on the calls that stages need, from their goals alone. They prove what a search is too slow for."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from math import ceil, inf
from typing import TypeVar

from playground.contract.goals import BaseGoal
from playground.contract.stages import BaseTaskStage, has_log_verifier, needs_its_goals
from playground.engine.authors import captured_prints
from playground.engine.state import Slot, State
from playground.engine.step import allows
from playground.solver.placements import MAX_PLACEMENTS, Placements, TooManyError, out_of_place
from playground.solver.sketches import Detail, NeedsMore, groups_of
from playground.world.scene import Scene

FEW_PLACEMENTS = 1000
"""Up to this many, items that an author's goal goes through are never merged."""

Motions = Mapping[str, set[int]]
"""How many motions each tool was seen to make in one call."""
Guide = Callable[[Scene], int]
"""Roughly the motions that a scene is from some goals."""

_Answer = TypeVar("_Answer")


class _NoProofError(Exception):
    """The goals raise, or depend on more than the rules of motion decide."""


class _ReadsPosesError(_NoProofError):
    pass


@dataclass(frozen=True)
class LowerBound:
    motions: float = 0
    """No fewer will do. Infinite if no scene that the robot can make meets the goals."""
    reads_poses: bool = False
    """Whether the goals read more than a scene's key holds, so that no search of them is complete."""
    exact: bool = False
    """Whether `motions` is the goals' own distance, so that going through more placements would not raise it."""

    def calls(self, state: State, seen: Motions) -> float:
        if self.motions == inf:
            return inf
        most = motions_a_call(state, seen)
        return ceil(self.motions / most) if most else 0


def follows_the_rules(scene: Scene) -> bool:
    """Whether `world.rules` says all that motions do. A scenario with its own simulator has rules of its own."""
    return not (scene.kinematic or scene.extra)


def tools_only_move(state: State) -> bool:
    """Whether it is known that no tool sets a state, so that states change only as the places say."""
    return all(tool.only_moves for tool in state.setup.tools.values())


def motions_a_call(state: State, seen: Motions) -> int | None:
    """The most that a call makes, if each tool has made one fixed number wherever it was tried."""
    if any(len(seen.get(name, ())) != 1 for name, tool in state.setup.tools.items() if not tool.is_detection):
        return None
    return max([1, *(number for numbers in seen.values() for number in numbers)])


def lower_bound(
    stage: BaseTaskStage, scene: Scene, *, with_states: bool = False, most: int = MAX_PLACEMENTS
) -> LowerBound:
    """For all of a stage's goals together, and where that gives no exact answer, for each alone as well.

    A goal that reads states bounds nothing, unless `with_states` says that only motions change them.
    """

    def bound_for(goals: Sequence[BaseGoal]) -> LowerBound:
        def nearest(space: Placements) -> float:
            return next((motions for motions, _ in space.meeting(goals, [scene])), inf)

        try:
            return LowerBound(_in_enough_detail(goals, scene, Detail(), nearest, with_states, most), exact=True)
        except TooManyError as error:
            return LowerBound(error.motions)
        except _NoProofError as error:
            return LowerBound(reads_poses=isinstance(error, _ReadsPosesError))

    together = bound_for(stage.goals)
    found = [together, *(bound_for([goal]) for goal in stage.goals if not together.exact and len(stage.goals) > 1)]
    motions = max(each.motions for each in found) if needs_its_goals(stage) else 0
    return LowerBound(motions, any(each.reads_poses for each in found), together.exact)


def cannot_finish(state: State, seen: Motions) -> bool:
    """Whether it is proven that the stages from the active one on cannot all be passed within their limits."""
    scene, slots, most = state.scene, state.slots[state.index :], motions_a_call(state, seen)
    acting = [name for name, tool in state.setup.tools.items() if not tool.is_detection]
    events = any(slot.stage.entry_transition for slot in slots[1:])
    if (
        most is None
        or (events and any(robot.side for robot in scene.robots))  # Who reaches a moved item depends on exact poses.
        or any(goal.measured_from(scene) is not goal for slot in slots[1:] for goal in slot.stage.goals)
        or any(slot.row.resets for slot in slots[:-1])
        or any(slot.row.kind != "action" and allows(slot, name) for slot in slots for name in acting)
        or not all(needs_its_goals(slot.stage) for slot in slots)
    ):
        return False
    detail = Detail(items=True, names=True, states=bool(scene.states), buttons=True) if events else Detail()
    goals = [goal for slot in slots for goal in slot.stage.goals]
    with suppress(_NoProofError, TooManyError):
        return not _in_enough_detail(
            goals, scene, detail, lambda space: _ends(space, slots, most), tools_only_move(state)
        )
    return False


def guide_to(goals: Sequence[BaseGoal], scene: Scene, most: int) -> Guide | None:
    """Going by the fewest motions from `scene` to the goals, and off that path by what is out of place."""

    def guide(space: Placements) -> Guide | None:
        nearest = next(space.meeting(goals, [scene]), None)
        if nearest is None:
            return None
        path = space.path_to(end := space.of(nearest[1]))
        left = {placement: motions for motions, placement in enumerate(path)}
        return lambda now: left.get(found := space.of(now), len(path) + out_of_place(end, found))

    with suppress(_NoProofError, TooManyError):
        return _in_enough_detail(goals, scene, Detail(), guide, with_states=True, most=most)
    return None


def _ends(space: Placements, slots: Sequence[Slot], motions_a_call: int) -> list[Scene]:
    """Every placement in which the last of these stages may pass. The first has been entered."""
    ends = [space.scene]
    verified_at_each_motion = motions_a_call == 1 and len(space.scene.robots) == 1
    for slot in slots:
        if ends and slot is not slots[0] and (transition := slot.stage.entry_transition):
            ends = [deepcopy(transition).apply(end) for end in ends]
            if len({tuple(scene.objects) for scene in ends}) > 1:
                raise _NoProofError
            space = Placements(ends[0], space.detail)
        if slot.row.kind == "action":
            stop = verified_at_each_motion and not has_log_verifier(slot.stage)
            ends = [end for _, end in space.meeting(slot.stage.goals, ends, slot.row.limit * motions_a_call, stop=stop)]
    return ends


def _in_enough_detail(
    goals: Sequence[BaseGoal],
    scene: Scene,
    detail: Detail,
    question: Callable[[Placements], _Answer],
    with_states: bool,
    most: int = MAX_PLACEMENTS,
) -> _Answer:
    """Ask with as little of the scene as may do, and again whenever a goal turns out to read more."""
    groups = frozenset(group for goal in goals for group in groups_of(goal))
    detail = replace(detail, groups=groups, poses=not follows_the_rules(scene))
    few = len(scene.locations) ** len(scene.items) <= FEW_PLACEMENTS
    while not detail.poses:
        if detail.states and not with_states:
            raise _NoProofError
        try:
            with captured_prints():
                return question(Placements(scene, detail, most))
        except NeedsMore as more:
            detail = replace(detail, **more.detail)
            detail = replace(detail, names=detail.names or (detail.items and few))
        except TooManyError:
            raise
        except Exception as error:  # A scene that an author's code was not written for proves nothing.
            raise _NoProofError from error
    raise _ReadsPosesError
