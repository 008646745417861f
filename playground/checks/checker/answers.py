"""`wrong-answer`: an expected answer that is empty, or untrue of the scene when the question is asked."""

import re
from collections.abc import Mapping

from playground.checks.checker.readings import InstructionReading
from playground.checks.checker.report import Findings, label
from playground.checks.checker.route import Leg, Route
from playground.checks.checker.trying import opening
from playground.contract.questions import SceneQuestion
from playground.engine.moves import Reply
from playground.engine.step import allows
from playground.language import Question
from playground.language.judge import OfflineJudge
from playground.world.scene import Scene

_BY_COLOR = ("sorted", "misplaced", "count_misplaced")
"""The topics that are answered as if each item belonged in the place of its colour."""
_OF_SIGHT = re.compile(r"\b(see|seen|sight|visible|find|found|tell|hidden)\b", re.IGNORECASE)


def find_wrong_answers(findings: Findings, route: Route, readings: Mapping[int, InstructionReading]) -> None:
    instructed = False
    for leg in route.legs:
        asked, reading = leg.way.states[-1], readings.get(leg.index)
        instructed = instructed or leg.row.kind == "action"
        if leg.row.kind != "question" or (expected := asked.expected_answer) is None:
            continue
        name, moves = label(asked, leg.index), [*route.moves_to(leg.index), *opening(leg.entry)]
        if not expected:
            message = f"{name} expects an empty answer, so there is nothing to judge a reply by."
            findings.add("wrong-answer", leg.index, message, 'Give the answer in words, such as "none".', moves)
        elif (
            reading
            and (question := _about_the_scene(leg, reading))
            and not (instructed and question.topic in _BY_COLOR)
        ):
            judge, truth = OfflineJudge(asked.scene, asked.setup.vocabulary), question.answer(asked.scene)
            judged = judge.judge(reading.words, "", expected, truth)
            contradicts = judged.verdict != "pass" and judge.contradicts(reading.words, truth, expected)
            if contradicts and not _turns_on_the_unseen(question, asked.scene, expected):
                findings.add(
                    "wrong-answer",
                    leg.index,
                    f'{name} asks "{reading.words}" and expects "{expected}", but by then the true answer is "{truth}"',
                    "Correct the answer, or use SceneQuestionStage, which works it out from the scene.",
                    [*moves, Reply(text=truth, verdict=judged.verdict, reason=judged.reason)],
                )


def _turns_on_the_unseen(question: SceneQuestion, scene: Scene, expected: str) -> bool:
    """Whether an answer such as "I can't see it" may be right, since a closed drawer hides what is asked about."""
    closed = {place.name for place in scene.places if place.open is False}
    seen = scene.but(items=tuple(item for item in scene.items if scene.place_of(item.name) not in closed))
    return bool(_OF_SIGHT.search(expected)) and question.answer(seen) != question.answer(scene)


def _about_the_scene(leg: Leg, reading: InstructionReading) -> SceneQuestion | None:
    """The question, if the scene in which it arrives settles it. A state may be one that a tool has yet to reveal."""
    slot = leg.entry.slots[leg.index]
    may_act = any(allows(slot, name) and not tool.is_detection for name, tool in leg.entry.setup.tools.items())
    if not isinstance(reading.meaning, Question) or not (leg.is_sound and reading.complete):
        return None
    question = reading.meaning.question
    return None if may_act and slot.row.limit > 1 and (question.states or question.topic == "state") else question
