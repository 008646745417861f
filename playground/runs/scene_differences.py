"""Comparing two scenes. `Scene.key` decides whether they differ, and this puts the difference into words."""

import json
from collections.abc import Iterator
from math import dist
from typing import Any

from playground.runs.scene_changes import GROUPS, by_name
from playground.world.record import NOT_IN_KEY, KeyedRecord
from playground.world.scene import Scene
from playground.world.spots import blocked_items

POSE_TOLERANCE = 1e-6
"""In metres or radians: room for the last bits in which processors differ."""

Comparison = tuple[str, object, object]
"""What is compared, what it was, and what it is now."""

_NOUNS = {"kinds": "kind", "items": "item", "places": "place", "buttons": "button", "robots": "robot"}
_LABELS = {"color": "colour", "sets": "states given", "stackable": "ability to bear things"}
_FLAGS = {"pressed": ("released", "pressed"), "open": ("closed", "open")}


def scene_difference(old: Scene, new: Scene) -> Comparison | None:
    """None exactly when they are the same situation."""
    if old is new or old.key == new.key:
        return None
    unequal = (each for each in _comparisons(old, new) if repr(each[1]) != repr(each[2]))
    return next(unequal, ("the scene", "one situation", "another"))


def same_poses(one: Scene, other: Scene) -> bool:
    """Whether a motion from `one` would end as it does from `other`."""
    if one is other:
        return True
    if one.key != other.key or [place.cells for place in one.places] != [place.cells for place in other.places]:
        return False
    return dist(_poses(one), _poses(other)) <= POSE_TOLERANCE


def _poses(scene: Scene) -> list[float]:
    numbers = [number for item in scene.items for number in (*item.position, *item.orientation)]
    for robot in scene.robots:
        numbers += (*robot.arm.target, robot.arm.yaw, *robot.arm.joints)
    return numbers


def _comparisons(old: Scene, new: Scene) -> Iterator[Comparison]:
    """What people look at comes first: where the items are."""
    for name in dict.fromkeys(item.name for item in (*old.items, *new.items)):
        yield f"the location of {name}", old.location_of(name), new.location_of(name)
    for group in sorted(GROUPS, key=lambda group: group == "kinds"):
        before, after = by_name(old, group), by_name(new, group)
        for name in {**before, **after}:
            called = f"the {_NOUNS[group]} {name}"
            if name in before and name in after:
                yield from _fields(called, before[name], after[name])
            else:
                yield called, *(("there", "missing") if name in before else ("missing", "there"))
        yield f"the order of the {group}", ", ".join(before), ", ".join(after)
    for field in Scene.model_fields.keys() - GROUPS.keys():
        yield from _inside(f"the scene's {field}", getattr(old, field), getattr(new, field))
    for (name, was), now in zip(_reach(old).items(), _reach(new).values(), strict=True):
        yield f"the reach to {name}", was, now


def _fields(called: str, old: KeyedRecord, new: KeyedRecord) -> Iterator[Comparison]:
    for field, info in type(old).model_fields.items():
        was, now = getattr(old, field), getattr(new, field)
        if NOT_IN_KEY in info.metadata:
            continue
        if field in _FLAGS and None not in (was, now):
            yield called, _FLAGS[field][was], _FLAGS[field][now]
        elif field == "states":
            yield from ((f'the state "{state}" of {called}', was.get(state), now.get(state)) for state in was | now)
        else:
            yield f"the {_LABELS.get(field, field)} of {called}", was, now


def _reach(scene: Scene) -> dict[str, str]:
    """For each item that is not held, the robots that have it on their side, with no stack in their way."""
    blocked = blocked_items(scene)
    return {
        item.name: " and ".join(
            f"{robot.name}'s"
            for robot in scene.robots
            if robot.may_work_at(item.position) and (robot.name, item.name) not in blocked
        )
        for item in scene.items
        if item.location not in scene.grippers
    }


def _inside(path: str, old: Any, new: Any) -> Iterator[Comparison]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _inside(f"{path}.{key}", old.get(key), new.get(key))
    elif (was := json.dumps(old, default=str)) != (now := json.dumps(new, default=str)):
        yield path, f"{was:.200}", f"{now:.200}"
