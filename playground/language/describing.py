"""Descriptions that the scene cannot confirm: "the wooden spoon", "the dented can", "the jar with a lid".

Such words need not be known: their place in the line shows what they are. A request passes over them only where the
rest of the phrase leaves no choice and nothing contradicts them, and the robot says that it did.
"""

from playground.contract.wording import COLOR_WORDS, color_of, colors_of, join, name_words
from playground.language import english
from playground.language.discourse import Discourse
from playground.language.framing import PAUSES
from playground.language.lexicon import NOUNS, SHADES, Token, listed
from playground.language.relations import (
    ADJECTIVES,
    NEED_NO_DESTINATION,
    Thing,
    by_the_same_color,
    by_their_contents,
    meant,
    whereabouts,
)
from playground.language.remarks import manner, purpose
from playground.language.tokens import END, Cursor, UnreadError
from playground.world.cubes import CUBE
from playground.world.scene import Scene
from playground.world.things import TABLE, Button, Item

_MATERIALS = frozenset(listed(english.MATERIALS))
_SIZES = ("largest", "smallest")
_DETERMINERS = ("the", "a", "all", "both", "number")
_LOOSE = {"verb", "gerund", "past", "move", "sort", "empty", "fill", "begin", "greeting", "thank", "rule_word"}
_PARTS = ("top", "bottom", "side", "handle", "surface", "base", "tip")
_PREPOSITIONS = ("to", "in", "from")


def without_descriptions(tokens: list[Token], discourse: Discourse) -> list[Token]:
    tokens, unchecked = by_the_same_color(_with_idle_words(tokens, discourse.scene), discourse.scene), list[str]()
    for find in (manner, purpose, _second_color, _whole, _tail, _adjective, _tail, whereabouts):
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
    return by_their_contents(tokens, discourse.scene)


def _with_idle_words(tokens: list[Token], scene: Scene) -> list[Token]:
    """In "the serving tray" and "the dish rack", a word that has another part elsewhere is an unknown adjective."""
    named = {word for name in (*scene.objects, *scene.locations) for word in name_words(name)} - {TABLE}
    result: list[Token] = []
    for token, following in zip(tokens, [*tokens[1:], END], strict=False):
        before = next((each for each in result[::-1] if not each.has(*ADJECTIVES)), END)
        is_checked = token.text in ("filled", "sorted") or (token.text == "empty" and not following.has("item"))
        is_a_verb = token.tags <= _LOOSE and not is_checked and following.has(*NOUNS, *ADJECTIVES)
        is_a_synonym = token.tags in ({"place"}, {"table"}) and named.isdisjoint(name_words(token.text))
        is_idle = before.text in ("the", "a", "an") and (is_a_verb or (is_a_synonym and following.has(*NOUNS)))
        result.append(Token(token.text, frozenset({"idle"})) if is_idle else token)
    return result


def _leaves_no_choice(tokens: list[Token], at: int, things: list[Thing]) -> bool:
    """Whether the noun at `at` asks for as many as there are: "the mug" of one, "both mugs" of two."""
    before = Cursor(tokens[:at][::-1])
    before.take_all(*ADJECTIVES, "the", "comma")
    count = before.peek().number or (2 if before.sees("both") else None)
    return len(things) == (count if tokens[at].has("plural") and tokens[at].text != tokens[at].value else 1)


def _may_differ(tokens: list[Token], at: int, thing: Thing) -> bool:
    """Whether an unknown word could be at odds with what the scene says of the thing, and the line does not.

    A "pickle jar" is not `jam`, a "filthy mug" may be a clean one, and a "trash bin" is not just any tray.
    """
    said = {word for token in tokens[max(0, at - 2) : at + 1] for word in name_words(token.text)}
    said |= set(name_words(tokens[at].value))
    own = {word for word in name_words(thing.name) if word.isalpha() and word not in COLOR_WORDS}
    if isinstance(thing, Button):
        return any(len(word) > 2 and word != "button" for word in own - said)
    return bool(own - said - _MATERIALS - {CUBE, "block"} or (isinstance(thing, Item) and thing.states))


def _contradicts(word: Token, thing: Thing) -> bool:
    if word.text in SHADES:
        return SHADES[word.text].isdisjoint(colors_of(thing))
    made_of = {each[:4] for each in _MATERIALS.intersection(name_words(thing.name))}
    return word.text in _MATERIALS and bool(made_of - {word.text[:4]})


def _adjective(tokens: list[Token], at: int, scene: Scene) -> int | None:
    """Where a word such as "wooden" or "dented" ends. A known look may also be said of several that are alike."""
    word, cursor = tokens[at], Cursor(tokens, at + 1)
    if not (word.has("look") or (word.has("idle") and _opens_a_phrase(tokens, at))):
        return None
    if not word.among and cursor.peek(1).has(*ADJECTIVES):
        cursor.take("comma", *(["and"] if cursor.peek(1).has("look", "idle") else []))
    end = cursor.at
    while not (cursor.sees(*NOUNS) and not cursor.peek(1).has(*NOUNS)) and cursor.take(*ADJECTIVES, "comma"):
        pass
    if word.among and not cursor.sees(*NOUNS):
        return None
    things = meant(tokens, cursor.at, scene) if cursor.sees(*NOUNS) else []
    if word.has("look"):
        sorts = {(getattr(thing, "kind", None), color_of(thing)) for thing in things}
        is_clear = cursor.sees(*NOUNS) and (len(sorts) < 2 or _leaves_no_choice(tokens, cursor.at, things))
        is_denied = Cursor(tokens, at).peek(-1).has("not")
        if is_denied or not is_clear or any(_contradicts(word, thing) for thing in things):
            raise UnreadError(f'I cannot tell what is "{word.text}". Go by a name, a colour or a place.')
        return end
    if not (things and _leaves_no_choice(tokens, cursor.at, things)):
        return None
    is_at_odds = (
        _contradicts(word, thing) if word.text in SHADES else _may_differ(tokens, cursor.at, thing) for thing in things
    )
    return None if any(is_at_odds) else end


