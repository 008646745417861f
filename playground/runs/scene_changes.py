"""A live scene as its changes from another, and back. Whatever did not change is shared, on disk and in memory."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from playground.runs.formats import scenes
from playground.runs.formats.base import DamagedError, Data, Stored, first_mistake
from playground.runs.formats.scenes import ExtraChanges, Group, SceneChanges, StoredScene
from playground.world.kinds import Kind
from playground.world.record import Record
from playground.world.scene import Scene
from playground.world.things import Button, Item, Place, Robot

GROUPS: dict[Group, tuple[type[Stored], type[Record]]] = {
    "kinds": (scenes.StoredKind, Kind),
    "items": (scenes.StoredItem, Item),
    "places": (scenes.StoredPlace, Place),
    "buttons": (scenes.StoredButton, Button),
    "robots": (scenes.StoredRobot, Robot),
}
"""The fields of a scene that hold named things, with the stored and the live model of each."""


def by_name(scene: Scene | None, group: Group) -> Mapping[str, Any]:
    if scene is None:
        return {}
    return scene.kinds if group == "kinds" else {thing.name: thing for thing in getattr(scene, group)}


def scene_changes(before: Scene | None, after: Scene) -> Data:
    """The data of a `SceneChanges`. It is empty if nothing changed."""
    if before is after:
        return {}
    changes: Data = {"names": {}}
    for group, (stored, _) in GROUPS.items():
        if before is not None and getattr(before, group) is getattr(after, group):
            continue
        old, new = by_name(before, group), by_name(after, group)
        if list(old) != list(new):
            changes["names"][group] = list(new)
        changed = {
            name: stored.changes(old.get(name), thing) for name, thing in new.items() if thing is not old.get(name)
        }
        changes[group] = {name: _without_name(fields) for name, fields in changed.items() if fields}
    changes["own"] = StoredScene.changes(before, after)
    changes["extra"] = _extra_changes(before.extra if before else {}, after.extra)
    return {part: value for part, value in changes.items() if value}


def changed_scene(before: Scene | None, changes: SceneChanges) -> Scene:
    """Raises DamagedError or ValidationError."""
    fields: Data = {
        group: _changed_group(before, changes, group)
        for group in GROUPS
        if before is None or group in changes.names or getattr(changes, group)
    }
    if changes.extra:
        fields["extra"] = _changed_extra(before.extra if before else {}, changes.extra)
    if before is None or changes.own:
        own = vars(Scene(**StoredScene.model_validate(changes.own).model_dump()))
        own = {name: own[name] for name in StoredScene.model_fields}
        fields |= {name: value for name, value in own.items() if before is None or name in changes.own}
    if before is None:
        return Scene(**fields)
    return before.but(**fields) if fields else before


def _without_name(fields: Data) -> Data:
    return {field: value for field, value in fields.items() if field != "name"}


def _changed_group(before: Scene | None, changes: SceneChanges, group: Group) -> object:
    (stored, live), old, changed = GROUPS[group], by_name(before, group), getattr(changes, group)
    names = changes.names.get(group, old)
    if len(set(names)) < len(names):
        raise DamagedError("two objects have one name")
    if stray := changed.keys() - set(names):
        raise DamagedError(f"{min(stray)!a:.60} changes, but is not among the scene's {group}")
    things = {}
    for name in names:
        if name in old and name not in changed:
            things[name] = old[name]
            continue
        fields = changed.get(name, {}) | ({} if group == "kinds" else {"name": name})
        try:
            things[name] = stored.changed(old.get(name), fields, live)
        except ValidationError as error:
            raise DamagedError(f"for {name!a:.60}, {first_mistake(error)}") from None
    return things if group == "kinds" else tuple(things.values())


def _extra_changes(before: Data, after: Data) -> Data:
    """The data of an `ExtraChanges`."""
    if before is after:
        return {}
    if list(after)[: len(before)] != list(before):
        return {"afresh": True, "set": after}
    changes: Data = {"set": {}, "inside": {}}
    for key, value in after.items():
        old = before.get(key)
        if _is_mapping(old) and _is_mapping(value):
            if inside := _extra_changes(before[key], value):
                changes["inside"][key] = inside
        elif key not in before or (old is not value and repr(old) != repr(value)):
            changes["set"][key] = value
    return {part: value for part, value in changes.items() if value}


def _is_mapping(value: object) -> bool:
    return isinstance(value, dict) and all(isinstance(key, str) for key in value)


def _changed_extra(before: object, changes: ExtraChanges) -> Data:
    if not isinstance(before, dict):
        raise DamagedError("the scene's extra data changes inside something that is no mapping")
    inside = {key: _changed_extra(before.get(key), each) for key, each in changes.inside.items()}
    return ({} if changes.afresh else before) | changes.set | inside
