"""A thing that is described by another: "the bowl behind the plate", "the mug with the pen in it"."""

from dataclasses import replace

from playground.contract.wording import color_of, colors_of, name_words
from playground.language.adjectives import SIDES
from playground.language.framing import PAUSES
from playground.language.lexicon import NOUNS, Token
from playground.language.meaning import UnclearError
from playground.language.phrases import read_phrase
from playground.language.tokens import Cursor
from playground.language.tree import Phrase
from playground.world.scene import Scene
from playground.world.things import Button, Item, Place

Thing = Item | Place | Button

NEED_NO_DESTINATION = ("take", "remove", "approach", "press", "open", "close")
ADJECTIVES = ("hue", "look", "trait", "idle", "largest", "smallest")


def meant(tokens: list[Token], at: int, scene: Scene) -> list[Thing]:
    """The things that fit the noun at `at`, the colours before it and the number after it."""
    before, label = Cursor(tokens[:at][::-1]), Cursor(tokens, at + 1).take("number")
    colors = set()
    while adjective := before.take(*ADJECTIVES):
        colors |= {adjective.value} if adjective.has("hue") else set()
    things: list[Thing] = [*scene.items, *scene.places, *scene.buttons]
    things = [each for each in things if each.name in tokens[at].among and (not colors or colors & colors_of(each))]
    return [each for each in things if label and name_words(each.name)[-1] == str(label.number)] or things


def by_the_same_color(tokens: list[Token], scene: Scene) -> list[Token]:
    """ "The bowl of the same colour as the jam" as "the bowl that is red"."""
    for at, token in enumerate(tokens):
        cursor = Cursor(tokens, at + 1)
        if not (token.has("of_its_color") and (cursor.take("as", "of") or token.text.endswith("matches"))):
            continue
        if cursor.take("it", "them") and cursor.sees("end", *PAUSES):
            return by_the_same_color([*tokens[: at + 1], *tokens[cursor.at :]], scene)
        cursor.take_all("the", "hue", "look")
        if not cursor.take(*NOUNS):
            continue
        noun, colors = cursor.peek(-1), {color_of(thing) for thing in meant(tokens, cursor.at - 1, scene)}
        cursor.take("color")
        if len(colors) == 1:
            said = [Token("that is", frozenset({"that_is"})), Token(min(colors), frozenset({"hue"}), min(colors))]
        elif [each.among for each in tokens[:at] if each.has("item")][-1:] == [noun.among] and len(noun.among) == len(
            meant(tokens, tokens.index(noun, at), scene)
        ):
            said = [token]  # Each goes by its own colour.
        else:
            continue
        return by_the_same_color([*tokens[:at], *said, *tokens[cursor.at :]], scene)
    return tokens


def whereabouts(tokens: list[Token], at: int, scene: Scene) -> int | None:
    """Where "behind the plate" ends, if it says where the only such thing is, and not where something is to go."""
    cursor = Cursor(tokens, at)
    noun = cursor.peek(-1)
    if not noun.has("item", "place") or noun.has("table", "plural") or len(meant(tokens, at - 1, scene)) != 1:
        return None
    is_relative = cursor.take_all("that_is", "is")
    if not (_at_a_part(cursor, noun, scene) or _by_something(cursor, noun, scene)):
        return None
    earlier = next((token for token in tokens[:at][::-1] if token.has("verb", "gerund", "to", "in", "from")), noun)
    goes_elsewhere = cursor.sees("to", "in") and not any(cursor.peek(ahead).has("table") for ahead in (1, 2))
    is_located = is_relative or earlier.has("to", "in", "from", *NEED_NO_DESTINATION) or goes_elsewhere
    return cursor.at if is_located and earlier.text not in ("hold", "push", "pull", "lift", "raise", "get") else None


def _at_a_part(cursor: Cursor, noun: Token, scene: Scene) -> bool:
    """Reads "at the edge of the shelf", if the thing is on the shelf."""
    ahead = Cursor(cursor.tokens, cursor.at)
    if not (ahead.take("in", "from") and ahead.take("the") and ahead.take_all("idle", *SIDES, "front", "rear", "side")):
        return False
    place = ahead.take("table", "place") if ahead.take("of") and ahead.take("the") else None
    items = [item for item in scene.items if item.name in noun.among]
    if not (place and items and all(item.location in place.among for item in items)):
        return False
    cursor.at = ahead.at
    return True


def _by_something(cursor: Cursor, noun: Token, scene: Scene) -> bool:
    """Reads "behind the plate", or "of the desk" after a drawer."""
    opens = any(place.open is not None for place in scene.places if place.name in noun.among)
    if opens and cursor.take("of"):
        anchor = _anchor(cursor)
        return anchor is not None and anchor.is_place
    relation = cursor.take("beside") or _side(cursor)
    if not (relation and relation.text not in ("away from", "towards") and _anchor(cursor)):
        return False
    return not (relation.text == "between" and cursor.take("and") and not _anchor(cursor))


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


def by_their_contents(tokens: list[Token], scene: Scene) -> list[Token]:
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
            return by_their_contents([*tokens[:at], replace(noun, among=among), *tokens[cursor.at :]], scene)
    return tokens
