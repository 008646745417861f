"""Questions about the scene.

question = "tell me"? ("how many" | "where" | "what" | "is") (phrase | place | state | link)*
"""

from dataclasses import dataclass, field, replace

from playground.contract.questions import SceneQuestion, Topic
from playground.language.cubes import described, select
from playground.language.discourse import Discourse
from playground.language.lexicon import Token
from playground.language.meaning import UnclearError
from playground.language.phrases import read_phrase
from playground.language.places import locations
from playground.language.pressing import buttons
from playground.language.tokens import Cursor, UnreadError
from playground.language.tree import Phrase
from playground.world.things import GRIPPER

_OPENERS = ("ask", "how_many", "where", "what", "is", "scene", "state", "color", "see")
_LINKS = ("is", "see", "you", "there", "that_is", "if", "all", "comma", "the", "me", "robot", "of")
_STATES = ("misplaced", "wrong", "by_color", "released", "held", "down", "up", "on")


@dataclass
class _Asked:
    words: set[str] = field(default_factory=set)
    """The openers and states that were met."""
    subject: Phrase | None = None
    place: Phrase | None = None


def is_question(tokens: list[Token]) -> bool:
    first, second, *_ = [*tokens, Token(""), Token("")]
    if first.has("verb", "by_color") or (
        first.text == "do" and not second.has("you", "me") and second.text not in ("we", "the", "any")
    ):
        return False
    return first.has(*_OPENERS) or (first.has("any") and any(token.text == "there" for token in tokens))


def read_question(tokens: list[Token], discourse: Discourse) -> SceneQuestion:
    asked = _read(Cursor(tokens))
    subject = asked.subject or Phrase()
    if subject.is_place and asked.place is None and not (subject.kind == "tray" and _counts_trays(asked)):
        asked.place, subject = subject, Phrase()
    elif subject.is_place and asked.place and not asked.place.is_place:
        asked.place, subject = subject, asked.place
    asked.words |= subject.marks & {"pressed", "released", "misplaced", "wrong", "held"}
    if "left" in asked.words and not (asked.place or subject.within or asked.words & {"sorted", *_STATES}):
        raise UnclearError('Left where? Name a place, or ask "what is left to do?".')
    only_buttons = not discourse.scene.cubes and discourse.scene.buttons and not (subject.kind or asked.place)
    if subject.kind == "button" or asked.words & {"pressed", "released"} or only_buttons:
        return _about_buttons(asked, subject, discourse)
    if subject.kind == "tray" and _counts_trays(asked):
        return SceneQuestion(topic="count_trays")
    return _about_cubes(asked, subject, discourse)


def _counts_trays(asked: _Asked) -> bool:
    return "how_many" in asked.words and asked.subject == Phrase("tray", {"plural"})


def _read(cursor: Cursor) -> _Asked:
    asked = _Asked()
    while not cursor.sees("end"):
        token = cursor.peek()
        if (
            token.has("press")
            or (token.has("past", "gerund") and token.has("take", "sort"))
            or token.text in ("carrying", "hold")
        ):
            asked.words.add("pressed" if token.has("press") else "sorted" if token.has("sort") else "held")
        elif token.has("in") and not cursor.peek(1).has("end") and asked.place is None:
            cursor.at += 1
            asked.place = read_phrase(cursor, place=True)
            if asked.place is None and not cursor.sees("there", "see"):
                raise cursor.stuck()
            continue
        elif token.has(*_OPENERS) and not (token.has("everything") and asked.words - {"ask"}):
            asked.words |= token.tags.intersection(_OPENERS)
        elif token.has("empty") and asked.subject:
            asked.words.add("empty")
        elif token.text in ("left", "remaining", "remain"):
            asked.words.add("left")
        elif token.text in ("we", "i") or token.has("robot", "there"):
            pass
        elif token.has(*_STATES) and not cursor.peek(1).has("cube", "button"):
            asked.words |= token.tags.intersection(_STATES)
        elif token.text == "not" and cursor.peek(1).has("press"):
            asked.words.add("released")
            cursor.at += 1
        elif (asked.subject is None or asked.place is None) and (phrase := read_phrase(cursor)):
            asked.subject, asked.place = (asked.subject, phrase) if asked.subject else (phrase, asked.place)
            continue
        elif not token.has(*_LINKS, "in"):
            raise cursor.stuck()
        cursor.at += 1
    return asked