def _second_color(tokens: list[Token], at: int, scene: Scene) -> int | None:
    """In "the golden brown loaf" and "the red and white can", the colour that the only such thing does not have."""
    cursor = Cursor(tokens, at)
    follows = cursor.peek(-1).has("hue") and not cursor.peek(-1).among
    if follows:
        cursor.take("and")
    word = cursor.take("hue")
    if not follows:
        cursor.take("and")
    other, end = tokens[at - 1] if follows else cursor.peek(), cursor.at
    while not cursor.sees(*NOUNS) and cursor.take(*ADJECTIVES):
        pass
    if not (word and other.has("hue") and not word.among and cursor.sees(*NOUNS)) or cursor.sees("plural"):
        return None
    things = meant([cursor.peek()], 0, scene)
    return end if len(things) == 1 and colors_of(things[0]) & {word.value, other.value} == {other.value} else None


def _whole(tokens: list[Token], at: int, _: Scene) -> int | None:
    """Where "surface" ends in "the shelf surface", which is the shelf."""
    cursor = Cursor(tokens, at)
    is_a_part = cursor.peek().text in ("surface", "area", "region", "interior", "center")
    follows_a_place = cursor.peek(-1).has("place", "table") and not cursor.peek(-1).has("plural", "item")
    return at + 1 if is_a_part and follows_a_place and cursor.peek(1).has("end", "to", *PAUSES) else None


def _opens_a_phrase(tokens: list[Token], at: int) -> bool:
    """Whether only an adjective can stand here, and not a verb or a preposition."""
    before = Cursor(tokens[:at][::-1])
    if before.sees("hue", "trait", *_SIZES) and not before.sees(*NOUNS):
        before.take_all(*ADJECTIVES)
    follows_a_verb = before.sees("verb") or (before.sees("up") and before.peek(1).has("take"))
    is_determined = (
        before.sees(*_DETERMINERS) and not before.sees("it", "them", "one") and not before.peek(1).has(*NOUNS)
    )
    return is_determined or before.peek().text in ("this", "that") or follows_a_verb or before.sees(*_PREPOSITIONS)


def _tail(tokens: list[Token], at: int, scene: Scene) -> int | None:
    """Where "with a white cap", "for storage" or "made of pine" ends, after the only such thing."""
    cursor = Cursor(tokens, at)
    things = meant(tokens, at - 1, scene) if cursor.peek(-1).has(*NOUNS) else []
    if not (things and _leaves_no_choice(tokens, at - 1, things) and _introduces(cursor, things[0])):
        return None
    words = _unknown_phrase(cursor)
    while words and cursor.sees("and") and cursor.peek(1).has("hue", "look", *_SIZES):
        start, cursor.at = cursor.at, cursor.at + 1
        if not _unknown_phrase(cursor):
            cursor.at = start
            break
    if cursor.sees("in") and cursor.peek(1).text == "it" and tokens[at].text == "with":
        cursor.at += 2
    says_how_it_looks = any(word.has("hue", "look", *_SIZES) for word in words)
    if not (words and _is_only_about_it(tokens, at, cursor)) or _contradicts(words[-1], things[0]):
        return None
    return cursor.at if says_how_it_looks or not any(_may_differ(tokens, at - 1, each) for each in things) else None


def _introduces(cursor: Cursor, thing: Thing) -> bool:
    """Reads "with", "that has", "used for" and the like. A button may also be on something."""
    is_relative = bool(cursor.take_all("that_is", "is"))
    word = cursor.peek()
    if word.has("idle") and word.text.endswith(("ed", "ing", "made")) and cursor.peek(1).has("with", "of", "from"):
        cursor.at += 2
        return True
    leads = word.text in ("with", "for", "of", "containing", "featuring", "having")
    if leads or (word.has("on") and isinstance(thing, Button)):
        cursor.at += 1
        return True
    return is_relative


def _unknown_phrase(cursor: Cursor) -> list[Token]:
    """The words of a phrase that names nothing in the scene. None, if it might."""
    counts_parts = cursor.sees("number") and cursor.peek(-1).text == "with"
    cursor.at += counts_parts or cursor.peek().text in ("the", "a", "an")
    start = cursor.at
    while not cursor.sees("item") and cursor.take("idle", "look", "hue", *_SIZES):
        pass
    if cursor.at > start or cursor.peek(-1).has("the", "a"):  # Parts that are words of the grammar too.
        cursor.at += cursor.peek().text.removesuffix("s") in _PARTS
    words = cursor.tokens[start : cursor.at]
    return words if words and not words[-1].has("hue", *_SIZES) else []


def _is_only_about_it(tokens: list[Token], at: int, after: Cursor) -> bool:
    """Whether the verb has no use for the phrase, as it has in "fill it with sand" and "put it with the tools"."""
    if not after.sees("end", "use", "up", "down", "away", "out", "back", "that_is", *PAUSES, *_PREPOSITIONS):
        return False
    governs = next((token for token in tokens[:at][::-1] if token.has("verb", "gerund", *_PREPOSITIONS)), END)
    is_delivered = governs.has("move", "drop", "stack") and after.sees(*_PREPOSITIONS)
    return is_delivered or governs.has(*_PREPOSITIONS, *NEED_NO_DESTINATION)
