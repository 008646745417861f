"""Cutting a reply into statements: which things, where they are, and what they are like."""

import re
from dataclasses import dataclass, field
from typing import Literal

from playground.contract.wording import colors_of
from playground.language.lexicon import Token
from playground.language.meaning import UnclearError
from playground.language.places import candidates
from playground.language.tokens import Cursor, Tokenizer
from playground.language.tree import Phrase
from playground.world.scene import Scene
from playground.world.things import TABLE

_FILLER_WORDS = (
    "there here i we you will me my am m s re ve ll can do does did see sees seen count counted find found detect "
    "detected detects spot observe confirm checked scanned looked scene currently current presently now right at in "
    "this the time moment present still already a total of altogether overall exactly precisely located sitting "
    "sits sit lying lies resting rests placed put moved positioned stored remain remains remaining left visible so "
    "far yet been have has that which what robot completely entirely fully successfully also too as well indeed "
    "again listed following namely specifically colored it making makes "
)
_FILLERS = frozenset(_FILLER_WORDS.split())
_HOLDS = frozenset({"has", "have", "holds", "hold", "holding", "contains", "contain", "containing", "carrying"})
_YES = frozenset({"yes", "yeah", "yep", "yup", "correct", "affirmative"})
_QUALITIES = {
    **dict.fromkeys(["pressed", "pushed", "down", "activated"], "pressed"),
    **dict.fromkeys(["released", "unpressed", "up"], "released"),
    **dict.fromkeys(["closed", "shut"], "closed"),
    "open": "open",
    "sorted": "sorted",
}


@dataclass
class Mention:
    """Some things, and how many of them a statement is about."""

    phrase: Phrase
    quantity: Literal["all", "some", "exactly", "it"]
    count: int | None = None
    out_of: int | None = None
    restriction: "Statement | None" = None
    """As in "the cubes on the table are...": what narrows them down, and is not claimed."""


@dataclass
class Statement:
    mentions: list[Mention] = field(default_factory=list)
    where: list[str] = field(default_factory=list)
    """The locations, any of which will do."""
    qualities: list[Token | str] = field(default_factory=list)
    """A colour or a state, or one of `pressed`, `released`, `open`, `closed` and `sorted`."""
    negated: bool = False
    only: bool = False
    has_verb: bool = False
    parent: "Statement | None" = None
    """The statement that it spells out, after a colon or "are"."""
    words: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)

    @property
    def has_conditions(self) -> bool:
        return bool(self.where or self.qualities)


