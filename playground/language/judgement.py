"""What a judge says of a reply."""

from typing import Literal

from playground.world.record import Record


class Judgement(Record):
    verdict: Literal["pass", "fail", "unsure"]
    reason: str


def passed(reason: str) -> Judgement:
    return Judgement(verdict="pass", reason=reason)


def failed(reason: str) -> Judgement:
    return Judgement(verdict="fail", reason=reason)


def unsure(reason: str) -> Judgement:
    return Judgement(verdict="unsure", reason=reason)
