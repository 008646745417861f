"""What the goals rule out, whatever the tools and the log. It proves what a search of calls is too slow for."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import partial
from math import ceil, inf
from typing import TypeVar

from playground.contract.goals import BaseGoal
from playground.contract.stages import BaseTaskStage, has_log_verifier, needs_its_goals
from playground.engine.authors import captured_prints
from playground.engine.state import Slot, State
from playground.engine.step import allows
from playground.solver.placements import Placement, Placements, TooManyError
from playground.solver.sketches import Detail, NeedsMore, groups_of
from playground.world.scene import Scene

FEW_PLACEMENTS = 1000
"""Up to this many, cubes that an author's goal goes through are never merged."""

Motions = Mapping[str, set[int]]
"""How many motions each tool was seen to make in one call."""
Guide = Callable[[Scene], int]

_Answer = TypeVar("_Answer")
_EVERYTHING = Detail(colors=True, names=True, buttons=True)


class _NoProofError(Exception):
    """The goals raise, or do not depend on the placement alone."""


class _ReadsPosesError(_NoProofError):
    pass


@dataclass(frozen=True)
class Floor:
    motions: float = 0
    """No fewer will do. Infinite if no scene that the robot can make meets the goals."""
    reads_poses: bool = False
    """Whether the goals read more than locations, so that no search of them is complete."""

    def calls(self, state: State, seen: Motions) -> float:
        if self.motions == inf:
            return inf
        most = motions_a_call(state, seen)
        return ceil(self.motions / most) if most else 0


def motions_a_call(state: State, seen: Motions) -> int | None:
    """The most that a call makes, if each tool has made one fixed number wherever it was tried."""
    if any(len(seen.get(name, ())) != 1 for name, tool in state.setup.tools.items() if not tool.is_detection):
        return None
    return max([1, *(number for numbers in seen.values() for number in numbers)])


def floor_of(stage: BaseTaskStage, scene: Scene) -> Floor:
    """For all of a stage's goals together, and if they are too much to go through, for each alone as well."""
    try:
        motions, exact = _fewest_motions(stage.goals, scene)
        if not exact and len(stage.goals) > 1:
            motions = max(motions, *(_fewest_motions([goal], scene)[0] for goal in stage.goals))
    except _NoProofError as error:
        return Floor(reads_poses=isinstance(error, _ReadsPosesError))
    return Floor(motions if needs_its_goals(stage) else 0)


def cannot_finish(state: State, seen: Motions) -> bool:
    """Whether it is proven that the stages from the active one on cannot all be passed within their limits."""
    slots, most = state.slots[state.index :], motions_a_call(state, seen)
    acting = [name for name, tool in state.setup.tools.items() if not tool.is_detection]
    if (
        most is None
        or any(slot.row.resets for slot in slots[:-1])
        or any(slot.row.kind != "action" and allows(slot, name) for slot in slots for name in acting)
        or not all(needs_its_goals(slot.stage) for slot in slots)
    ):
        return False
    detail = _EVERYTHING if any(slot.stage.entry_transition for slot in slots[1:]) else Detail()
    goals = [goal for slot in slots for goal in slot.stage.goals]
    with suppress(_NoProofError, TooManyError):
        return _in_enough_detail(goals, state.scene, detail, lambda space: not _ends(space, slots, most))
    return False


def guide_to(goals: Sequence[BaseGoal], scene: Scene) -> Guide | None:
    """How many objects a scene has out of place, going by the placement nearest to `scene` that meets the goals."""

    def guide(space: Placements) -> Guide | None:
        nearest = next(space.meeting(goals, [space.of(scene)]), None)
        return partial(space.out_of_place, nearest[1]) if nearest else None

    with suppress(_NoProofError, TooManyError):
        return _in_enough_detail(goals, scene, Detail(), guide)
    return None


def _fewest_motions(goals: Sequence[BaseGoal], scene: Scene) -> tuple[float, bool]:
    """A lower bound, and whether it is exact."""

    def nearest(space: Placements) -> float:
        return next((motions for motions, _ in space.meeting(goals, [space.of(scene)])), inf)

    try:
        return _in_enough_detail(goals, scene, Detail(), nearest), True
    except TooManyError as error:
        return error.motions, False


def _ends(space: Placements, slots: Sequence[Slot], motions_a_call: int) -> list[Placement]:
    """Every placement in which the last of these stages may pass. The first has been entered."""
    ends = [space.of(space.scene)]
    for slot in slots:
        if ends and slot is not slots[0] and (transition := slot.stage.entry_transition):
            scenes = [deepcopy(transition).apply(space.scene_of(end)) for end in ends]
            if len({tuple(scene.objects) for scene in scenes}) > 1:
                raise _NoProofError
            space = Placements(scenes[0], space.detail)
            ends = list(dict.fromkeys(map(space.of, scenes)))
        if slot.row.kind == "action":
            stop = motions_a_call == 1 and not has_log_verifier(slot.stage)
            met = space.meeting(slot.stage.goals, ends, slot.row.limit * motions_a_call, stop=stop)
            ends = [placement for _, placement in met]
    return ends


def _in_enough_detail(
    goals: Sequence[BaseGoal], scene: Scene, detail: Detail, question: Callable[[Placements], _Answer]
) -> _Answer:
    """Ask with as little of the scene as may do, and again whenever a goal turns out to read more."""
    detail = replace(detail, groups=frozenset(group for goal in goals for group in groups_of(goal)))
    few = len(scene.locations) ** len(scene.cubes) <= FEW_PLACEMENTS
    while not detail.poses:
        try:
            with captured_prints():
                return question(Placements(scene, detail))
        except NeedsMore as more:
            detail = replace(detail, **more.detail)
            detail = replace(detail, names=detail.names or (detail.colors and few))
        except TooManyError:
            raise
        except Exception as error:  # A scene that an author's code was not written for proves nothing.
            raise _NoProofError from error
    raise _ReadsPosesError
