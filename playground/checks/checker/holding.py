"""`passes-while-holding`: a stage about where things go that is content with one in the gripper."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from playground.checks.checker.readings import InstructionReading
from playground.checks.checker.report import Findings, label
from playground.checks.checker.route import Leg, Route, cut_after
from playground.checks.checker.trying import as_far_as_possible, hold, trying
from playground.contract.goals import BaseGoal
from playground.engine.moves import Move
from playground.language import Arrange, Request
from playground.world.errors import SceneError
from playground.world.rules import carried
from playground.world.scene import Scene
from playground.world.things import Item


def find_held_items(findings: Findings, route: Route, readings: Mapping[int, InstructionReading]) -> None:
    """Only the last stage under an instruction is looked at, since a continuation can see the item put down."""
    to_hold: set[str] = set()
    for leg in route.legs:
        if leg.row.kind != "action":
            continue
        if leg.index in readings:
            to_hold = _asked_to_hold(readings[leg.index], leg.entry.scene)
        following = leg.way.end.active
        goes_on = following and following.row.kind == "action" and following.row.instruction is None
        if not leg.is_sound or (goes_on and not leg.row.resets):
            continue
        with trying():
            for item, moves in _ways_to_pass_holding(leg):
                if item.name not in to_hold:
                    findings.add(
                        "passes-while-holding",
                        leg.index,
                        f"{label(leg.entry, leg.index)} passes with {item.name} still in the gripper.",
                        f'Say where it goes, or add the goal CountAt("{item.location}", maximum=0).',
                        [*route.moves_to(leg.index), *moves],
                    )
                    break


def _asked_to_hold(reading: InstructionReading, scene: Scene) -> set[str]:
    wishes = reading.meaning.wishes[-1:] if isinstance(reading.meaning, Request) else ()
    quotas = (quota for wish in wishes if isinstance(wish, Arrange) for quota in wish.quotas)
    return {name for quota in quotas if quota.location in scene.grippers for name in quota.items}


def _ways_to_pass_holding(leg: Leg) -> Iterator[tuple[Item, Sequence[Move]]]:
    """For each item that the route picks up, its moves with that item's last journey left to the end and cut short."""
    scenes, moves = leg.scenes, leg.way.moves
    goals = [goal for slot in leg.entry.slots[leg.index : leg.next_index] for goal in slot.stage.goals]
    grippers, left = scenes[0].grippers, scenes[-1]
    for item in scenes[0].items:
        in_hand = [place for place, scene in enumerate(scenes) if scene.location_of(item.name) in grippers]
        lifts = [place for place in in_hand if place and place - 1 not in in_hand]
        if not lifts or left.location_of(item.name) is None:
            continue
        lifted, pick, put = scenes[lifts[-1]].item(item.name), lifts[-1] - 1, in_hand[-1]
        if not (hold(goals, _with(left, lifted)) and _is_about_its_place(goals, left, item)):
            continue
        if put == len(moves):
            yield lifted, moves
            continue
        shortened = [*(move for place, move in enumerate(moves) if place not in (pick, put)), moves[pick]]
        way = as_far_as_possible(cut_after(leg.entry, leg.next_index - 1), shortened)
        if way.end.outcome in ("succeeded", "finished") and way.end.scene.location_of(item.name) in grippers:
            yield lifted, way.moves


def _is_about_its_place(goals: Sequence[BaseGoal], left: Scene, on_entry: Item) -> bool:
    """Whether the goals need it moved from where it was, and do not need it held."""
    if hold(goals, _with(left, on_entry)):
        return False
    for location in left.locations:
        with suppress(SceneError):
            if hold(goals, carried(left, on_entry.name, location)):
                return True
    return False


def _with(scene: Scene, item: Item) -> Scene:
    """The scene with an item where it was at another time, and otherwise as it is now."""
    return scene.with_item(scene.item(item.name).but(location=item.location, position=item.position))
