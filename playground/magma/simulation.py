"""One task's environment. The scene is the truth: it is written into the environment before anything is read there."""

import threading
from collections.abc import Callable, Iterator, Mapping
from copy import deepcopy
from math import atan2, cos, dist, sin
from typing import Any

from playground.contract.errors import ScenarioError
from playground.engine.authors import AuthorError
from playground.magma import scenery
from playground.magma.importer import Importer
from playground.magma.scenery import orientation_of, position_of
from playground.magma.standins.backend import torch
from playground.magma.standins.bodies import Body
from playground.magma.standins.chance import drawing_from
from playground.magma.standins.poses import Row, numbers
from playground.world import kinematic
from playground.world.arm import grasp_point
from playground.world.geometry import Quaternion, Vec3
from playground.world.scene import Scene
from playground.world.things import TABLE, Place, Robot

EXTRA = "magma_extra_state"
GONE: Row = (100.0, 100.0, 0.0, 1.0, 0.0, 0.0, 0.0)
"""Where MAGMA sees an item that a person has taken away, as it cannot lose a body."""
KEPT_OBSERVATIONS = 4
"""A search tries many calls in one scene, and copying an observation is quicker than making it."""
_SAME = 2e-6
"""Poses pass through single precision."""

_Path = tuple[str, ...]


def _row(position: Vec3, orientation: Quaternion) -> Row:
    return (*position, orientation[3], *orientation[:3])


def _differs(first: Row, second: Row) -> bool:
    return dist(first, second) > _SAME


def _leaves(tree: Mapping[str, Any], path: _Path = ()) -> Iterator[tuple[_Path, Any]]:
    for key, value in tree.items():
        yield from _leaves(value, (*path, key)) if isinstance(value, Mapping) else [((*path, key), value)]


def _cloned(value: Any) -> Any:
    if isinstance(value, torch.Tensor):
        return value.clone()
    return {key: _cloned(each) for key, each in value.items()} if type(value) is dict else deepcopy(value)


