"""Data that instances share: class attributes, default arguments and module globals. Its changes can be undone."""

import sys
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import is_dataclass
from operator import is_
from types import FunctionType, ModuleType
from typing import Any, Self

from playground.catalog import Catalog, Source
from playground.checks.checker.report import Findings
from playground.checks.checker.route import Route
from playground.contract.specs import Specified, is_inside
from playground.contract.stages import BaseTaskStage
from playground.engine.moves import Call
from playground.solver.keys import frozen

MAX_WATCHED = 20_000
_CONTAINERS = (list, dict, set, deque)


def modules_of(catalog: Catalog, source: Source) -> set[str]:
    """Where a task's own code is. A scenario file may name the classes of any scenario."""
    preset = catalog.presets.get(source.preset or "")
    own = preset and catalog.scenarios[preset.scenario].package
    packages = [own] if own else [each.package for each in catalog.scenarios.values() if each.package]
    found = {name for package in packages for name in list(sys.modules) if is_inside(name, package)}
    return found | {preset.cls.__module__} if preset and own else found


class SharedData:
    """The shared data of some modules, as it was at one moment. As a context, it puts that back on leaving."""

    def __init__(self, modules: Iterable[str]) -> None:
        self._modules = set(modules)
        self._kept: dict[int, tuple[str, Any, Any]] = {}
        """By identity: each mutable thing's name, the thing, and a shallow copy of its content."""
        pending: deque[tuple[str, Any]] = deque((name, sys.modules.get(name)) for name in sorted(self._modules))
        while pending and len(self._kept) < MAX_WATCHED:
            name, thing = pending.popleft()
            if id(thing) not in self._kept and (content := self._content(thing)) is not None:
                self._kept[id(thing)] = (name, thing, content)
                pending.extend(_parts(name, thing, content))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.restore()

    def changes(self) -> list[str]:
        """What has changed since, in words."""
        names = []
        for name, thing, was in self._kept.values():
            now = self._content(thing)
            if isinstance(thing, type | ModuleType):
                names += [_member(thing, key) for key in {**was, **now} if was.get(key, was) is not now.get(key, now)]
            elif not _same(was, now):
                names.append(name)
        return list(dict.fromkeys(names))

    def restore(self) -> list[str]:
        """Undo the changes in place. Returns what they were."""
        if changes := self.changes():
            for _, thing, was in self._kept.values():
                if not _same(was, now := self._content(thing)):
                    _put_back(thing, was, now)
        return changes

    def _content(self, thing: Any) -> Any:
        """None for what is not watched."""
        if isinstance(thing, dict):
            return dict(thing)
        if isinstance(thing, (*_CONTAINERS, tuple)):
            return list(thing)
        if isinstance(thing, FunctionType):
            return _defaults(thing) if self._is_theirs(thing) or "." in thing.__qualname__ else None
        if isinstance(thing, ModuleType):
            watched = thing.__name__ in self._modules
        else:
            kind = thing if isinstance(thing, type) else type(thing)
            declaration = isinstance(thing, Specified) or (is_dataclass(kind) and kind.__name__.endswith("Parameters"))
            watched = self._is_theirs(kind) or (declaration and kind is not thing)
        if not watched or not hasattr(thing, "__dict__"):
            return None
        items = list(vars(thing).items())
        return {key: value for key, value in items if not isinstance(value, ModuleType) and not _is_pythons(key, value)}

    def _is_theirs(self, code: type | FunctionType) -> bool:
        extends_ours = isinstance(code, type) and issubclass(code, Specified)
        return code.__module__ in self._modules or (extends_ours and not is_inside(code.__module__, "playground"))


def report_sharing(
    findings: Findings, route: Route, index: int, changes: Sequence[str], doing: str = "Verifying"
) -> None:
    """Each piece of data is reported once, at the first stage that changes it."""
    if new := [name for name in changes if name not in findings.shared]:
        findings.shared.update(new)
        what = f"stage {index + 1} ({route.start.slots[index].row.name})" if index >= 0 else "the task"
        findings.add(
            "shared-state",
            index if index >= 0 else None,
            f"{doing} {what} changes {', '.join(new)}, which other instances share.",
            "Keep the data on self, and make it anew in the constructor: self.seen = [].",
            route.moves_to(index + 1),
        )


