"""Noun phrases: "two of the red cubes", "the tray on the left", "buttons 1 to 3".

phrase = determiner* adjective* head? label* modifier*
"""

from playground.language.lexicon import NOUNS
from playground.language.meaning import UnclearError
from playground.language.tokens import Cursor
from playground.language.tree import STATES, Phrase

_SIDES = ("left", "right", "middle")
_DETERMINERS = ("the", "a", "all", "each", "any", "both", "some", "half", "more", "other", "rest")


def read_phrase(cursor: Cursor, *, place: bool = False) -> Phrase | None:
    """The noun phrase at the cursor, if there is one. `place` says that it follows a preposition."""
    start = cursor.at
    phrase = Phrase()
    _determiners(cursor, phrase)
    while _adjective(cursor, phrase, place):
        pass
    _head(cursor, phrase)
    if phrase == Phrase() or phrase == Phrase(marks={"the"}):
        cursor.at = start
        return None
    if phrase.is_place and not place and (held := cursor.take("cube", "everything")):  # "the red tray's cubes"
        phrase.marks -= {"plural", "all"}
        phrase = Phrase("cube", {"the"} if held.has("cube") else {"plural"}, within=[phrase])
        phrase.marks |= held.tags & {"plural"}
    _labels(cursor, phrase)
    while _modifier(cursor, phrase):
        pass
    return phrase


def read_places(cursor: Cursor) -> list[Phrase]:
    """One place, or several: "the red tray and the table"."""
    first = read_phrase(cursor, place=True)
    if first is None:
        raise cursor.stuck()
    places = [first]
    while cursor.sees("and", "or"):
        start = cursor.at
        cursor.at += 1
        cursor.take("from")
        another = read_phrase(cursor, place=True)
        if another is None or not another.is_place:
            cursor.at = start
            break
        places.append(another)
    return places


def _determiners(cursor: Cursor, phrase: Phrase) -> None:
    while True:
        token, following = cursor.peek(), cursor.peek(1)
        goes_on = following.has(*NOUNS, *_SIDES, "hue", "name", "number", "other", "nearest", "farthest")
        if token.has("it", "them") and not (token.has("the") and goes_on):
            return
        if token.has("number", "pair") and phrase.count is None and not following.has("times"):
            if token.has("one") and phrase.has("the", "other") and not following.has(*NOUNS, "hue"):
                return
            phrase.count = token.number if token.has("number") else 2
        elif token.has(*_DETERMINERS) and not token.has("everything"):
            phrase.marks |= token.tags.intersection((*_DETERMINERS, "plural", "that"))
        else:
            return
        cursor.at += 1
        if not token.has("the") and cursor.take("of"):
            phrase.marks.add("of")
            if not phrase.has("rest") and cursor.peek().text == "the":
                cursor.at += 1


def _adjective(cursor: Cursor, phrase: Phrase, place: bool) -> bool:
    token, following = cursor.peek(), cursor.peek(1)
    if token.has("hue") and not phrase.colors:
        phrase.colors = _colors(cursor, place)
        phrase.marks |= cursor.peek(-1).tags & {"plural"}
        cursor.take("color")
        return True
    if token.text == "non" and following.has("hue"):
        phrase.excepted.append(Phrase(colors=[following.value]))
        cursor.at += 1
    elif token.has("ordinal", "last") and not (phrase.rank or phrase.colors) and _ranks(cursor, phrase):
        phrase.rank, phrase.nth = ("first", token.number) if token.has("ordinal") else ("last", 1)
        if (following.has("to") and cursor.peek(2).has("last")) or following.has("last"):
            phrase.rank = "last"
            cursor.at += 1 + following.has("to")
    elif token.has(*_SIDES, "nearest", "farthest") and phrase.rank in (None, "first") and not phrase.colors:
        (phrase.rank,) = token.tags.intersection((*_SIDES, "nearest", "farthest"))
        if token.text == "right":
            phrase.marks.add("right_or_correct")
    elif token.has("number") and phrase.rank and phrase.count is None and not (token.has("one") or phrase.colors):
        phrase.count = token.number
    elif token.has(*STATES, "matching", "opposite"):
        phrase.marks |= token.tags.intersection((*STATES, "matching", "opposite"))
    elif token.has("same", "empty") and following.has("tray"):
        phrase.marks |= token.tags & {"same", "empty"}
    elif token.has("past") and token.has("press") and following.has("button"):
        phrase.marks.add("pressed")
    elif token.has("of") and phrase.rank and following.has("the") and not phrase.colors:
        phrase.marks.add("one_of")
        cursor.at += 1
    elif not (token.has("color") and phrase.has("matching", "opposite", "wrong", "right_or_correct")):
        return False
    cursor.at += 1
    return True


