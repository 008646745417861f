"""Changes to the kinds, places and items that a draft declares. Each returns the draft's new data."""

from dataclasses import dataclass
from itertools import count
from typing import Any, Literal, NamedTuple

from playground.app.author.edits import ABSENT, Data, put
from playground.contract.environments import Environment
from playground.contract.errors import ScenarioError
from playground.world.geometry import Vec2
from playground.world.things import TABLE

Group = Literal["items", "places", "kinds"]
GROUPS: tuple[Group, ...] = ("items", "places", "kinds")
TWO_ARMS = ["left", "right"]
NEW_KIND: Data = {"shape": "box", "size": [0.05, 0.04, 0.04]}

_VOIDED_BY = {("items", "kind"): ("states",), ("items", "at"): ("position", "side"), ("places", "kind"): ("open",)}
"""The options that no longer make sense once another has changed."""


class Entry(NamedTuple):
    group: Group
    name: str


def usual_scene(environment: Environment) -> Data:
    return environment.scene.model_dump(mode="json", exclude_defaults=True)


def scene_to_write_out(environment: Environment) -> Data:
    """The environment's scene without long lists of parts, which a file inherits by leaving them out."""
    scene = usual_scene(environment)
    drawn = any("parts" in kind or "mesh" in kind for kind in scene.get("kinds", {}).values())
    return {field: value for field, value in scene.items() if field != "scenery" and not (drawn and field == "kinds")}


@dataclass(frozen=True)
class Declarations:
    data: Data
    usual: Data
    """The environment's scene, which gives each field that the draft leaves out."""

    @property
    def scene(self) -> Data:
        stated: Data = self.data.get("scene", {})
        return self.usual | stated

    def group(self, group: Group) -> dict[str, Data]:
        return {name: options or {} for name, options in (self.scene.get(group) or {}).items()}

    def find(self, name: str) -> Entry | None:
        """The item or the place of a name."""
        return next((Entry(group, name) for group in ("items", "places") if name in self.group(group)), None)

    def options(self, entry: Entry) -> Data:
        if entry.name not in (things := self.group(entry.group)):
            raise ScenarioError(f"{entry.name} is no longer in the scene.")
        return things[entry.name]

    def unused_name(self, group: Group, stem: str) -> str:
        stem, taken = stem.replace(" ", "_"), self._taken(group)
        return next(name for n in count(1) if (name := stem if n == 1 else f"{stem}_{n}").lower() not in taken)

    def added(self, entry: Entry, options: Data) -> Data:
        return self._with({entry.group: self.group(entry.group) | {entry.name: options}})

    def changed(self, entry: Entry, **changes: Any) -> Data:
        """None takes an option out."""
        before = self.options(entry)
        different = [key for key, value in changes.items() if before.get(key) != value]
        voided = {each: None for key in different for each in _VOIDED_BY.get((entry.group, key), ())}
        return self.added(
            entry, {key: value for key, value in (before | voided | changes).items() if value is not None}
        )

    def dropped(self, entry: Entry, position: Vec2, onto: str | None) -> Data:
        """After a drag on the plan. `onto` is the place or the stackable item under the pointer."""
        if entry.group == "items" and onto:
            return self.changed(entry, at=onto)
        rounded = [round(value, 2) + 0.0 for value in position]
        return self.changed(entry, at=None, side=None, position=rounded)

    def renamed(self, entry: Entry, name: str) -> Data:
        """The items and the stages that name it follow."""
        self.options(entry)
        if not name or name.lower() in self._taken(entry.group) - {entry.name.lower()}:
            raise ScenarioError(f'"{name:.80}" is taken. Choose another name.' if name else "It needs a name.")
        key = "kind" if entry.group == "kinds" else "at"
        things = {name if old == entry.name else old: each for old, each in self.group(entry.group).items()}
        items = things if entry.group == "items" else self.group("items")
        items = {each: item | {key: name} if item.get(key) == entry.name else item for each, item in items.items()}
        data = self._with({entry.group: things, "items": items})
        return data | {"stages": _renamed(data.get("stages", []), entry, name)}

    def removed(self, entry: Entry) -> Data:
        """What was at it goes on the table. A kind stays for as long as an item needs it."""
        items, options = self.group("items"), self.options(entry)
        if entry.group == "kinds":
            users = [name for name, item in items.items() if item.get("kind") == entry.name]
            if users and ("size" in options or "like" in options):
                raise ScenarioError(f"{users[0]} is of the kind {entry.name}. Remove it first, or change its kind.")
        else:
            items = {
                n: put(item, ("at",), ABSENT) if item.get("at") == entry.name else item for n, item in items.items()
            }
        groups = {"items": items}
        left = groups.get(entry.group, self.group(entry.group))
        return self._with(groups | {entry.group: {name: each for name, each in left.items() if name != entry.name}})

    def with_arms(self, *, two: bool) -> Data:
        """The arms stand elsewhere, so everything is laid out anew."""
        kept: Data = {
            group: {
                name: {key: value for key, value in options.items() if key not in ("side", "position")}
                for name, options in self.group(group).items()
            }
            for group in GROUPS[:2]
        }
        return self._with({"robots": TWO_ARMS if two else [], **kept})

    def _taken(self, group: Group) -> set[str]:
        others = [TABLE, *self.group("items"), *self.group("places"), *self.scene.get("buttons", ())]
        return {name.lower() for name in (self.group("kinds") if group == "kinds" else others)}

    def _with(self, fields: Data) -> Data:
        data = self.data
        for field, value in fields.items():
            if value != (self.scene.get(field) or type(value)()):
                data = put(data, ("scene", field), value if value or self.usual.get(field) else ABSENT)
        return data


def _renamed(value: Any, entry: Entry, name: str, key: str = "") -> Any:
    if isinstance(value, dict):
        return {each: _renamed(inner, entry, name, each) for each, inner in value.items()}
    if isinstance(value, list):
        return [_renamed(inner, entry, name, key) for inner in value]
    names_it = key == "kind" if entry.group == "kinds" else key not in ("type", "kind", "color", "state", "value")
    return name if names_it and value == entry.name else value
