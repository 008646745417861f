"""Unknown words that say how or why something is to be done: "gingerly", "to keep it safe"."""

from playground.language.framing import PAUSES
from playground.language.lexicon import NOUNS, Token
from playground.language.tokens import Cursor
from playground.world.scene import Scene

_SEVERAL = ("plural", "all", "both", "them", "rest", "some", "number", "times", "twice")
_SLIGHT = ("idle", "look", "the", "a", "it", "them", "work", "is", "off_limits", "rule_word")
_GRAVE = (*NOUNS, "gripper", "hue", "trait", "not", "if", "except", "number", "other", "beside", "one", "everything")


def manner(tokens: list[Token], at: int, _: Scene) -> int | None:
    """Where an adverb ends. With several things it might give an order or a share: "alphabetically", "evenly"."""
    cursor = Cursor(tokens, at)
    word, before, after = cursor.peek(), cursor.peek(-1), cursor.peek(1)
    if not (word.has("idle") and word.text.endswith("ly") and len(word.text) > 5):
        return None
    if any(token.has(*_SEVERAL, "sort", "empty", "swap", "fill") for token in tokens):
        return None
    leads = before.has("end", "first", "arm", *PAUSES) and cursor.peek(1 + after.has("comma")).has("verb")
    follows = before.has(*NOUNS, "it", "up", "down") and after.has("end", "to", "in", "from", "use", *PAUSES)
    lifts = before.has("verb") and after.has("to", "in", "the", "up", "down")
    return at + 1 + (leads and after.has("comma")) if leads or follows or lifts else None


def purpose(tokens: list[Token], at: int, _: Scene) -> int | None:
    """Where "to keep it safe" or "so it stays fresh" ends: at the end of a whole request, with no thing named."""
    cursor = Cursor(tokens, at)
    cursor.take("comma")
    opener, cursor.at = cursor.peek().text, cursor.at + 1
    if opener == "to":
        verb = cursor.take("idle", "leave", "do", "build", "begin", "turn")
        if verb and verb.has("turn"):
            cursor.take("on", "from")
        opens = verb and (cursor.peek().text in ("the", "a", "an", "it", "them", "your") or verb.has("build"))
    else:
        opens = opener in ("so", "so that") and cursor.peek().text in ("it", "they", "i", "we")
    rest = tokens[cursor.at :]
    if not (opens and rest and all(token.has(*_SLIGHT) and not token.has(*_GRAVE) for token in rest)):
        return None
    verb_at = max((index for index, token in enumerate(tokens[:at]) if token.has("verb")), default=at)
    is_whole = tokens[verb_at].has("press", "open", "close") or any(t.has("to", "in") for t in tokens[verb_at:at])
    return len(tokens) if is_whole and any(token.has("idle", "work") for token in tokens[at:]) else None