def _ranks(cursor: Cursor, phrase: Phrase) -> bool:
    """Tells "the first button" from "press first sw2"."""
    return bool(phrase.marks) or cursor.peek(1).has("button", "cube")


def _colors(cursor: Cursor, place: bool) -> list[str]:
    """ "red", or "red, blue and green" where one noun ends the list."""
    colors = [cursor.peek().value]
    cursor.at += 1
    start = cursor.at
    while cursor.take_all("and", "comma") and (color := cursor.take("hue")):
        colors.append(color.value)
        if cursor.sees("tray") if place else cursor.sees(*NOUNS, "one"):
            return colors
    cursor.at = start
    return colors[:1]


def _head(cursor: Cursor, phrase: Phrase) -> None:
    if cursor.sees("button", "cube") and cursor.peek(1).has("name") and not cursor.sees("plural"):
        cursor.at += 1
    elif cursor.sees("button") and cursor.peek(1).has("button_name"):
        cursor.at += 1
        phrase.marks -= {"all"}
    if cursor.sees("name") and cursor.peek(1).has("and"):
        phrase.marks -= {"both"}
    if name := cursor.take("name"):
        phrase.name = name.value
        phrase.kind = next(noun for noun in NOUNS if name.has(f"{noun}_name"))
        cursor.take(phrase.kind)
    elif noun := cursor.take(*NOUNS, "gripper"):
        (phrase.kind, *_) = (kind for kind in (*NOUNS, "gripper") if noun.has(kind))
        if noun.has("plural") and not phrase.has("one_of"):
            phrase.marks.add("plural")
        elif phrase.kind == "button" and phrase.marks == {"the"} and phrase.count is not None and not phrase.rank:
            phrase.labels, phrase.count = [phrase.count], None
    elif word := cursor.take("everything"):
        phrase.marks |= {"all", "plural", "everything"} | word.tags & {"any"}
        if cursor.take("of"):
            phrase.within = read_places(cursor)
    elif word := cursor.take("one", "it", "them"):
        phrase.marks |= word.tags & {"it", "them", "plural"} or {"one"}
        if word.has("them"):
            phrase.marks |= {"plural"} | cursor.take_all("all", "both")
        if word.has("them") and word.has("the") and cursor.sees("in", "that_is", "from"):
            phrase.marks.remove("them")
        if word.has("it", "them") and phrase.colors:
            cursor.at -= 1
            raise cursor.stuck()
    if cursor.take("else"):
        phrase.marks.add("else")


def _labels(cursor: Cursor, phrase: Phrase) -> None:
    """ "2", "1, 2 and 4" or "1 to 3" after a noun."""
    if phrase.kind not in ("cube", "button") and not (phrase.kind is None and phrase.colors):
        return
    while not (phrase.name or phrase.count):
        start = cursor.at
        link = cursor.take_all("and", "comma", "to", "through") if phrase.labels else set()
        number, following = cursor.peek(), cursor.peek(1)
        counts = following.has(*NOUNS, "hue", "of", "more", "each_color", "other") and (link or not phrase.kind)
        if not number.has("number") or counts or following.has("times") or cursor.peek(-1).text == "→":
            cursor.at = start
            return
        cursor.at += 1
        phrase.labels += span(phrase.labels[-1], number.number)[1:] if link & {"to", "through"} else [number.number]


