"""Comparing the facts of a reply with those of an expected answer, where the scene cannot settle it."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import combinations
from typing import get_args

from playground.contract.wording import join
from playground.language.facts import Fact, Facts, Kind, facts_in, plain
from playground.language.judgement import Judgement, failed, passed, unsure

_KINDS: tuple[Kind, ...] = get_args(Kind)
_ASKS_FOR: dict[Kind, str] = {
    "number": r"\bhow many\b|\bnumber of\b|^count\b",
    "place": r"\bwhere\b|\b(which|what) (tray|bin|box|bowl|place|location)",
    "color": r"\b(which|what) colou?r|\bcolou?rs? of\b",
}


class Comparison:
    def __init__(self, question: str, expected: str, reply: str, nouns: Mapping[str, str]) -> None:
        """`nouns` are the scene's own, each with the word that stands for all of its forms."""
        asked = plain(question)
        self.focus = next((kind for kind, pattern in _ASKS_FOR.items() if re.search(pattern, asked)), None)
        self.ordered = bool(re.search(r"\b(order|sequence|then|first)\b", f"{asked} {plain(expected)}"))
        self.is_a_statement = bool(re.search(r"\b(is|are|am|s|do|does|did|has|have)\b", plain(reply)))
        self.question = facts_in(re.sub(r"\b(holding|carrying)\b", "in the gripper", asked), nouns)
        self.expected = facts_in(expected, nouns, of_places=self.focus == "place")
        self.reply = facts_in(reply, nouns, of_places=self.focus == "place")
        given = {*self.question.stated, *self.expected.stated, *self.question.denied, *self.expected.denied}
        self.known = given | {Fact("color", _color(fact.value)) for fact in given if fact.kind == "cube"}
        self.news = [fact for fact in self.reply.stated if fact not in self.known]
        self.unread = [fact.value for fact in (*self.reply.stated, *self.reply.denied) if self._is_unread(fact)]

    def _is_unread(self, fact: Fact) -> bool:
        return fact.kind == "word" and fact not in self.known

    def judgement(self) -> Judgement:
        if len(self.reply.yes_or_no) > 1:
            return failed("The reply says both yes and no.")
        given = self.question.nouns | self.expected.nouns
        if self.expected.nouns - self.question.nouns - self.reply.nouns and self.reply.nouns - given and not self.focus:
            return failed(f"The reply speaks of a {min(self.reply.nouns - given)}, and the expected answer does not.")
        judgement = self._yes_or_no() if len(self.expected.yes_or_no) == 1 else self._facts()
        if self.unread and not (judgement.verdict == "fail" and self.reply.yes_or_no and self.expected.yes_or_no):
            return unsure(f'I cannot weigh "{" ".join(self.unread[:5])}" in the reply.')
        return judgement

    def _yes_or_no(self) -> Judgement:
        (wanted,) = self.expected.yes_or_no
        told, implied = next(iter(self.reply.yes_or_no), None), self._implied_answer()
        if told and implied and told != implied:
            return unsure(f"The reply says {told}, and then seems to mean {implied}.")
        said = told or implied
        if said is None:
            details = self._facts()
            return details if details.verdict == "pass" else unsure("The reply says neither yes nor no.")
        if said != wanted:
            return failed(f"The reply means {said}, and the answer is {wanted}.")
        for fact in self.news:
            if self.expected.of(fact.kind) or (wanted == "yes" and self.question.of(fact.kind)):
                return unsure(f"The reply means {said}, but {fact.value} does not fit the expected answer.")
        return passed(f"The reply means {said}, as expected.")

    def _implied_answer(self) -> str | None:
        """Yes or no, for a reply that restates a plain question or denies it: "sw2 is pressed", "there are none"."""
        question, reply = self.question, self.reply
        if question.negated or question.of("number") or any(fact.kind not in ("number", "state") for fact in self.news):
            return None
        if any(fact.kind not in ("number", "state") and fact not in question.stated for fact in reply.stated):
            return None
        if any(fact not in question.stated for fact in reply.denied):
            return None
        if question.of("state") and reply.of("state") and not reply.negated and not reply.of("number"):
            return "yes" if question.of("state") == reply.of("state") else "no"
        if reply.negated or reply.of("number") == ["0"]:
            return None if reply.negated and reply.of("number") else "no"
        return "yes" if self.is_a_statement and not (reply.yes_or_no or reply.of("state")) else None

    def _facts(self) -> Judgement:
        expected, reply = self.expected, self.reply
        wanted = {kind: values for kind in _KINDS if (values := self._beyond_the_question(expected, kind))}
        if not wanted or (self.focus and self.focus not in wanted and expected.of(self.focus)):
            wanted = {kind: expected.of(kind) for kind in _KINDS if expected.of(kind) and self.focus in (None, kind)}
        for fact in reply.denied:
            if fact.value in wanted.get(fact.kind, ()) and fact not in expected.denied:
                return failed(f"The reply denies {fact.value}, which is expected.")
        if expected.negated:
            if (
                reply.negated
                and set(reply.denied) == set(expected.denied)
                and set(reply.stated) == set(expected.stated)
            ):
                return passed("The reply denies what the expected answer denies.")
            return unsure("The expected answer is a denial, and the reply is not the same one.")
        if not wanted or "no" in reply.yes_or_no or (reply.negated and not reply.denied):
            return unsure("I cannot compare the reply with the expected answer.")
        if any(fact in self.known for fact in reply.denied):
            return unsure("The reply denies something that the question takes for granted.")
        return self._by_description(wanted) or self._kind_by_kind(wanted)

    def _beyond_the_question(self, facts: Facts, kind: Kind) -> list[str]:
        return [value for value in facts.of(kind) if value not in self.question.of(kind)]

    def _by_description(self, wanted: dict[Kind, list[str]]) -> Judgement | None:
        """ "Two red cubes" where the expected answer names them."""
        reply = self.reply
        if set(wanted) != {"cube"} or reply.of("cube") or not reply.of("color"):
            return None
        counts: Counter[str] = Counter()
        for before, fact in zip([None, *reply.stated], reply.stated, strict=False):
            if fact.kind == "color":
                counted = before and before.kind == "number" and before.value.isdecimal()
                counts[fact.value] += int(before.value) if before and counted else 1
        if counts == Counter(map(_color, wanted["cube"])) and not any(fact.kind == "place" for fact in self.news):
            return passed(f"The reply describes {join(wanted['cube'])}.")
        verdict = unsure if set(counts) == set(map(_color, wanted["cube"])) else failed
        return verdict(f"The reply does not describe {join(wanted['cube'])}.")

    def _kind_by_kind(self, wanted: dict[Kind, list[str]]) -> Judgement:
        said = {kind: self._said(kind, values) for kind, values in wanted.items()}
        for kind, values in wanted.items():
            if said[kind] and set(said[kind]) != set(values):
                doubtful = kind == "word" or (kind == "number" and set(said[kind]) & set(values))
                doubtful = doubtful or (self.focus in wanted and kind != self.focus)
                reason = f"The reply says {join(said[kind])}, and the expected answer says {join(values)}."
                return unsure(reason) if doubtful else failed(reason)
        needed = [self.focus] if self.focus in wanted else list(wanted)
        if missing := [value for kind in needed if not said[kind] for value in wanted[kind]]:
            nothing_against_something = self.reply.of("number") == ["0"] or (
                wanted.get("number") == ["0"] and any(fact.kind in ("cube", "button") for fact in self.news)
            )
            verdict = failed if nothing_against_something and not any(said.values()) else unsure
            return verdict(f"The reply does not give {join(missing)}.")
        return self._doubt(wanted, said) or passed(f"The reply gives {join(v for kind in needed for v in said[kind])}.")

    def _said(self, kind: Kind, wanted: list[str]) -> list[str]:
        """The reply's facts of a kind. Those of the question count only where the answer is one of them."""
        chooses = any(value in self.question.of(kind) for value in wanted)
        said = self.reply.of(kind) if chooses else self._beyond_the_question(self.reply, kind)
        if not said and kind == "color":
            trays = [place for place in self._beyond_the_question(self.reply, "place") if place.endswith("_tray")]
            return list(dict.fromkeys(map(_color, self._beyond_the_question(self.reply, "cube") or trays)))
        if not said and kind == self.focus:
            return self.reply.of(kind)
        return said

    def _doubt(self, wanted: dict[Kind, list[str]], said: dict[Kind, list[str]]) -> Judgement | None:
        """Why a reply with the right facts may still be wrong."""
        if self.ordered and any(said[kind] and said[kind] != values for kind, values in wanted.items()):
            return unsure("The reply gives the expected facts in another order.")
        for fact in self.news:
            contradicts = any(known.kind == fact.kind for known in self.known) or wanted.get("number") == ["0"]
            if fact.kind not in wanted and (contradicts or fact == Fact("number", "0")):
                return unsure(f"The reply also says {fact.value}, which I cannot square with the rest.")
            if fact.kind == "number" and not {"number", "cube", "button"} & {*wanted} and fact.value != "1":
                return unsure(f"The reply also says {fact.value}, which I cannot check.")
        named, counts = self.reply.of("cube") or self.reply.of("button"), self.reply.of("number")
        if counts and named and counts != [str(len(named))] and set(counts) != set(wanted.get("number", ())) | {"1"}:
            return unsure("The reply's count and its list disagree.")
        varied = [kind for kind in _KINDS if kind != "word" and len(self.expected.of(kind)) > 1 and self.reply.of(kind)]
        for first, second in combinations(varied, 2):
            if _pairs(self.expected, first, second) != _pairs(self.reply, first, second):
                return unsure("The reply gives the expected facts, but seems to pair them differently.")
        return None


def _pairs(facts: Facts, first: Kind, second: Kind) -> set[frozenset[Fact]]:
    """Which goes with which, as in "2 red and 1 blue": each run of one kind with the run of the other after it."""
    runs: list[list[Fact]] = []
    for fact in facts.stated:
        if runs and runs[-1][0].kind == fact.kind:
            runs[-1].append(fact)
        elif fact.kind in (first, second):
            runs.append([fact])
    return {frozenset((a, b)) for left, right in zip(runs[::2], runs[1::2], strict=False) for a in left for b in right}


def _color(name: str) -> str:
    return name.partition("_")[0]
