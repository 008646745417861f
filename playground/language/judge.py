"""Judges of a reply in a text-only stage."""

import re
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from playground.contract.questions import SceneQuestion
from playground.contract.vocabulary import DEFAULT_VOCABULARY, Vocabulary
from playground.language.claims import TOPICS, ClaimChecker
from playground.language.comparison import Comparison
from playground.language.facts import plain
from playground.language.judgement import Judgement, failed, passed, unsure
from playground.language.meaning import Question
from playground.language.pleasantries import promises_to_act, substance
from playground.language.statements import StatementReader
from playground.language.tokens import Tokenizer
from playground.language.understanding import understand
from playground.world.cubes import CUBE
from playground.world.errors import plural
from playground.world.scene import Scene

__all__ = ["Judge", "Judgement", "OfflineJudge", "SceneJudge"]

MAX_LENGTH = 2000
"""Characters. A longer text is left to a person."""

_GIVES_UP = r"\b(not know|no idea|no clue|not tell|not say|dunno)\b"
_HEDGES = (
    r"\b(maybe|perhaps|probably|possibly|might|may|could|guess|think|believe|suppose|seems?|likely|unsure|not sure|"
    r"about|around|roughly|approximately|almost|nearly|least|than|if|unless|wait|correction|i mean)\b|[?~]"
)
_SHORT = 8
"""Words. In a longer reply, an "or" need not be about the answer."""


class Judge(Protocol):
    def judge(self, question: str, prompt: str, expected: str | None, reply: str) -> Judgement:
        """Whether `reply` answers `question`. `expected` is None when the stage has only a free-form `prompt`."""


@runtime_checkable
class SceneJudge(Protocol):
    """A judge that does better when it can see the scene."""

    def seeing(self, scene: Scene, vocabulary: Vocabulary) -> Judge: ...


@dataclass(frozen=True)
class OfflineJudge:
    """Needs no model, and in doubt is unsure.

    A reply to a question that the scene answers has each of its claims checked against the scene.
    Any other has its facts compared with those of the expected answer.
    """

    scene: Scene | None = None
    vocabulary: Vocabulary = DEFAULT_VOCABULARY

    def seeing(self, scene: Scene, vocabulary: Vocabulary) -> Judge:
        return OfflineJudge(scene, vocabulary)

    def judge(self, question: str, prompt: str, expected: str | None, reply: str) -> Judgement:
        if not reply.strip():
            return failed("The reply is empty.")
        if expected is None:
            return unsure("The stage gives a prompt and no expected answer, so a person must judge.")
        if max(map(len, (question, expected, reply))) > MAX_LENGTH and reply != expected:
            return unsure(f"A text is longer than {MAX_LENGTH} characters, so a person must judge.")
        if reply == expected or plain(reply) == plain(expected) != "":
            return passed("The reply is the expected answer.")
        said = substance(reply, f"{question} {expected}")
        if not said:
            promise = promises_to_act(reply)
            return (
                failed("A promise is no answer.") if promise else unsure("The reply states nothing about the present.")
            )
        if evasion := _evasion(question, expected, said):
            return evasion
        if self.scene and (asked := self._about_the_scene(question, expected, self.scene)):
            return self._by_its_claims(asked, said, self.scene)
        return Comparison(question, expected, said, self._own_nouns).judgement()

    def contradicts(self, question: str, truth: str, answer: str) -> bool:
        """Whether `answer` commits to something other than `truth`. One that only evades the question does not."""
        said = substance(answer, f"{question} {truth}")
        commits = bool(said) and _evasion(question, truth, said) is None
        return commits and self.judge(question, "", truth, answer).verdict == "fail"

    @property
    def _own_nouns(self) -> dict[str, str]:
        kinds = self.scene.kinds.items() if self.scene else ()
        words = {word: noun for noun, kind in kinds if noun != CUBE for word in (noun, *kind.words)}
        return words | {plural(word): noun for word, noun in words.items()}

    def _about_the_scene(self, question: str, expected: str, scene: Scene) -> SceneQuestion | None:
        """The question, if the scene as it stands gives the expected answer to it."""
        meaning = understand(question, scene, self.vocabulary)
        if not isinstance(meaning, Question) or meaning.question.topic not in TOPICS:
            return None
        answer = meaning.question.answer(scene)
        agrees = (
            answer == expected or Comparison(question, expected, answer, self._own_nouns).judgement().verdict == "pass"
        )
        return meaning.question if agrees else None

    def _by_its_claims(self, asked: SceneQuestion, said: str, scene: Scene) -> Judgement:
        reader = StatementReader(said, Tokenizer(scene, self.vocabulary), scene, asked.location)
        checker, answer = ClaimChecker(asked, scene), asked.answer(scene)
        checker.check(reader.read())
        is_so = {"Yes": True, "No": False}.get(answer.partition(",")[0])
        if is_so is not None and (not is_so) in reader.says:
            return failed(f"The reply says {'no' if is_so else 'yes'}. {answer}")
        for wanted, verdict, words in (
            (False, failed, "The scene does not bear out"),
            (None, unsure, "I cannot check"),
        ):
            if claim := next((claim for claim in checker.claims if claim.is_true is wanted), None):
                return verdict(f'{words} "{" ".join(claim.statement.words).strip(". ")}". {answer}')
        if left_out := checker.left_out():
            return failed(f"The reply leaves out {left_out}.")
        if is_so is not None if reader.says else checker.is_answered():
            return passed("The reply answers the question, and the scene bears out all that it says.")
        return unsure(f"What the reply says is so, but it does not seem to answer the question. {answer}")


def _evasion(question: str, expected: str, reply: str) -> Judgement | None:
    """The judgement of a reply that does not commit to one answer."""
    said, wanted = plain(reply), plain(expected)
    if said.strip(" ?") == plain(question).strip(" ?"):
        return failed("The reply only repeats the question.")
    if re.search(_GIVES_UP, said) and not re.search(_GIVES_UP, wanted):
        return unsure("The reply says that it does not know.")
    if re.search(r"\b(or|either)\b|/", wanted):
        return unsure("The expected answer offers alternatives, so a person must judge.")
    if re.search(r"\b(or|either)\b|/", said):
        is_plain = len(said.split()) <= _SHORT and not re.search(r"\b(no|not|none|nothing|never|without)\b", said)
        return (failed if is_plain else unsure)("The reply offers alternatives instead of one answer.")
    if hedge := re.search(_HEDGES, said):
        return unsure(f'The reply hedges with "{hedge[0]}".')
    return None
