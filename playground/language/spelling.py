"""Typo repair: one slip of the fingers, and never from one real word to another."""

from collections.abc import Container, Iterator
from functools import cache
from importlib.resources import files
from string import ascii_lowercase

_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEYS = {key: (row, column + row / 2) for row, keys in enumerate(_KEYBOARD) for column, key in enumerate(keys)}
_VOWELS = "aeiouy"
_LONGEST_WORD = 20
_LONG_WORD = 6
"""From this length on, any one wrong letter leaves a word recognisable."""


def is_real_word(word: str) -> bool:
    """Whether `word` is English in its own right. Known only for words one slip away from a built-in word."""
    return word in _lookalikes()


def corrections(word: str, known: Container[str]) -> list[list[str]]:
    """The known words that one slip turns into `word`, in groups, the likeliest kind of slip first."""
    if len(word) > _LONGEST_WORD or not (word.isascii() and word.isalpha()):
        return []
    slips = [_jumbled(word)] if len(word) < 3 else [_jumbled(word), _with_a_letter_more(word), _mistyped(word)]
    return [sorted({meant for meant in slip if meant in known}) for slip in slips]


def _jumbled(word: str) -> Iterator[str]:
    """Two neighbours swapped, or a letter doubled."""
    for at in range(len(word) - 1):
        first, second = word[at], word[at + 1]
        yield word[:at] + (first if first == second else second + first) + word[at + 2 :]


def _with_a_letter_more(word: str) -> Iterator[str]:
    for at in range(len(word) + 1):
        for letter in ascii_lowercase:
            yield word[:at] + letter + word[at:]


def _mistyped(word: str) -> Iterator[str]:
    """A stray letter, or a wrong one that is near on the keyboard or in sound."""
    for at, typed in enumerate(word):
        if len(word) > 3:
            yield word[:at] + word[at + 1 :]
        for letter in ascii_lowercase:
            if len(word) >= _LONG_WORD or _are_neighbours(typed, letter) or {typed, letter} <= set(_VOWELS):
                yield word[:at] + letter + word[at + 1 :]


def _are_neighbours(key: str, other: str) -> bool:
    return all(abs(a - b) <= 1 for a, b in zip(_KEYS[key], _KEYS[other], strict=True))


@cache
def _lookalikes() -> frozenset[str]:
    lines = files(__package__).joinpath("lookalikes.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())
