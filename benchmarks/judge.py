"""How the offline judge fares on replies written apart from its rules. `replies.yaml` explains the labels."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

import yaml

from benchmarks.measure import Result
from playground.contract.questions import SceneQuestion
from playground.language.judge import Judgement, OfflineJudge
from playground.world.layout import SceneOptions, lay_out
from playground.world.record import Record

REPLIES = Path(__file__).with_name("replies.yaml")


class Case(Record):
    scene: str
    question: SceneQuestion | None = None
    asked: str = ""
    answer: str = ""
    right: tuple[str, ...]
    wrong: tuple[str, ...]


class Replies(Record):
    scenes: dict[str, SceneOptions]
    pressed: tuple[str, ...]
    cases: tuple[Case, ...]


def run() -> list[Result]:
    counts = Counter("unsure" if found.verdict == "unsure" else found.verdict == label for _, label, found in judged())
    return [
        Result(
            what=f"Decided, of {counts.total()} replies phrased as chat models phrase them",
            measured=100 * (1 - counts["unsure"] / counts.total()),
            unit="%",
            goal=80,
            bound="at least",
        ),
        Result(what="Decided wrongly, of those", measured=counts[False], unit="replies", goal=0),
    ]


def judged() -> Iterator[tuple[str, str, Judgement]]:
    """Each reply, its right verdict, and the judge's."""
    replies = Replies.model_validate(yaml.safe_load(REPLIES.read_text(encoding="utf-8")))
    for case in replies.cases:
        scene = lay_out(replies.scenes[case.scene], Random(0))
        for name in set(replies.pressed).intersection(scene.objects):
            scene = scene.set_button(name, pressed=True)
        asked = case.question.text_in(scene) if case.question else case.asked
        answer = case.question.answer(scene) if case.question else case.answer
        for label, texts in (("pass", case.right), ("fail", case.wrong)):
            yield from ((text, label, OfflineJudge(scene).judge(asked, "", answer, text)) for text in texts)
