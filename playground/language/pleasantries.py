"""What a reply says of the present, without its greetings, offers, promises and memories."""

import re
import unicodedata

_BREAK = re.compile(r"(?<=[.!?;])\s+|,? (?=but )|,? (?:and|so|then) (?=i\b|you\b|let\b)|, (?=i'|i will|let\b)")
_COURTESY = re.compile(
    r"^(?:(?:(?:sure(?: thing)?|of course|certainly|absolutely|(?:i apologi[sz]e|sorry) for \w+ \w+|"
    r"okay|ok|alright|all right|well|hi|hello|hey|got it|understood|"
    r"no problem|no worries|(?:great|good|nice) question|thanks?(?: you)?(?: for \w+(?: \w+)?)?|here you go)"
    r"(?:[,.!:]+|$)|by the way,?|also,?|additionally,?|for (?:your )?(?:reference|information),?|note(?: that|:)|"
    r"(?:my|the) (?:detection|scan|camera|observation|sensor)s? (?:shows?|reports?)(?: that)?(?= )|"
    r"to answer your question[,:]?|(?:the )?answer(?: is:?|:)|"
    r"(?:based on|according to|looking at|after (?:checking|scanning|looking)|from (?:what|my)) [a-z' ]{0,40},)\s*)+"
)
_OFFER = re.compile(
    r"^(?:but )?(?:please |just )?(?:let me|feel free|(?:would|do) you|shall|should i|(?:is there )?anything else|"
    r"if you|(?:how |what else )?(?:can|may) i|(?:i )?hope|(?:i am |i'm )?(?:happy|glad|ready)|"
    r"i can (?!see|confirm|count|tell)|what would you|want me|resuming|continuing|back to)"
)
_FUTURE = re.compile(r"(?<!you)'ll\b|(?<!you )\bwill\b|\b(?:going|about|plan|intend) to\b|^(?:please )?(?:put|place) ")
_PAST = re.compile(r"\b(?:was|were)\b(?! found| detected)|\b(?:earlier|previously|used to|had been|originally)\b")
_PROMISE = re.compile(r"(?:'ll|will|(?:going|about) to) (?:\w+ )?(?:put|place|move|press|sort|take|pick|open|close)\b")


def normalized(text: str) -> str:
    """In lower case and on one line, with a list of bullets as a list with commas."""
    text = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    text = re.sub(r"(?<=:)\s*\n\s*(?:[-*•]|\d+[.)])\s+", " ", text)
    text = re.sub(r"\s*\n\s*(?:[-*•]|\d+[.)])\s+", ", ", text)
    return " ".join(re.sub(r"(?<![.!?:\s])\s*\n", ". ", re.sub(r"[*`]", "", text)).split())


def substance(reply: str, asked: str) -> str:
    """The clauses that state something. Past and future count only if the question or its answer uses them."""
    asked = normalized(asked)
    other_times = [] if re.search(r"\b(did|should|would|next|plan)\b", asked) else [_FUTURE, _PAST]
    empty = [pattern for pattern in (_OFFER, *other_times) if not any(map(pattern.search, _BREAK.split(asked)))]
    clauses = (_COURTESY.sub("", clause) for clause in _BREAK.split(normalized(reply)))
    kept = [clause for clause in clauses if re.search(r"\w", clause) and not any(p.search(clause) for p in empty)]
    return " ".join(clause if clause[-1] in ".!?;" else f"{clause};" for clause in kept).removesuffix(";")


def promises_to_act(reply: str) -> bool:
    return _PROMISE.search(normalized(reply)) is not None
