"""MAGMA's goals. Their verdicts and their counts both come from their own `verify`."""

import re
from collections.abc import Iterator, Mapping
from copy import copy
from typing import Any

from playground.contract.goals import BaseGoal, Explanation, checked_verdict
from playground.contract.wording import join
from playground.magma.mistakes import missing_entry
from playground.magma.simulation import MagmaSimulation
from playground.magma.standins.backend import torch
from playground.magma.wrapping import Wrapper, named_after, number
from playground.world.scene import Scene

_BOUNDS = ("minimum", "expected", "nb", "maximum")
"""The attributes in which goals keep the count that they compare with."""
_UNSAID = re.compile(rf"name|metadata|thresh.*|_.*|{'|'.join(_BOUNDS)}")


def wrap_goal(original: Any, simulation: MagmaSimulation, stage: type) -> "MagmaGoal":
    """`stage` is the class of MAGMA's stage that holds it."""
    return named_after(original, MagmaGoal)(original, simulation, stage)


class MagmaGoal(Wrapper, BaseGoal):
    def __init__(self, original: Any, simulation: MagmaSimulation, stage: type) -> None:
        self.original, self.simulation, self.stage = original, simulation, stage

    def verify(self, scene: Scene) -> int:
        observation = self.simulation.shared_observation(scene)
        try:
            result = self.original.verify(observation)
        except KeyError as error:
            raise missing_entry(error, observation, self.original, self.stage) from error
        return checked_verdict(self.original.verify, number(result))

    def explain(self, scene: Scene) -> Explanation:
        goal, known = self.original, {*scene.objects, *scene.locations}
        text, holds = _text(goal, scene), self.verify(scene) == 1
        objects = tuple(dict.fromkeys(word for word in _words(_data(goal)) if word in known))
        parts = tuple(wrap_goal(part, self.simulation, self.stage).report(scene) for part in _parts(goal))
        astray = [f"{name} is {scene.at(where)}" for name in objects[:3] if (where := scene.location_of(name))]
        plain = Explanation(text=text, have=int(holds), need=1, objects=objects, parts=parts)
        bound = next((name for name in _BOUNDS if type(getattr(goal, name, None)) is int), None)
        count = self._count(bound, scene) if bound else None
        if bound is None or count is None:
            unmet = [part.text for part in parts if part.verdict != 1]
            return plain if holds else plain.but(missing="; ".join(unmet or astray))
        wanted = getattr(goal, bound)
        if bound == "maximum" or count > wanted == 0 or (count > wanted and bound != "minimum"):
            over = max(0, count - wanted)
            return plain.but(need=max(over, 1), missing=f"it counts {count}, {over} too many" if over else "")
        if wanted < 1 or holds != (count >= wanted):
            return plain
        missing = "" if holds else f"{wanted - count} more to go"
        return plain.but(have=count, need=wanted, missing=missing, cumulative=bound != "expected")

    def _count(self, bound: str, scene: Scene) -> int | None:
        """The count behind the verdict, found by asking the goal again with every bound. None if there is none."""
        observation, probe = self.simulation.shared_observation(scene), copy(self.original)
        bounds = range(len(scene.objects) + 2)

        def ask(value: Any) -> list[Any]:
            setattr(probe, bound, value)
            try:
                return list(probe.verify(observation).reshape(-1).tolist())
            except Exception:  # It need not cope with bounds that it was not built with.
                return []

        verdicts = ask(torch.arange(len(bounds)))
        if len(verdicts) != len(bounds):
            verdicts = [verdict for value in bounds for verdict in ask(value) or [0]]
        passing = [value for value in bounds if verdicts[value] == 1]
        if bound == "maximum":
            return passing[0] if passing and passing == list(bounds[passing[0] :]) else None
        if bound == "minimum":
            return max(passing, default=0) if passing == list(bounds[: len(passing)]) != list(bounds) else None
        return passing[0] if len(passing) == 1 else None


def _parts(goal: Any) -> list[Any]:
    return list(goal.goals) if _core_name(goal) in ("And", "Or") else []


def _core_name(goal: Any) -> str | None:
    """The class of MAGMA's core whose `verify` it uses."""
    verify = type(goal).verify
    return verify.__qualname__.partition(".")[0] if verify.__module__.startswith("magma_core.") else None


def _text(goal: Any, scene: Scene) -> str:
    match _core_name(goal):
        case "At":
            return f"{goal.obj} {scene.at(goal.location)}"
        case "On":
            return f"{goal.top_object} on {goal.bottom_object}"
        case "NotAt":
            return f"{goal.obj} not in {join(goal.locations, 'or')}"
        case "AtLeastCountAt":
            return f"{join(goal.objects, 'or')} {scene.at(goal.location)}"
        case "ExactCountAt":
            return f"exactly {goal.expected} of {join(goal.objects)} {scene.at(goal.location)}"
        case "MaxAt":
            return f"at most {goal.maximum} of {join(goal.objects)} {scene.at(goal.location)}"
        case "And":
            return "all of these"
        case "Or":
            return "one of these"
    words = " ".join(re.findall(r"[A-Z]+[a-z\d]*|[a-z\d]+", type(goal).__name__.removesuffix("Goal"))).lower()
    if hasattr(goal, "minimum"):
        words = words.removeprefix("at least ")
    said = {name: phrase for name, value in _data(goal).items() if (phrase := _phrase(value))}
    labels = {name: name.replace("_", " ") for name in said if len(said) > 1 and name.replace("_", " ") != words}
    details = [f"{labels.get(name, '')} {phrase}".strip() for name, phrase in said.items()]
    details += [f"at most {goal.maximum}"] if hasattr(goal, "maximum") else []
    return f"{words.capitalize()}: {'; '.join(details)}" if details else words.capitalize()


def _data(goal: Any) -> dict[str, Any]:
    return {name: value for name, value in vars(goal).items() if not _UNSAID.fullmatch(name)}


def _phrase(value: Any) -> str:
    """Plain data in words: `{"Hall1": {"pen": 2}}` is "Hall1 (2 pen)". Anything else is left out."""
    if isinstance(value, Mapping):
        return ", ".join(filter(None, (_pair(str(key), item) for key, item in value.items())))
    if isinstance(value, list | tuple | set | frozenset):
        members = sorted(value, key=str) if isinstance(value, set | frozenset) else value
        return ", ".join(filter(None, map(_phrase, members)))
    return str(value) if isinstance(value, str | int) else ""


def _pair(key: str, value: Any) -> str:
    if type(value) is int:
        return "" if not value else f"{value} in state {key}" if key.isdecimal() else f"{value} {key}"
    if isinstance(value, str):
        return f"{key} → {value}"
    return f"{key} ({inner})" if (inner := _phrase(value)) else ""


def _words(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping | list | tuple | set | frozenset):
        members = (
            value.items()
            if isinstance(value, Mapping)
            else value
            if isinstance(value, list | tuple)
            else sorted(value, key=str)
        )
        yield from (word for member in members for word in _words(member))