def span(first: int, last: int) -> list[int]:
    """The numbers from `first` to `last`, in either direction."""
    if abs(last - first) > 99:
        raise UnclearError(f"Nothing here is numbered {max(first, last)}.")
    return list(range(first, last + 1) if first <= last else range(first, last - 1, -1))


def _modifier(cursor: Cursor, phrase: Phrase) -> bool:
    start = cursor.at
    linked = cursor.take("that_is") is not None
    if linked:
        cursor.take_all("is", "that_is")
    if _position(cursor, phrase) or _quality(cursor, phrase, linked):
        return True
    cursor.at = start
    return False


def _quality(cursor: Cursor, phrase: Phrase, linked: bool) -> bool:
    if token := cursor.take("misplaced", "wrong", "held", "each_color", "of_its_color", "of_other_color"):
        phrase.marks |= token.tags & {"misplaced", "wrong", "held", "each_color"}
        phrase.marks |= {"matching"} if token.has("of_its_color") else set()
        phrase.marks |= {"opposite"} if token.has("of_other_color") else set()
        return True
    if cursor.peek().text in ("left", "remaining") and cursor.peek(1).has("in") and not phrase.is_place:
        cursor.at += 2
        phrase.within += read_places(cursor)
        return True
    negated = cursor.peek().text == "not" and (linked or phrase.has("plural", "all")) and cursor.take("not")
    if phrase.is_place or not (linked or negated):
        return False
    if cursor.take("in"):
        (phrase.outside if negated else phrase.within).extend(read_places(cursor))
    elif not phrase.colors and (color := cursor.take("hue")):
        if negated:
            phrase.excepted.append(Phrase(colors=[color.value]))
        else:
            phrase.colors = [color.value]
    elif (cursor.sees("past") and cursor.take("press")) or cursor.take("down"):
        phrase.marks.add("released" if negated else "pressed")
    elif not negated and cursor.take("released", "up"):
        phrase.marks.add("released")
    else:
        return False
    return True


def _position(cursor: Cursor, phrase: Phrase) -> bool:
    """ "on the left", "second from the right", "to the left of sw2", "nearest to me"."""
    if phrase.has("it", "them") or phrase.anchor or phrase.kind in ("table", "gripper"):
        return False
    start = cursor.at
    if not phrase.rank and (distance := cursor.take("nearest", "farthest")):
        phrase.rank = "nearest" if distance.has("nearest") else "farthest"
        _anchor(cursor, phrase, bare=True)
        return True
    if phrase.rank in ("nearest", "farthest"):
        return _anchor(cursor, phrase, bare=False)
    preposition = cursor.take("in", "from", "to")
    cursor.take("the")
    side = cursor.take(*_SIDES)
    if side and not cursor.sees(*NOUNS, "one", "hue", "color") and phrase.rank in (None, "first"):
        (rank,) = side.tags.intersection(_SIDES)
        cursor.take("side")
        if cursor.take("of"):
            phrase.anchor = read_phrase(cursor)
            if phrase.anchor and phrase.anchor.kind == "button" and not phrase.rank:
                phrase.rank = f"{rank}_of"
                return True
        elif not (preposition and preposition.has("to")) and (preposition or side.text not in _SIDES):
            phrase.rank = rank
            return True
    cursor.at, phrase.anchor = start, None
    return False


def _anchor(cursor: Cursor, phrase: Phrase, *, bare: bool) -> bool:
    """What "nearest" is measured from. In "the nearest cube to the red tray", the tray is where it goes."""
    start = cursor.at
    cursor.take("to", "from")
    if viewer := cursor.take("me", "robot"):
        phrase.anchor = Phrase(marks={"me" if viewer.has("me") else "robot"})
    else:
        anchor = read_phrase(cursor, place=True)
        phrase.anchor = anchor if anchor and (bare or not anchor.is_place or cursor.sees("to")) else None
    if phrase.anchor is None:
        cursor.at = start
    return phrase.anchor is not None