def _about_buttons(asked: _Asked, subject: Phrase, discourse: Discourse) -> SceneQuestion:
    up = bool(asked.words & {"released", "up"})
    down = bool(asked.words & {"pressed", "down", "on"})
    if asked.words & {"where", "color"} or (up and "how_many" in asked.words):
        raise UnreadError("About buttons, I can say how many there are and which are pressed.")
    if "how_many" in asked.words:
        return SceneQuestion(topic="count_pressed" if down else "count_buttons")
    if not up and not subject.has("plural", "all") and (subject.is_described or subject.has("it")):
        button, *others = buttons(subject, discourse)
        return SceneQuestion(topic="pressed", button=None if others else button.name)
    if not (up or down or "state" in asked.words):
        return SceneQuestion(topic="buttons")
    return SceneQuestion(topic="released" if up else "pressed")


def _about_cubes(asked: _Asked, subject: Phrase, discourse: Discourse) -> SceneQuestion:
    words = asked.words
    place = asked.place or next(iter(subject.within), None)
    about_sorting = place is not None and not place.colors and place.has("wrong", "matching", "right_or_correct")
    if words & {"sorted", "misplaced", "wrong", "by_color"} or about_sorting:
        astray = bool(words & {"misplaced", "wrong"} or (place and place.has("wrong")))
        if subject.colors or (place and not about_sorting) or (not astray and words & {"what", "how_many"}):
            raise UnreadError("About sorting, I can say whether it is done and which cubes are out of place.")
        return SceneQuestion(topic="count_misplaced" if "how_many" in words else "misplaced" if astray else "sorted")
    if len(subject.colors) > 1 or subject.outside or subject.excepted or subject.has(*("rest", "other", "some")):
        raise UnclearError("Ask about one colour or one place at a time.")
    color = next(iter(subject.colors), None)
    cube = _one_cube(subject, discourse)
    if place and place.kind == "tray" and (place.has("plural", "all") or place == Phrase("tray")):
        if "how_many" in words:
            raise UnclearError("Ask about one tray at a time.")
        return SceneQuestion(topic="where", cube=cube, color=None if cube else color)
    found = locations(place, discourse) if place else [GRIPPER] if "held" in words else []
    location = next(iter(found), None)
    if location == GRIPPER and not (color or "how_many" in words):
        return SceneQuestion(topic="holding")
    topic = _topic(words, subject, location)
    if topic == "where":
        return SceneQuestion(topic="where", cube=cube, color=None if cube else color)
    if topic == "color":
        return SceneQuestion(topic=topic, cube=cube, location=None if cube else location)
    if cube:
        return SceneQuestion(topic="present", cube=cube, location=location)
    return SceneQuestion(topic=topic, color=color, location=location)


def _topic(words: set[str], subject: Phrase, location: str | None) -> Topic:
    if "how_many" in words or subject.count:
        return "count"
    if "color" in words:
        return "color"
    if "where" in words or (subject.has("all") and subject.colors and location):
        return "where"
    return "present" if words & {"is", "see"} and not words & {"what", "empty", "ask"} else "contents"


def _one_cube(subject: Phrase, discourse: Discourse) -> str | None:
    """The cube that is singled out by name, number, position or "it"."""
    if not (subject.name or subject.labels or subject.rank or subject.has("it")):
        return None
    if subject.rank:
        cubes, _ = select(subject, discourse, lambda cube: False)
    else:
        cubes = described(replace(subject, within=[]), discourse)
    if len(cubes) > 1:
        raise UnclearError("Ask about one cube at a time.")
    return cubes[0].name