class MagmaSimulation:
    """Threads may share one. Hold `lock` from `load` until the environment has been read."""

    __slots__ = (
        *("_anchors", "_buttons", "_extra", "_items", "_loaded", "_observed", "_others", "_seen", "_states"),
        *("env", "importer", "lock", "scene", "seed"),
    )

    def __init__(self, importer: Importer, environment: type, options: Mapping[str, Any], seed: int) -> None:
        self.importer, self.seed, self.lock = importer, seed, threading.RLock()
        self.env = self._built(environment, options, meshes=True)
        plain = self._built(environment, options, meshes=False)
        self._loaded: Scene | None = None
        self._observed: dict[int, tuple[Scene, Any]] = {}
        self._seen: tuple[Scene | None, Any] = (None, None)
        self._items = {body.name: body for body in self.env.scene.bodies if body.px_body_type == "dynamic"}
        self._buttons = {body.name: body for body in self.env.scene.bodies if scenery.is_button(body)}
        self._anchors: dict[str, Body] = {}
        self._extra = dict(_leaves(self.env.get_state_dict().get(EXTRA, {})))
        self._states = self._item_states()
        colors = {body.name: scenery.color_of(body) for body in plain.scene.bodies}  # A mesh has no one colour.
        self.scene = Scene(kinds={}, places=self._places(), kinematic=True, extra={"colors": colors})

    def __deepcopy__(self, memo: object) -> "MagmaSimulation":
        return self

    def _built(self, environment: type, options: Mapping[str, Any], *, meshes: bool) -> Any:
        with drawing_from(f"{self.seed}/scene"):
            env = environment(num_envs=1, obs_mode="state_dict")
            env.reset(seed=self.seed, options={**deepcopy(options), "use_visual_assets": meshes, "reconfigure": True})
        return env

    # The first scene

    def _item_states(self) -> dict[_Path, str]:
        """The saved flags that are 1 for a sound item, each with the name that the environment's code gives to 0."""
        constants: dict[str, Any] = {}
        for cls in type(self.env).__mro__:
            constants |= vars(self.importer.modules.get(cls.__module__, object))
        names = [name for name, value in constants.items() if name.endswith("_STATE") and value == 0]
        flags = [
            path for path, value in self._extra.items() if path[-1] in self._items and value.tolist() in ([0], [1])
        ]
        return dict.fromkeys(flags, names[0].removesuffix("_STATE").lower()) if names else {}

    def _points(self) -> dict[str, Row]:
        """The observation's entries that are poses of something fixed."""
        if not isinstance(extra := self.env.get_obs()["extra"], Mapping):
            problem = f"_get_obs_extra returned {extra!r:.80}. Return a dict of tensors."
            raise AuthorError.at(type(self.env).__name__, problem, self.env._get_obs_extra)
        entries = extra.items()
        poses = {name: entry.get("pose") if isinstance(entry, Mapping) else entry for name, entry in entries}
        moving = {*self._items, *self._buttons, *(name for name in poses if "tcp" in name.split("_"))}
        rows = {name: numbers(pose) for name, pose in poses.items() if name not in moving and torch.is_tensor(pose)}
        return {name: row for name, row in rows.items() if len(row) >= 7}

    def _places(self) -> tuple[Place, ...]:
        fixed = [body for body in self.env.scene.bodies if body not in (*self._items.values(), *self._buttons.values())]
        tables, points = [body for body in fixed if scenery.is_table(body)], self._points()
        places = [scenery.table_of(body, TABLE if len(tables) == 1 else body.name) for body in tables]
        free = [body for body in fixed if body not in tables]
        for name, row in sorted(points.items(), key=lambda point: all(body.name != point[0] for body in free)):
            here = [b for b in free if dist(b.row[:2], row[:2]) < 1e-3 and (b.name == name or b.name not in points)]
            here.sort(key=lambda body: (body.name != name, body.articulated))
            free = [body for body in free if body not in here]
            if here:
                self._anchors[name] = here[0]
                places.append(scenery.place_of(name, here, named=True))
            elif all(place.name != name for place in places):
                places.append(scenery.zone_of(name, row))
        for body in free:
            if any(body.shapes(visual=True)) and all(place.name != body.name for place in places):
                self._anchors[body.name] = body
                places.append(scenery.place_of(body.name, [body], named=False))
        self._others = {f"{number}/{body.name}": (body, body.row, body.values) for number, body in enumerate(fixed)}
        return tuple(places)

    def furnish(self, robots: list[str], attributes: Mapping[str, Any]) -> None:
        """Finish `scene`, once the task has named its robots."""
        faulty = {path[-1] for path in self._states if not self._extra[path].item()}
        sound_first = sorted(self._items.values(), key=lambda body: body.name in faulty)
        kinds, items = scenery.items_of(sound_first, self.scene.extra["colors"], attributes)
        by_name = {item.name: item for item in items}
        for (*_, name), state in self._states.items():
            item = by_name[name] = by_name[name].but(states={state: name in faulty})
            kinds[item.kind] = kinds[item.kind].but(states={state: False})
        arms = []
        for name, panda in zip(robots, self.env.pandas, strict=True):
            arm = kinematic.arm_at(grasp_point(panda.robot.values), panda.robot.values[0], kinematic.FINGERS_OPEN)
            arms.append(_standing(Robot(name=name, arm=arm), panda.robot.row))
        scene = self.scene.but(
            kinds=scenery.with_synonyms(kinds, self.scene.places),
            items=tuple(by_name[name] for name in self._items),
            buttons=tuple(map(scenery.button_of, self._buttons.values())),
            robots=tuple(arms),
            extra=self._read_extra(self._extra),
        )
        scene, centre = kinematic.settled(scene), self._points().get(TABLE)
        others = [place for place in scene.places if place.kind != "table"]
        for table in (place for place in scene.places if place.kind == "table"):
            scene = scene.with_place(
                scenery.with_cells(table, (centre[0], centre[1]) if centre else None, scene.items, others)
            )
        self.scene = scene

    # From a scene to MAGMA

    def load(self, scene: Scene) -> None:
        if scene is self._loaded:
            return
        self._loaded = None
        moved, items = scene.extra.get("bodies", {}), {item.name: item for item in scene.items}
        for key, (body, row, values) in self._others.items():
            body.row, body.values = (tuple(moved[key][:7]), tuple(moved[key][7:])) if key in moved else (row, values)
        for name, body in self._items.items():
            body.row = _row(items[name].position, items[name].orientation) if name in items else GONE
        for place in scene.places:
            if place.name in self._anchors:
                self._anchors[place.name].row = _row((*place.position, place.elevation), place.orientation)
        for button in scene.buttons:
            body = self._buttons[button.name]
            body.values = (max(body.joints[0].limits, key=abs) if button.pressed else 0.0,)
        for robot, panda in zip(scene.robots, self.env.pandas, strict=True):
            base, hand = robot.yaw / 2, (robot.yaw + robot.arm.yaw) / 2
            panda.robot.row, panda.robot.values = (*robot.position, cos(base), 0.0, 0.0, sin(base)), robot.arm.joints
            panda.tcp.row = (*kinematic.hand_of(robot), 0.0, cos(hand), sin(hand), 0.0)
        if self._extra:
            saved: dict[str, Any] = {}
            for path, model in self._extra.items():
                if state := self._states.get(path):
                    value = [int(path[-1] not in items or not items[path[-1]].states[state])]
                else:
                    value = scene.extra["/".join(path)]
                branch = saved
                for key in path[:-1]:
                    branch = branch.setdefault(key, {})
                branch[path[-1]] = torch.tensor(value, dtype=model.dtype)
            self.env.set_magma_extra_state(saved)
        self._loaded = scene

    def observe(self, scene: Scene) -> Any:
        """An observation of its own for the caller, as tools write into theirs. The robots are left as in `scene`."""
        with self.lock:
            self.load(scene)
            kept = self._observed.pop(id(scene), None) or (scene, self.env.get_obs())
            self._observed[id(scene)] = kept
            if len(self._observed) > KEPT_OBSERVATIONS:
                del self._observed[next(iter(self._observed))]
            return _cloned(kept[1])

    def shared_observation(self, scene: Scene) -> Any:
        """One for all of a stage's goals, as in MAGMA."""
        seen, observation = self._seen
        if seen is not scene:
            self._seen = scene, (observation := self.observe(scene))
        return observation

    # From MAGMA to a scene

    def changed(self, scene: Scene, change: Callable[[dict[str, Any]], Any]) -> Scene:
        """The scene after `change` has edited its saved state, or returned another."""
        with self.lock:
            self.load(scene)
            saved = self.env.get_state_dict()
            saved = change(saved) or saved
            self._loaded = None
            self.env.set_state_dict(saved)
            return kinematic.settled(self._read(scene, dict(_leaves(saved.get(EXTRA, {})))))

    def _read(self, scene: Scene, extra: Mapping[_Path, Any]) -> Scene:
        for item in scene.items:
            if (body := self._items.get(item.name)) and _differs(body.row, _row(item.position, item.orientation)):
                scene = scene.with_item(item.but(position=position_of(body.row), orientation=orientation_of(body.row)))
        for path, state in self._states.items():
            if scene.states.get(path[-1], {}).get(state) == bool(extra[path].item()):
                scene = scene.set_states(path[-1], {state: not extra[path].item()})
        for place in scene.places:
            before = _row((*place.position, place.elevation), place.orientation)
            if (body := self._anchors.get(place.name)) and _differs(body.row, before):
                x, y, z = position_of(body.row)
                scene = scene.with_place(place.but(position=(x, y), elevation=z, orientation=orientation_of(body.row)))
        for name, body in self._buttons.items():
            pressed = abs(body.values[0]) > max(map(abs, body.joints[0].limits)) / 2
            scene = scene.set_button(name, pressed=pressed)
        robots = zip(scene.robots, self.env.pandas, strict=True)
        arms = tuple(_standing(robot, panda.robot.row) for robot, panda in robots)
        return scene.but(robots=arms, extra=self._read_extra(extra))

    def _read_extra(self, extra: Mapping[_Path, Any]) -> dict[str, Any]:
        """What items, places and robots do not hold: other saved values, and fixed bodies that have changed."""
        if extra.keys() != self._extra.keys():
            raise ScenarioError(f"{EXTRA} must keep its entries. Give each one a value in _initialize_episode.")
        data = {"/".join(path): value.tolist() for path, value in extra.items() if path not in self._states}
        anchored, moved = self._anchors.values(), {}
        for key, (body, row, values) in self._others.items():
            if _differs(body.values, values) or (body not in anchored and _differs(body.row, row)):
                moved[key] = [round(number, 6) for number in (*body.row, *body.values)]
        return data | ({"bodies": moved} if moved else {})


def _standing(robot: Robot, row: Row) -> Robot:
    """The robot with its base at a pose."""
    yaw = 2 * atan2(row[6], row[3])
    yaw = round(atan2(round(sin(yaw), 6) + 0.0, cos(yaw)), 5)
    return (
        robot
        if (position_of(row), yaw) == (robot.position, robot.yaw)
        else robot.but(position=position_of(row), yaw=yaw)
    )
