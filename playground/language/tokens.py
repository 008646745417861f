"""From a typed line to tokens, and the cursor that the grammar reads them with."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from playground.contract.vocabulary import DEFAULT_VOCABULARY, Vocabulary
from playground.contract.wording import join
from playground.language.lexicon import NOUNS, Lexicon, Token, Words, lexicon_of, spelled_out, words_of
from playground.language.meaning import UnclearError
from playground.language.spelling import corrections, is_real_word
from playground.world.cubes import Cube, Tray
from playground.world.scene import Scene
from playground.world.things import Button

END = Token("", frozenset({"end"}))

_SIGNS = (
    (r"['’`\"“”‘]|[:;]-?\)", ""),
    (r"-+>|=+>|>", "→"),
    (r"[&+]", " and "),
    (r"×", " x "),
    (r"(?<=\d)[-–](?=[a-z]*\d)", " through "),
    (r"[;!?\n…]", "."),
    (r"[:—–]| -+ ", ","),
    (r"[_#()]|-(?!\d)|(?<=[a-z])-", " "),
)
_WORD = re.compile(r"\d+\.\d+|[^\W\d]+|\d+|\S")


class UnreadError(UnclearError):
    """The line cannot be read at all, so an example is the best help."""


def tokenize(text: str, scene: Scene, vocabulary: Vocabulary) -> list[Token]:
    """The tokens of `text`, longest phrase first, with typos repaired."""
    lexicon = lexicon_of(vocabulary)
    names = _names(scene)
    text = unicodedata.normalize("NFKC", text).casefold()
    for sign, meaning in _SIGNS:
        text = re.sub(sign, meaning, text)
    known = lexicon.words.union(*names)
    words = spelled_out([_repaired(word, known, lexicon) for word in _WORD.findall(text)])
    tokens: list[Token] = []
    at = 0
    while at < len(words):
        token, length = _longest(words[at:], lexicon.entries, lexicon.longest)
        name, name_length = _longest(words[at:], names, max(map(len, names), default=0))
        following = lexicon.entries.get(words[at + name_length : at + name_length + 1], END)
        if name.has("name") and (name_length > length or not token.tags or _a_name_fits(tokens, following)):
            token, length = name, name_length
        tokens.append(token)
        at += length
    return tokens


def _names(scene: Scene) -> dict[Words, Token]:
    kinds: dict[str, Sequence[Cube | Tray | Button]] = {
        "cube": scene.cubes,
        "tray": scene.trays,
        "button": scene.buttons,
    }
    return {
        words_of(thing.name): Token(thing.name, frozenset({"name", f"{kind}_name"}), thing.name)
        for kind, things in kinds.items()
        for thing in things
        if kind == "button" or words_of(thing.name)[:2] != (thing.color, kind)  # else the grammar reads it
    }


def _a_name_fits(before: list[Token], following: Token) -> bool:
    """Whether a word such as "stop", which is also a button's name, stands where a name would."""
    if following.has("button"):
        return True
    links = 0
    for token in reversed(before):
        if token.has("and", "then", "comma", "before", "after"):
            links += 1
        elif not token.has("the", "padding"):
            if links:
                return token.has("name", "button", "twice", "times") and not following.has("verb", "gerund")
            return token.has("press", "button", "is", "except")
    return False


def _longest(words: Words, entries: dict[Words, Token], most: int) -> tuple[Token, int]:
    for length in range(min(most, len(words)), 0, -1):
        if words[:length] in entries:
            return entries[words[:length]], length
    if words[0].isdecimal():
        return Token(words[0], frozenset({"number"}), number=int(words[0])), 1
    return Token(words[0]), 1


def _repaired(word: str, known: frozenset[str], lexicon: Lexicon) -> str:
    if word in known or word.isdecimal():
        return word
    groups = corrections(word, known)
    if not is_real_word(word):
        for at in range(3, len(word)):
            color, noun = (lexicon.entries.get((part,), END) for part in (word[:at], word[at:]))
            if color.has("hue") and noun.has(*NOUNS):
                return f"{word[:at]} {word[at:]}"
        if meant := _safe_correction(groups, lexicon):
            return meant
    guesses = [f'"{guess}"' for group in groups for guess in group if lexicon.entries.get((guess,), END).has(*_CONTENT)]
    hint = f" Did you mean {join(list(dict.fromkeys(guesses))[:3], 'or')}?" if guesses else ""
    raise UnreadError(f'I do not know the word "{word[:30]}".{hint}')


_CONTENT = (*NOUNS, "hue", "verb", "from")


def _safe_correction(groups: list[list[str]], lexicon: Lexicon) -> str | None:
    """The one word that the likeliest slip points to, unless the line could as well be forbidding something."""
    built_in = lexicon_of(DEFAULT_VOCABULARY).words
    for rank, group in enumerate(groups):
        # Real words are listed only around the built-in ones, so an author's word is restored only from a jumble.
        tokens = {word: lexicon.entries.get((word,), END) for word in group if rank == 0 or word in built_in}
        if any(token.has("not", "if") for token in tokens.values()):
            return next(word for word, token in tokens.items() if token.has("not", "if"))
        likely = [word for word, token in tokens.items() if token.has(*_CONTENT, "number", "the", "to")] or list(tokens)
        if likely:
            return likely[0] if len({replace(tokens[word], text="") for word in likely}) == 1 else None
    return None


class Cursor:
    """A place in a list of tokens."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.at = 0

    def peek(self, ahead: int = 0) -> Token:
        index = self.at + ahead
        return self.tokens[index] if 0 <= index < len(self.tokens) else END

    def sees(self, *tags: str) -> bool:
        return self.peek().has(*tags)

    def take(self, *tags: str) -> Token | None:
        """The next token, consumed, if it can play one of these parts."""
        token = self.peek()
        if not token.has(*tags):
            return None
        self.at += 1
        return token

    def take_all(self, *tags: str) -> set[str]:
        """Consumes a run of such tokens, and returns which of the parts were met."""
        met: set[str] = set()
        while token := self.take(*tags):
            met |= token.tags.intersection(tags)
        return met

    def stuck(self) -> UnclearError:
        if self.sees("beside"):
            return UnclearError(f'I cannot go by "{self.peek().text}". Name the object, and a tray or the table.')
        rest = " ".join(token.text for token in self.tokens[self.at : self.at + 6]).strip(" .,")
        return UnreadError(f'I could not make sense of "{rest}" there.' if rest else "That sentence seems unfinished.")
