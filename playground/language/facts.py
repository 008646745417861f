"""The facts that a short answer states: numbers, objects, colours, places, yes or no, and what it denies."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from playground.contract.vocabulary import DEFAULT_VOCABULARY
from playground.contract.wording import COLOR_WORDS
from playground.language.english import ANY_ITEM, NUMBERS
from playground.language.lexicon import listed

Kind = Literal["number", "cube", "button", "place", "color", "state", "word"]


class Fact(NamedTuple):
    kind: Kind
    value: str


@dataclass
class Facts:
    stated: list[Fact] = field(default_factory=list)
    """In the order said. A `word` is any word with content that is of no other kind."""
    denied: list[Fact] = field(default_factory=list)
    yes_or_no: set[str] = field(default_factory=set)
    negated: bool = False
    """Whether it holds a "not", with or without a fact after it."""
    nouns: set[str] = field(default_factory=set)
    """The kinds of thing that it speaks of."""

    def of(self, kind: Kind) -> list[str]:
        return list(dict.fromkeys(fact.value for fact in self.stated if fact.kind == kind))


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _nouns(words: tuple[str, ...]) -> frozenset[str]:
    return frozenset(word + ending for word in words for ending in ("", "s", "es"))


_ANY_ITEM = _nouns(tuple(listed(ANY_ITEM)))
_CUBES, _TRAYS = _nouns(DEFAULT_VOCABULARY.cube) | _ANY_ITEM, _nouns(DEFAULT_VOCABULARY.tray)
_BUTTONS = _nouns(DEFAULT_VOCABULARY.button)
_CATEGORIES = {"cube": _CUBES - _ANY_ITEM, "tray": _TRAYS, "button": _BUTTONS}
_COLORS = {color: color for color in COLOR_WORDS} | {"gray": "grey"}
_NUMBERS = {word: number for number, word in enumerate(listed(NUMBERS))} | {"thirty": 30, "forty": 40, "fifty": 50}
_OTHER_WORDS: dict[str, Fact] = {
    word: fact
    for words, fact in {
        "none nothing empty nil": Fact("number", "0"),
        "single once": Fact("number", "1"),
        "both pair twice": Fact("number", "2"),
        "table tabletop desk": Fact("place", "table"),
        "gripper hand": Fact("place", "gripper"),
        "pressed pushed down activated": Fact("state", "pressed"),
        "released unpressed up": Fact("state", "released"),
    }.items()
    for word in words.split()
}
_YES, _NO = _set("yes yeah yep yup true correct affirmative indeed"), _set("no nope nah false negative")
_NEGATIONS = _set("not never neither nor without except")
_BREAKS = _set(". , ; : ! ? but")
_EMPTY = _set(
    "a an the this that these those it its they them their there here is are was were be been am has have had do does "
    "did i me my we you your s m ve re d ll will would can of in on at to inside into within with and then also too as "
    "so which what where how many any all each ones one only just exactly total altogether currently now right still "
    "already left remaining moment see count counted found find hold holds holding held contain contains containing "
    "sit sits sitting lie lies lying located placed put robot answer color colors colour colours colored coloured "
    "number ok okay sure well please thanks thank course definitely certainly clearly got looked checked scene for"
).union(_CUBES, _TRAYS, _BUTTONS)


def words_in(text: str) -> list[str]:
    """The words, numbers and signs of `text`, with case, underscores and short forms undone."""
    text = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    text = re.sub(r"n't\b|(?<=\bcan)not\b|(?<=\bis)nt\b|(?<=\bare)nt\b|(?<=\bdo)nt\b", " not", text)
    return re.findall(r"(?<![\w])-\d+|\d+\.\d+|\d+|[^\W\d_]+|[^\w\s'\"“”*`#()\-]", text)


def plain(text: str) -> str:
    return " ".join(words_in(text)).strip(" .!")


def facts_in(text: str, nouns: Mapping[str, str], *, of_places: bool = False) -> Facts:
    """The facts of `text`. In an answer `of_places`, "red" and "the red one" mean the red tray.

    One of the scene's own `nouns` is a word like any other, even if it could be a synonym.
    """
    words, facts = words_in(text), Facts()
    at, denying = 0, False
    while at < len(words):
        word, before, after = words[at], words[max(at - 1, 0) : at], words[at + 1 : at + 5]
        if word in nouns:
            found, length = [Fact("word", nouns[word])], 1
        else:
            next_is_own = bool(after) and after[0] in nouns
            found, length = _read(word, before, [] if next_is_own else after, of_places and not next_is_own)
        for each in words[at : at + length]:
            facts.nouns |= {nouns[each]} if each in nouns else {noun for noun, of in _CATEGORIES.items() if each in of}
        if word in _BREAKS or (word == "no" and found):
            denying = False
        elif word in _YES | _NO:
            facts.yes_or_no.add("yes" if word in _YES else "no")
            found = []
        elif word in _NEGATIONS:
            denying = facts.negated = True
            found = []
        elif denying and word in ("any", "anything"):
            denying = facts.negated = False
            found = [Fact("number", "0")]
        for fact in found:
            if denying and fact.kind == "state":
                fact = Fact("state", "released" if fact.value == "pressed" else "pressed")
                denying = facts.negated = False
            (facts.denied if denying else facts.stated).append(fact)
        at += length
    return facts


def _read(word: str, before: list[str], after: list[str], of_places: bool) -> tuple[list[Fact], int]:
    """The facts that begin at `word`, and how many words they take."""
    first, second, *_ = [*after, "", ""]
    if word == "no":
        counts = first in _CUBES | _TRAYS | _BUTTONS or first.removesuffix("s") in _COLORS or first in ("sw", "more")
        return [Fact("number", "0")] * counts, 1
    if color := _COLORS.get(word.removesuffix("s")):
        if first in _CUBES and second.isdecimal():
            return [Fact("cube", f"{color}_cube_{second}")], 3
        if first in _TRAYS or (of_places and first not in _CUBES and not word.endswith("s")):
            return [Fact("place", f"{color}_tray")], 1
        return [Fact("color", color)], 1
    if word in _BUTTONS and _number(first) is not None:
        return [Fact("button", f"sw{_number(first)}")], 2
    if (number := _number(word)) is not None:
        if word == "one" and set(before) & {"the", "that", "this", "which", *_COLORS}:
            return [], 1
        if word in _NUMBERS and number >= 20 and 0 < _NUMBERS.get(first, 0) < 10:
            return [Fact("number", str(number + _NUMBERS[first]))], 2
        return [Fact("number", str(number))], 1
    if word in _OTHER_WORDS:
        return [_OTHER_WORDS[word]], 1
    if re.fullmatch(r"-\d+|\d+\.\d+", word):
        return [Fact("number", word.removesuffix(".0"))], 1
    return ([] if word in _EMPTY or word in _BREAKS else [Fact("word", word)]), 1


def _number(word: str) -> int | None:
    return int(word) if word.isdecimal() else _NUMBERS.get(word)