def verify_originals(
    findings: Findings, route: Route, authored: Mapping[int, BaseTaskStage], shared: SharedData
) -> None:
    """Verify the author's own objects along the route. The engine only calls copies, which hides what they share."""
    for leg in route.legs:
        stage = authored.get(leg.index)
        if stage is None or not leg.way.calls:
            continue
        keeps_data = frozen(leg.way.end.slots[leg.index].stage) != frozen(leg.entry.slots[leg.index].stage)
        later = {index: frozen(other) for index, other in authored.items() if keeps_data and index > leg.index}
        scenes = leg.scenes[1:]
        for move, scene, state in zip(leg.way.moves, scenes, (*leg.way.states[1:], leg.way.end), strict=True):
            with suppress(Exception):  # What raises in a run is reported by the walk.
                if isinstance(move, Call):
                    goals = min((goal.verify(scene) for goal in stage.goals), default=1)
                    stage_log = [log for log in state.full_log if log.stage_id == leg.index]
                    stage.combine_stage_completion(goals, stage.verif_log_completion(stage_log, list(state.full_log)))
        sharer = next((index for index, was in later.items() if frozen(authored[index]) != was), None)
        changes = shared.restore() or ([] if sharer is None else ["an object that a later stage holds too"])
        report_sharing(findings, route, leg.index, changes)


def with_own_attributes(stage: BaseTaskStage) -> BaseTaskStage:
    """A copy in which the stage and its goals each own their class's lists, dicts and sets, so a search is sound."""
    stage = deepcopy(stage)
    for thing in (stage, *stage.goals):
        for name in dir(type(thing)):
            value = getattr(type(thing), name, None)
            if isinstance(value, _CONTAINERS) and not name.startswith("__") and name not in vars(thing):
                vars(thing)[name] = deepcopy(value)
    return stage


def _is_pythons(key: str, value: object) -> bool:
    return key.startswith("__") and not isinstance(value, FunctionType)


def _defaults(function: FunctionType) -> dict[str, Any]:
    names = function.__code__.co_varnames[: function.__code__.co_argcount]
    positional = dict(zip(reversed(names), reversed(function.__defaults__ or ()), strict=False))
    return positional | (function.__kwdefaults__ or {})


def _member(owner: type | ModuleType, key: str) -> str:
    return f"the class attribute {owner.__name__}.{key}" if isinstance(owner, type) else f"the module global {key}"


def _parts(name: str, thing: Any, content: Any) -> list[tuple[str, Any]]:
    if isinstance(thing, type | ModuleType):
        members = [(_member(thing, key), getattr(value, "__func__", value)) for key, value in _plain(content)]
        return members + [(name, base) for base in (thing.__bases__ if isinstance(thing, type) else ())]
    if isinstance(thing, FunctionType):
        return [(f"the default of {key} in {thing.__qualname__}", value) for key, value in content.items()]
    return [(name, value) for value in (content.values() if isinstance(content, dict) else content)]


def _plain(content: Mapping[str, Any]) -> list[tuple[str, Any]]:
    return [(key, value) for key, value in content.items() if not isinstance(value, str | int | float)]


def _same(was: Any, now: Any) -> bool:
    if isinstance(was, dict):
        return was.keys() == now.keys() and all(value is now[key] for key, value in was.items())
    return len(was) == len(now) and all(map(is_, was, now))


def _put_back(thing: Any, was: Any, now: Any) -> None:
    if isinstance(thing, _CONTAINERS):
        thing.clear()
        if isinstance(thing, list | deque):
            thing.extend(was)
        else:
            thing.update(was)
        return
    writer: Any = type if isinstance(thing, type) else object  # Past the guard of a frozen dataclass.
    for key in now.keys() - was.keys():
        writer.__delattr__(thing, key)
    for key, value in was.items():
        if now.get(key, now) is not value:
            writer.__setattr__(thing, key, value)
