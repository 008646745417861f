"""Descriptions that the scene cannot confirm: "the wooden spoon", "the bowl behind the plate".

A request passes over one only where the noun and the colour leave no choice, and the robot says that it did.
"""

from dataclasses import replace

from playground.contract.wording import color_of, colors_of, join, name_words
from playground.language import english
from playground.language.discourse import Discourse
from playground.language.framing import PAUSES
from playground.language.lexicon import NOUNS, Token, listed
from playground.language.meaning import UnclearError
from playground.language.phrases import read_phrase
from playground.language.tokens import Cursor, UnreadError
from playground.language.tree import Phrase
from playground.world.scene import Scene
from playground.world.things import Button, Item, Place

Thing = Item | Place | Button

_MATERIALS = frozenset(listed(english.MATERIALS))
_NEED_NO_DESTINATION = ("take", "remove", "approach", "press", "open", "close")


def without_descriptions(tokens: list[Token], discourse: Discourse) -> list[Token]:
    tokens, unchecked = list(tokens), list[str]()
    for find in (_features, _look, _whereabouts):
        at = 0
        while at < len(tokens):
            if end := find(tokens, at, discourse.scene):
                unchecked.append(" ".join(token.text for token in tokens[at:end] if not token.has("comma")))
                del tokens[at:end]
            else:
                at += 1
    if unchecked:
        words = join((f'"{each}"' for each in dict.fromkeys(unchecked)), "or")
        discourse.notes.append(f"I do not go by {words}.")
    return _by_their_contents(tokens, discourse.scene)


def _meant(tokens: list[Token], at: int, scene: Scene) -> list[Thing]:
    """The things that fit the noun at `at`, and the colours before it."""
    before = Cursor(tokens[:at][::-1])
    colors = set()
    while adjective := before.take("hue", "look", "trait"):
        colors |= {adjective.value} if adjective.has("hue") else set()
    things: list[Thing] = [*scene.items, *scene.places, *scene.buttons]
    return [each for each in things if each.name in tokens[at].among and (not colors or colors & colors_of(each))]


def _look(tokens: list[Token], at: int, scene: Scene) -> int | None:
    """Where a word such as "wooden" ends. The things that it may be said of must all be alike."""
    word, cursor = tokens[at], Cursor(tokens, at + 1)
    if not word.has("look"):
        return None
    if not word.among and cursor.peek(1).has("look", "hue"):
        cursor.take("comma")
    end = cursor.at
    while not (cursor.sees(*NOUNS) and not cursor.peek(1).has(*NOUNS)) and cursor.take("look", "hue", "trait"):
        pass
    if word.among and not cursor.sees(*NOUNS):
        return None
    things = _meant(tokens, cursor.at, scene) if cursor.sees(*NOUNS) else []
    said = {each[:4] for thing in things for each in _MATERIALS.intersection(name_words(thing.name))}
    contradicts = word.text in _MATERIALS and said - {word.text[:4]}
    sorts = {(getattr(thing, "kind", None), color_of(thing)) for thing in things}
    if contradicts or len(sorts) > 1 or not cursor.sees(*NOUNS):
        raise UnreadError(f'I cannot tell what is "{word.text}". Go by a name, a colour or a place.')
    return end


def _features(tokens: list[Token], at: int, scene: Scene) -> int | None:
    """Where "with a white cap and smooth sides" ends, after the only such thing."""
    cursor, end = Cursor(tokens, at), None
    if not cursor.peek(-1).has(*NOUNS) or cursor.peek().text != "with" or len(_meant(tokens, at - 1, scene)) != 1:
        return None
    while cursor.take("with", "and"):
        cursor.take("a", "number")
        while cursor.take("hue", "look", "largest", "smallest"):
            pass
        word = cursor.peek()
        if word.has("item") or word.text.removesuffix("s") not in listed(english.FEATURES):
            break
        end = cursor.at = cursor.at + 1
    return end


def _whereabouts(tokens: list[Token], at: int, scene: Scene) -> int | None:
    """Where "behind the plate" ends, if it says where the only such thing is, and not where something is to go."""
    cursor = Cursor(tokens, at)
    noun = cursor.peek(-1)
    if not noun.has("item", "place") or noun.has("table", "plural") or len(_meant(tokens, at - 1, scene)) != 1:
        return None
    is_relative = cursor.take_all("that_is", "is")
    relation = cursor.take("beside") or _side(cursor)
    if not (relation and relation.text not in ("away from", "towards") and _anchor(cursor)):
        return None
    if relation.text == "between" and cursor.take("and") and not _anchor(cursor):
        return None
    earlier = next((token for token in tokens[:at][::-1] if token.has("verb", "gerund", "to", "in", "from")), noun)
    goes_elsewhere = cursor.sees("to", "in") and not any(cursor.peek(ahead).has("table") for ahead in (1, 2))
    is_located = is_relative or earlier.has("to", "in", "from", *_NEED_NO_DESTINATION) or goes_elsewhere
    return cursor.at if is_located and earlier.text not in ("hold", "push", "pull", "lift", "raise", "get") else None


def _side(cursor: Cursor) -> Token | None:
    """ "to the left of"."""
    if cursor.take("to", "in"):
        cursor.take("the")
    side = cursor.take("left", "right")
    cursor.take("side")
    return side if cursor.take("of") else None


def _anchor(cursor: Cursor) -> Phrase | None:
    """A thing that another is said to be by."""
    if cursor.take("robot"):
        return Phrase(marks={"robot"})
    try:
        phrase = read_phrase(cursor, place=True)
    except UnclearError:
        return None
    return phrase if phrase and phrase.category in ("item", "place") else None


def _by_their_contents(tokens: list[Token], scene: Scene) -> list[Token]:
    """ "The mug with the pen in it" as a noun for that mug alone."""
    for at, noun in enumerate(tokens):
        cursor = Cursor(tokens, at + 1)
        cursor.take("that_is")
        held = _anchor(cursor) if noun.has("place") and cursor.take("holding") else None
        if (
            not (held and held.category == "item")
            or held.count
            or held.traits
            or held.labels
            or held.rank
            or held.marks - {"the", "a", "plural"}
        ):
            continue
        items = [item for item in scene.items if held.allows(item.name) and set(held.colors) <= colors_of(item)]
        if cursor.sees("in") and cursor.peek(1).has("it"):
            cursor.at += 2
        if (among := noun.among & {item.location for item in items}) and cursor.sees("end", "to", *PAUSES):
            return _by_their_contents([*tokens[:at], replace(noun, among=among), *tokens[cursor.at :]], scene)
    return tokens
