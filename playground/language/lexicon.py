"""Every word and set phrase that can be read, with the parts it may play."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from playground.contract.vocabulary import Vocabulary
from playground.language import english
from playground.world.geometry import COLORS

NOUNS = ("cube", "tray", "table", "button")
ACTS = ("press", "move", "take", "drop", "remove", "sort", "empty", "fill", "swap")

Words = tuple[str, ...]


@dataclass(frozen=True)
class Token:
    text: str
    tags: frozenset[str] = frozenset()
    """The parts that it may play: the keys of `english.WORDS`, a noun, an act, or a form such as `plural`."""
    value: str = ""
    """The colour, or the object's name."""
    number: int = 0

    def has(self, *tags: str) -> bool:
        return not self.tags.isdisjoint(tags)


@dataclass(frozen=True)
class Lexicon:
    entries: dict[Words, Token]
    words: frozenset[str]
    """Each word of each entry, and the short forms."""
    longest: int


def listed(text: str) -> list[str]:
    return [item.strip() for item in text.split(", ")]


def _pairs(text: str) -> dict[str, str]:
    return {key: value for key, _, value in (item.partition("=") for item in listed(text))}


SHORT_FORMS = _pairs(english.SHORT_FORMS)
_PAST_FORMS = _pairs(english.PAST_FORMS)


def words_of(name: str) -> Words:
    """A name or a set phrase as it is typed: `red_cube_1` is red, cube, 1."""
    return spelled_out(re.findall(r"[^\W\d_]+|\d+|[,.→]", name.casefold()))


def spelled_out(words: list[str]) -> Words:
    return tuple(part for word in words for part in SHORT_FORMS.get(word, word).split())


@lru_cache(maxsize=16)
def lexicon_of(vocabulary: Vocabulary) -> Lexicon:
    entries: dict[Words, Token] = {}
    for token in (*_english(), *_offered(vocabulary)):
        words = words_of(token.text)
        known = entries.get(words, token)
        entries[words] = replace(
            known, tags=known.tags | token.tags, value=token.value or known.value, number=token.number or known.number
        )
    every_word = frozenset(word for words in entries for word in words).union(SHORT_FORMS)
    return Lexicon(entries, every_word, max(map(len, entries)))


def _token(text: str, *tags: str, value: str = "", number: int = 0) -> Token:
    return Token(text, frozenset(tags), value, number)


def _english() -> Iterator[Token]:
    for tag, phrases in english.WORDS.items():
        yield from (_token(phrase, tag) for phrase in listed(phrases))
    for number, word in enumerate(listed(english.NUMBERS)):
        yield _token(word, "number", number=number)
    for number, word in enumerate(listed(english.ORDINALS), start=1):
        suffix = word[-2:]
        yield from (_token(text, "ordinal", number=number) for text in (word, f"{number}{suffix}"))
    yield from (_token(word, "plural") for word in ("ones", "others", "those", "these"))
    for color in COLORS:
        yield _token(color, "hue", value=color)
        yield _token(f"{color}s", "hue", "plural", value=color)


def _offered(vocabulary: Vocabulary) -> Iterator[Token]:
    for word, color in vocabulary.colors.items():
        yield _token(word, "hue", value=color)
    for noun in NOUNS:
        for word in vocabulary.words[noun]:
            yield _token(word, noun)
            yield _token(_plural(word), noun, "plural")
    for act in ACTS:
        for phrase in vocabulary.words[act]:
            verb, _, rest = phrase.partition(" ")
            yield _token(phrase, act, "verb")
            yield _token(f"{_stem(verb)}ing {rest}".strip(), act, "gerund")
            past = _PAST_FORMS.get(verb) or re.sub(r"(?<=[^aeiou])y$", "i", _stem(verb)) + "ed"
            yield _token(f"{past} {rest}".strip(), act, "past")


def _plural(noun: str) -> str:
    if noun.endswith(("s", "x", "ch", "sh")):
        return noun + "es"
    return re.sub(r"(?<=[^aeiou])y$", "ie", noun) + "s"


def _stem(verb: str) -> str:
    """A verb as it stands before -ing and -ed: mov-, dropp-."""
    return verb + verb[-1] if re.fullmatch(r"[^aeiou]+[aeiou][^aeiouwxy]", verb) else verb.removesuffix("e")