class StatementReader:
    """`place` is the location that the question is about, which "it" may mean."""

    def __init__(self, text: str, tokenize: Tokenizer, scene: Scene, place: str | None) -> None:
        text = re.sub(r" ?\(([^()]*)\)([^.!?;:]*)", r"\2: \1", text)
        text = re.sub(r"(?<=i)'m|'re\b|(?<=[et])'s\b", " is", re.sub(r"[—–]| - ", ":", text))
        text = re.sub(r"\bcan be (?:found|seen)\b", "is", text)
        text = re.sub(r"\bthe (?:total )?number of ([^.]+?) is (\w+)(?=[.;]|$)", r"there are \2 \1", text)
        self._cursor = Cursor(tokenize(re.sub(r"'(ve|ll|s)\b", "", text), plain=True))
        self._scene, self._place = scene, [place] if place else []
        self._all = [Statement()]
        self._last_mention_end = -1
        self.says: set[bool] = set()
        """Its yes, its no, or both."""

    def read(self) -> list[Statement]:
        cursor = self._cursor
        while not cursor.sees("end"):
            start = cursor.at
            if not (self._link() or self._yes_or_no() or self._location() or self._mention()):
                self._word(cursor.peek())
                cursor.at += 1
            self._all[-1].words += [token.text for token in cursor.tokens[start : cursor.at] if not token.has("comma")]
        return [each for each in self._all if each.mentions or each.has_conditions or each.unread or each.negated]

    @property
    def _now(self) -> Statement:
        return self._all[-1]

    def _link(self) -> bool:
        """After "and" or a comma, a new statement begins unless a list goes on."""
        cursor, now = self._cursor, self._now
        ends_with_a_mention = bool(now.mentions) and self._last_mention_end == cursor.at
        if cursor.peek().text in (".", "but", "while", "whereas", "where", "so", "as", "because", "since"):
            self._all.append(Statement())
            cursor.at += 1
        elif cursor.take("colon"):
            self._all.append(Statement(parent=now if now.mentions or now.has_conditions else None))
        elif cursor.take_all("and", "comma"):
            start = cursor.at
            mention = self._read_mention() if ends_with_a_mention else None
            lists_on = mention is not None and not mention.phrase.has("them")
            has_its_own = (now.has_verb and cursor.sees("is")) or (now.has_conditions and cursor.sees("in", "is"))
            cursor.at = start
            if now.mentions and (has_its_own or not lists_on):
                self._all.append(Statement(parent=now.parent))
        else:
            return False
        return True

    def _yes_or_no(self) -> bool:
        cursor = self._cursor
        word, length = cursor.peek().text, 1 + (cursor.peek().text == "not" and cursor.peek(1).text == "yet")
        if not (word in _YES or word == "no" or length == 2) or self._now.mentions:
            return False
        if not cursor.peek(length).has("comma", "then", "end", "it", "there"):
            return False
        self.says.add(word in _YES)
        cursor.at += length
        return True

    def _location(self) -> bool:
        """ "in the red tray", "the table has", "it is empty", "I am holding"."""
        cursor, now = self._cursor, self._now
        start = cursor.at
        preposition = cursor.take("in", "to")
        cursor.take_all("the", "a")
        colors = [color.value] if (color := cursor.take("hue")) else []
        noun = cursor.take("place", "table", "gripper", *(["item"] if preposition else []))
        if noun:
            where = self._named(noun, colors)
        elif not colors and self._it_is_a_place(start):
            cursor.at, where = start + 1 + bool(preposition), self._place
        elif cursor.tokens[start].text in ("holding", "carrying") and not now.where:
            cursor.at, where = start + 1, self._scene.grippers
        else:
            cursor.at = start
            return False
        if not where or (now.where and not set(where) <= set(now.where)) or (now.mentions and not preposition and noun):
            now.unread += [token.text for token in cursor.tokens[start : cursor.at]]
        now.where = self._place = where
        return True

    def _it_is_a_place(self, start: int) -> bool:
        rest = [token.text for token in self._cursor.tokens[start : start + 4]]
        holds = not _HOLDS.isdisjoint(rest) or not {"empty", "open", "closed", "shut"}.isdisjoint(rest)
        return rest[:2] in (["in", "it"], ["on", "it"]) or (rest[0] in ("it", "which") and holds and "been" not in rest)

    def _named(self, noun: Token, colors: list[str]) -> list[str]:
        if noun.has("table", "gripper"):
            return [] if colors else [TABLE] if noun.has("table") else sorted(noun.among)
        if noun.has("place"):
            try:
                return [place.name for place in candidates(Phrase(noun=noun, colors=colors), self._scene)]
            except UnclearError:
                return []
        items = [item for item in self._scene.items if item.name in noun.among]
        return [item.name for item in items if colors_of(item).issuperset(colors)]

    def _mention(self) -> bool:
        now, start = self._now, self._cursor.at
        mention = self._read_mention()
        if mention is None:
            return False
        is_only_a_quality = not (mention.phrase.noun or mention.phrase.marks or mention.count is not None)
        if is_only_a_quality:
            self._cursor.at = start
            return False
        if now.mentions and not self._cursor.tokens[start - 1].has("and", "comma"):
            if not now.has_verb or now.has_conditions or now.negated:
                now.unread.append(self._cursor.tokens[start].text)
            self._all.append(now := Statement(parent=now, only=True))  # "The cubes on the table are a and b."
        now.mentions.append(mention)
        self._last_mention_end = self._cursor.at
        return True

    def _read_mention(self) -> Mention | None:
        cursor, start = self._cursor, self._cursor.at
        phrase, numbers = Phrase(), []
        while not (cursor.peek().text == "a" and cursor.peek(1).text == "total"):
            token = cursor.peek()
            if token.text in ("no", "none", "nothing", "neither"):
                numbers.append(0)
            elif token.has("number", "both") and not (token.has("one") and phrase.has("the")):
                numbers.append(token.number if token.has("number") else 2)
            elif not (
                token.has("the", "a", "all", "other", "it", "them", "everything") or token.text in ("of", "only")
            ):
                break
            if token.text in ("that", "this", "what is", "my", "of", "only") and cursor.at == start:
                break
            phrase.marks |= token.tags & {"the", "a", "any", "all", "both", "other", "it", "them", "everything"}
            phrase.marks |= {"only"} if token.text == "only" else set()
            cursor.at += 1
        is_said_of_them = cursor.sees("hue", "trait") and cursor.peek(1).has("end", "then", "comma")
        if is_said_of_them and phrase.has("all", "both") and not (phrase.has("the") or cursor.sees("plural")):
            phrase.marks.add("them")  # "Three cubes, all red."
            return _quantified(phrase, numbers)
        while adjective := cursor.take("hue", "trait"):
            phrase.colors += [adjective.value] if adjective.has("hue") else []
            phrase.traits += [adjective] if adjective.has("trait") else []
            phrase.marks |= adjective.tags & {"plural"}
        if cursor.peek().text in _QUALITIES and cursor.peek(1).has("button"):
            phrase.marks.add(_QUALITIES[cursor.peek().text])
            cursor.at += 1
        if noun := cursor.take("item", "button", "one"):
            phrase.noun = None if noun.has("one") else noun
            phrase.marks |= noun.tags & {"plural", "one"}
            if not (numbers or noun.has("name", "one")) and (label := cursor.take("number")):
                phrase.labels = [label.number]
        says_nothing = not (numbers or phrase.noun or phrase.colors or phrase.traits or phrase.marks - {"the", "a"})
        if says_nothing or cursor.sees("place", "table"):
            cursor.at = start
            return None
        return _quantified(phrase, numbers)

    def _word(self, token: Token) -> None:
        now = self._now
        if token.text in ("is", "are") and self._cursor.peek(-1).text not in ("that", "which"):
            definite = len(now.mentions) == 1 and now.mentions[0].quantity == "all"
            if definite and now.has_conditions and not now.has_verb:
                now.mentions[0].restriction = Statement(where=now.where, qualities=now.qualities)
                now.where, now.qualities = [], []
            now.has_verb = True
        elif token.text in ("not", "never") and not now.negated:
            now.negated = True
        elif token.text in ("only", "just"):
            now.only = True
        elif token.has("hue", "trait") or token.text in _QUALITIES:
            now.qualities.append(token if token.has("hue", "trait") else _QUALITIES[token.text])
        elif token.text == "empty" and not now.mentions:
            now.mentions.append(Mention(Phrase(marks={"everything"}), "exactly", 0))
        elif token.text not in _HOLDS and not _FILLERS.union(["is", "are"]).issuperset(token.text.split()):
            now.unread += [token.text] if re.search(r"\w", token.text) else []


def _quantified(phrase: Phrase, numbers: list[int]) -> Mention:
    count, out_of, *_ = [*numbers, None, None]
    if phrase.has("it", "them") and not phrase.noun and count is None and not phrase.has("all"):
        return Mention(phrase, "it")
    is_named = bool(phrase.labels) or (phrase.noun is not None and phrase.noun.has("name"))
    if phrase.has("a", "any") and count is None:
        return Mention(phrase, "some")
    if count is not None and not (phrase.has("all", "both", "other") and count):
        return Mention(phrase, "exactly", count, out_of)
    definite = is_named or phrase.has("the", "all", "both", "other", "everything")
    return Mention(phrase, "all" if definite else "some", count)
