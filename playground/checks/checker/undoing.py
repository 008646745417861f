"""`progress-can-be-undone`: a checkpoint that the later stages of its interaction forget."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from playground.checks.checker.report import Findings, label, listed
from playground.checks.checker.route import Leg, Route, cut_after
from playground.checks.checker.trying import as_far_as_possible, errand, hold, opening, trying, wanting
from playground.contract.goals import BaseGoal
from playground.contract.scene_goals import IsOpen
from playground.contract.standard_goals import At
from playground.engine.moves import Call, Move
from playground.world.errors import SceneError
from playground.world.rules import carried
from playground.world.scene import Scene

MOST_TRIES = 6
"""In one interaction."""
MOST_RUNS = 3
"""The tries of one check that are played on to the end of the run."""


class _Released(BaseGoal):
    def __init__(self, button: str) -> None:
        self.button = button

    def verify(self, scene: Scene) -> int:
        return int(not scene.button(self.button).pressed)


@dataclass(frozen=True)
class _Undoing:
    checkpoint: Leg
    achieved: Sequence[BaseGoal]
    """Its goals that did not hold all through it."""
    goal: BaseGoal
    """What would break them."""
    during: Leg


def find_undoable_progress(findings: Findings, route: Route) -> None:
    if route.end.outcome != "succeeded":
        return
    runs = 0
    for legs in _between_resets(route):
        with trying():
            tries = islice(_undoings(legs), MOST_TRIES)
            found = next(((each, *played) for each in tries if (played := _played(each, legs))), None)
            if found and (runs := runs + 1) <= MOST_RUNS:
                _report_if_the_run_succeeds(findings, route, legs[-1], *found)


def _between_resets(route: Route) -> Iterator[list[Leg]]:
    """The legs of each interaction, from one reset up to the last action stage before the next."""
    for interaction in route.interactions():
        legs: list[Leg] = []
        for leg in interaction:
            legs.append(leg)
            if leg.row.resets or leg is interaction[-1]:
                while legs and legs[-1].row.kind != "action":
                    legs.pop()
                if len(legs) > 1 and all(each.is_sound for each in legs):
                    yield legs
                legs = []


def _undoings(legs: Sequence[Leg]) -> Iterator[_Undoing]:
    """Changes that break what a checkpoint achieved and the route keeps, and that the last stage does not mind."""
    last, end = legs[-1], legs[-1].scene_left
    wanted = [goal for slot in last.entry.slots[last.index : last.next_index] for goal in slot.stage.goals]
    with_room = [leg for leg in legs if leg.row.kind == "action" and leg.row.limit > len(leg.way.calls)]
    roomiest = max(reversed(with_room), key=lambda leg: leg.row.limit - len(leg.way.calls), default=last)
    chances = [leg for leg in with_room[::-1] if leg is with_room[-1] or leg is roomiest]
    for leg in legs[:-1]:
        goals = leg.entry.slots[leg.index].stage.goals
        achieved = [goal for goal in goals if hold([goal], end) and not all(hold([goal], each) for each in leg.scenes)]
        if not achieved:
            continue
        reversals = _reversals(leg.scenes, end)
        undoing = (goal for goal, scene in reversals if hold(wanted, scene) and not hold(achieved, scene))
        for goal in islice(undoing, 2):
            yield from (_Undoing(leg, achieved, goal, during) for during in chances if during.index > leg.index)


def _reversals(scenes: Sequence[Scene], end: Scene) -> Iterator[tuple[BaseGoal, Scene]]:
    """Ways to take back a change among `scenes` that lasts to `end`, each with what it would make of `end`.

    An item that changes its state later has served its purpose, as has an open drawer whose contents change.
    """
    after, earlier, last = scenes[-1], [scene.objects for scene in scenes[:-1]], end.objects
    for name, now in after.objects.items():
        if all(was.get(name) == now for was in earlier) or last.get(name) != now:
            continue
        if end.location_of(name) is None:
            if now == "pressed":
                yield _Released(name), end.set_button(name, pressed=False)
            elif now == "closed" or (now == "open" and _contents(after, name) == _contents(end, name)):
                yield IsOpen(name, now == "closed"), end.set_open(name, open=now == "closed")
        elif after.item(name).states == end.item(name).states:
            for location in sorted(end.locations, key=lambda location: location != earlier[0].get(name)):
                with suppress(SceneError):
                    yield At(name, location), carried(end, name, location)


def _contents(scene: Scene, place: str) -> list[str]:
    return [item.name for item in scene.items_at(place)]


def _played(undoing: _Undoing, legs: Sequence[Leg]) -> tuple[list[Call], list[Move]] | None:
    """The calls that undo the checkpoint, and all moves from that stage's entry to the end of the interaction."""
    leg, entry = undoing.during, undoing.during.entry
    with trying():
        spare = leg.row.limit - len(leg.way.calls)
        if hold([undoing.goal], entry.scene) or not (ways := errand(wanting(undoing.goal, entry, spare))):
            return None
        first = opening(entry)
        rest = [move for each in legs if each.index >= leg.index for move in each.way.moves][len(first) :]
        moves = [*first, *ways[0].calls, *rest]
        way = as_far_as_possible(cut_after(entry, legs[-1].next_index - 1), moves)
        if way.end.outcome == "succeeded" and not hold(undoing.achieved, way.end.scene):
            return ways[0].calls, list(way.moves)
    return None


def _report_if_the_run_succeeds(
    findings: Findings, route: Route, last: Leg, undoing: _Undoing, calls: list[Call], moves: list[Move]
) -> None:
    entry, checkpoint = undoing.during.entry, undoing.checkpoint.index
    later = [move for leg in route.legs if leg.index > last.index for move in leg.way.moves]
    way = as_far_as_possible(entry, [*moves, *later])
    if way.end.outcome == "succeeded":
        findings.add(
            "progress-can-be-undone",
            entry.index,
            f"{label(entry, entry.index)} lets {listed(calls)} undo stage {checkpoint + 1}, "
            "and the run still succeeds.",
            f"Repeat the goals of stage {checkpoint + 1} in stage {last.index + 1}, so that they must hold to the end.",
            [*route.moves_to(entry.index), *way.moves],
        )
