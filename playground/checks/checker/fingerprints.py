"""A task as text that two builds of one seed must agree on, in any process."""

import json
import re
from itertools import takewhile
from operator import eq
from typing import Any

from playground.checks.checker.trying import trying
from playground.contract.specs import Specified
from playground.engine.authors import authors_code, copied
from playground.engine.state import Slot, State
from playground.engine.verification import explain
from playground.world.scene import Scene

Fingerprint = dict[str, str]
"""The text of each part, by its name in a message. What people see comes first."""

_EXCERPT = 70


def fingerprint(state: State) -> Fingerprint:
    scene = state.setup.scene
    stages = {f"stage {number} ({slot.row.name})": slot for number, slot in enumerate(state.slots, 1)}
    parts = {
        "the number of stages": len(stages),
        **{f"the instruction of {name}": slot.row.instruction for name, slot in stages.items()},
        "the scene": scene.objects,
        "the scene's layout": scene.model_dump(mode="json"),
        "the attributes": state.attributes,
        "the memory": state.setup.memory,
        **{f"the declaration of {name}": _declared(slot, scene) for name, slot in stages.items()},
    }
    return {name: _text(part) for name, part in parts.items()}


def difference(one: Fingerprint, other: Fingerprint) -> str | None:
    """The first, as a clause."""
    for name, text in one.items():
        if name not in other:
            return f"only one of them has {name}"
        if text != other[name]:
            alike = sum(takewhile(bool, map(eq, text, other[name])))
            start = max(0, alike - _EXCERPT // 2)
            return f"{name} is {_excerpt(text, start)} in one and {_excerpt(other[name], start)} in the other"
    return None


def _declared(slot: Slot, scene: Scene) -> dict[str, Any]:
    """Of a stage that cannot be saved, only what it shows. The order of a goal's names is left out."""
    stage = slot.stage
    found: dict[str, Any] = {"budgets": (slot.row.target, slot.row.limit), "description": slot.row.description}
    with trying():
        found["goals"] = [(goal.goal, sorted(goal.objects), goal.need) for goal in explain(stage, scene)]
    with trying(), authors_code("The expected answer"):
        found["answer"] = copied(stage).expected_answer(scene) if slot.row.kind == "question" else None
    with trying(), authors_code("Saving it"):
        written: Specified = stage.as_written
        arguments = written.to_spec()["arguments"]
        found["arguments"] = {
            name: _unordered(value) if name == "goals" else value for name, value in arguments.items()
        }
    return found


def _unordered(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _unordered(item) for key, item in value.items()}
    return sorted(map(_unordered, value), key=_text) if isinstance(value, list) else value


def _text(value: object) -> str:
    return json.dumps(_plain(value), ensure_ascii=False)


def _plain(value: Any) -> Any:
    """Without what may differ between equal values: the order of a set or of a mapping's keys, and addresses."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, dict):
        return dict(sorted(((str(key), _plain(item)) for key, item in value.items()), key=lambda pair: pair[0]))
    if isinstance(value, set | frozenset):
        return sorted(map(_text, value))
    return list(map(_plain, value)) if isinstance(value, list | tuple) else re.sub(r" at 0x\w+", "", repr(value))


def _excerpt(text: str, start: int) -> str:
    if len(text) <= _EXCERPT:
        return text
    return f"{'...' if start else ''}{text[start : start + _EXCERPT]}{'...' if start + _EXCERPT < len(text) else ''}"
