"""A guard against regressions in typed language, on wordings of our own. `wordings.yaml` explains the labels."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import permutations, product
from pathlib import Path
from random import Random
from typing import Literal, NamedTuple

import yaml

from benchmarks.measure import Result
from playground.contract.vocabulary import DEFAULT_VOCABULARY
from playground.language import understand
from playground.language.meaning import (
    Action,
    Command,
    Context,
    Meaning,
    Open,
    Press,
    Question,
    Request,
    RunQuestion,
    Wish,
)
from playground.world.cubes import Cube
from playground.world.geometry import CUBE_SIZE, HOVER_HEIGHT, Vec2
from playground.world.layout import SceneOptions, lay_out
from playground.world.record import Record
from playground.world.scene import Scene
from playground.world.things import GRIPPER, TABLE

WORDINGS = Path(__file__).with_name("wordings.yaml")
NOTHING = "nothing"

Verdict = Literal["right", "refused", "wrong"]


class Change(NamedTuple):
    """A cube's move or, with no target, a button's press. In a label, None stands for any."""

    name: str | None
    color: str | None = None
    source: str | None = None
    target: str | None = None

    def allows(self, other: "Change") -> bool:
        return all(wanted in (None, found) for wanted, found in zip(self, other, strict=True))


class Setting(Record):
    trays: tuple[str, ...] = ()
    cubes: dict[str, Vec2 | str] = {}
    buttons: tuple[str, ...] = ()
    pressed: tuple[str, ...] = ()

    def scene(self) -> Scene:
        scene = lay_out(SceneOptions(colors=self.trays, buttons=self.buttons), Random(0))
        for name, place in self.cubes.items():
            if not isinstance(place, str):
                location, position = TABLE, (*place, CUBE_SIZE / 2)
            else:
                location, position = place, _spot(scene, place)
            cube = Cube(name=name, color=name.partition("_")[0], location=location, position=position)
            scene = scene.but(cubes=(*scene.cubes, cube))
        for name in self.pressed:
            scene = scene.set_button(name, pressed=True)
        return scene


class Line(Record):
    text: str
    scene: str = ""
    after: str = ""
    does: str | None = None
    answer: str | None = None
    command: tuple[Action, ...] = ()


class Wordings(Record):
    scenes: dict[str, Setting]
    openings: dict[str, Line]
    lines: dict[str, tuple[Line, ...]]


def run() -> list[Result]:
    wordings = load()
    lines = [line for group in wordings.lines.values() for line in group]
    meant = Counter(verdict_on(line, wordings) for line in lines if line.does != NOTHING)
    unmeant = Counter(verdict_on(line, wordings) for line in lines if line.does == NOTHING)
    return [
        Result(
            what=f"Understood, of {meant.total()} wordings of our own that should be",
            measured=100 * meant["right"] / meant.total(),
            unit="%",
            goal=90,
            bound="at least",
        ),
        Result(
            what=f"Acted on wrongly, of those and {unmeant.total()} that should be turned down",
            measured=meant["wrong"] + unmeant["wrong"],
            unit="lines",
            goal=0,
        ),
    ]


def load() -> Wordings:
    return Wordings.model_validate(yaml.safe_load(WORDINGS.read_text(encoding="utf-8")))


def verdict_on(line: Line, wordings: Wordings) -> Verdict:
    """Type the line, after its opening if it has one. An opening that goes amiss gives the line its verdict."""
    opening = wordings.openings[line.after] if line.after else None
    scene, context = wordings.scenes[(opening or line).scene].scene(), Context()
    if opening:
        meaning = understand(opening.text, scene, DEFAULT_VOCABULARY, context)
        verdict = judge(meaning, opening, scene)
        if verdict != "right" or not isinstance(meaning, Request):
            return verdict
        scene, context = next(_courses(meaning.wishes, scene))[-1], meaning.context
    return judge(understand(line.text, scene, DEFAULT_VOCABULARY, context), line, scene)


def judge(meaning: Meaning, line: Line, scene: Scene) -> Verdict:
    """A request is right only if every way of meeting it is. A line to be turned down must move nothing."""
    match meaning:
        case Request(wishes=wishes):
            courses = list(_courses(wishes, scene))
            right = bool(line.does and courses) and all(
                _follows(_steps(line.does or NOTHING), wishes, course) for course in courses
            )
        case Question(question=question):
            right = line.answer is not None and _states(question.answer(scene), line.answer, scene)
        case Command(action=action):
            right = action in line.command or (action in ("help", "thank") and line.does == NOTHING)
        case RunQuestion():
            right = False
        case _:
            return "right" if line.does == NOTHING else "refused"
    return "right" if right else "wrong"


def _steps(label: str) -> list[list[Change]]:
    """The changes that a label asks for, grouped into steps that must come in order."""
    if label == NOTHING:
        return []
    return [[change for part in step.split(" + ") for change in _wanted(part)] for step in label.split(" then ")]


def _wanted(part: str) -> list[Change]:
    match part.split():
        case [button]:
            return [Change(button)]
        case [cube, ">", target]:
            return [Change(cube, target=target)]
        case [count, color, source, ">", target]:
            return [Change(None, None if color == "any" else color, source, target)] * int(count)
    raise ValueError(f'{WORDINGS.name}: "{part}" is neither a move nor a press.')


def _courses(wishes: Sequence[Wish], scene: Scene) -> Iterator[list[Scene]]:
    """Each way of granting the wishes in turn, as the scene at the start and after each wish."""
    if not wishes:
        yield [scene]
        return
    for outcome in _outcomes(wishes[0], scene):
        for rest in _courses(wishes[1:], outcome):
            yield [scene, *rest]


def _outcomes(wish: Wish, scene: Scene) -> Iterator[Scene]:
    """Each scene that grants the wish with no needless move."""
    if isinstance(wish, Press):
        yield scene.set_button(wish.button, pressed=True)
        return
    if isinstance(wish, Open):
        yield scene.set_open(wish.place, open=wish.open)
        return
    start = scene.objects
    choices = {
        cube.name: sorted({cube.location, *(quota.location for quota in wish.quotas if cube.name in quota.items)})
        for cube in scene.cubes
    }
    ends = (dict(zip(choices, places, strict=True)) for places in product(*choices.values()))
    ways = [
        end.items() - start.items()
        for end in ends
        if all(sum(end[name] == quota.location for name in quota.items) >= quota.count for quota in wish.quotas)
    ]
    for way in ways:
        if not any(other < way for other in ways):
            outcome = scene
            for name, location in sorted(way):
                outcome = outcome.with_cube(scene.cube(name).but(location=location, position=_spot(outcome, location)))
            yield outcome


def _spot(scene: Scene, location: str) -> tuple[float, float, float]:
    return (0.48, 0.0, HOVER_HEIGHT) if location == GRIPPER else scene.free_spot(location)


def _follows(steps: list[list[Change]], wishes: Sequence[Wish], course: list[Scene]) -> bool:
    """Whether the wishes can be cut into stretches that make the changes of one step each, and no others."""
    if not steps:
        return not _changes(wishes, course[0], course[-1])
    return any(
        _pair_off(steps[0], _changes(wishes[:cut], course[0], course[cut]))
        and _follows(steps[1:], wishes[cut:], course[cut:])
        for cut in range(1, len(wishes) + 1)
    )


def _changes(wishes: Sequence[Wish], before: Scene, after: Scene) -> list[Change]:
    presses = [Change(wish.button) for wish in wishes if isinstance(wish, Press)]
    return presses + [
        Change(old.name, old.color, old.location, new.location)
        for old, new in zip(before.cubes, after.cubes, strict=True)
        if old.location != new.location
    ]


def _pair_off(wanted: list[Change], made: list[Change]) -> bool:
    return len(wanted) == len(made) and any(all(map(Change.allows, wanted, order)) for order in permutations(made))


def _states(answer: str, label: str, scene: Scene) -> bool:
    """Whether the answer holds the label's facts and, if those name objects, no other object."""
    words, facts = set(re.findall(r"\w+", re.sub(r" tray\b", "_tray", answer.lower()))), set(label.split())
    named = facts & scene.objects.keys()
    return facts <= words and (not named or named == words & scene.objects.keys())
