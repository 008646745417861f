"""Judges of a reply in a text-only stage."""

from typing import Literal, Protocol

from playground.world.record import Record


class Judgement(Record):
    verdict: Literal["pass", "fail", "unsure"]
    reason: str


class Judge(Protocol):
    def judge(self, question: str, prompt: str, expected: str | None, reply: str) -> Judgement:
        """Whether `reply` answers `question`. `expected` is None when the stage has only a free-form `prompt`."""


class OfflineJudge:
    """Compares a reply with the expected answer, with no model."""

    def judge(self, question: str, prompt: str, expected: str | None, reply: str) -> Judgement:
        if expected is not None and reply.casefold().split() == expected.casefold().split():
            return Judgement(verdict="pass", reason="The reply is the expected answer.")
        return Judgement(verdict="unsure", reason="A person must judge this reply.")
