"""How the arm is to go about it, which is the robot's own business, and words that are verbs only where they stand."""

import re

_OPENS = r"(?:^|(?<=[,.;] )|(?<=\band )|(?<=\bthen )|(?<=\bplease ))"
_OBJECT = r"(?= (?:the|an?|it|them|all|each|both)\b)"
_ARM = r"(?:the|your|its|an?|one|either) (?:robot(?:s|ic)? )?(?:arm|gripper|hand|claw|end.effector)"
_THIRD_PERSON = re.compile(
    r"(?:the )?(?:(?:robot(?:ic)? )?arm|robot|gripper|((?:left|right) arm)) (?!is |has |needs |holds )(?=[a-z]+s )"
    r"|(?=(?:pick|grab|grasp|take|put|place|move|open|close)s (?:the|an?|up) )"
)
_REWORDINGS = tuple(
    (re.compile(form), plain)
    for form, plain in (
        (rf"\buse {_ARM} to\b|\b(?:with|using) {_ARM}\b(?! (?:on|to) the (?:left|right))", ""),
        (r"\bby (?:its|their|the)(?: side| top)? (?:handle|side|edge|rim|neck|body)s?\b(?! of)", ""),
        (r"(?<=drawer) by (?:pulling|pushing|sliding) (?:it|the handle|its handle)(?: out| in)?\b", ""),
        (
            r"\b((?:put|place|set|move) the(?: (?!on|in|to)\w+){1,3}) so (?:that )?it(?:s| is| sits| rests| lies)\b",
            r"\1",
        ),
        (r"\blet (it|them) go\b", r"release \1"),
        (r"(?:,| and)+ (?:hold on ?to it|(?:keep|hold) it in (?:your|the) (?:hand|gripper))\b", ""),
        (r"\b(swap|switch|exchange) the (?:position|place|location)s of\b", "swap"),
        (r"\b((?:push|slide) )in (the [^,.]*drawer)\b", r"\1\2 in"),
        (r"\bflat (?=(?:on|in)(?:to|side)? )|(?<=\bup )high\b", ""),
        (rf"{_OPENS}(?:move|bring|position|lower) {_ARM} (?:to|towards?|above|over)\b", "go to"),
        (rf"(?:,| and| then)+ (?:retract(?: {_ARM})?|(?:return|go back) to (?:the |your )?home(?: \w+)?)\W*$", ""),
        (rf"{_OPENS}(?:rest|stand|sit|lower){_OBJECT}(?=.* (?:on|in)(?:to|side)? )", "put"),
        (rf"{_OPENS}(?:locate|spot){_OBJECT}(?=.*(?:,|\.| and| then) \w+ (?:it|them)\b)", "find"),
        (r"^there(?:s| is| are)(?= (?!no\b)[^?]*[,.] (?:please )?\w+ (?:it|them)\b[^?]*$)", "find"),
        (r"\b((?:pick|grab|take|lift) [^,.]+,? (?:and|then)) leave (?=(?:it|them) (?:in|on)\b)", r"\1 put "),
        (r"\b(?:above|over) (?=the [^,.]+(?:,| and| then)+ (?:drop|release|let go)(?: it| them)?(?:[,.]|$))", "onto "),
        (r"\b(stack (?:[^,. ]+ )+?)(?:above|over) (?!to\b)", r"\1onto "),
        (r"\b((?:put|place|lay|set) (?:[^,. ]+ )+?)over (?=the )", r"\1onto "),
        (r"\bout of ([^,.]+?) and (?=(?:in|on)to\b)", r"out of \1 "),
        (r", (which (?:is|are) [^,.]+),", r" \1"),
    )
)


def in_plain_verbs(text: str) -> str:
    """A line in lower case, without "by its handle", and with "put" for "stand" in "stand the can on the shelf"."""
    if subject := _THIRD_PERSON.match(text):
        told = re.sub(rf"{_OPENS}([a-z]+?)(?:(?<=ss|sh|ch)e)?(?<!s)s(?={_OBJECT}| up )", r"\1", text[subject.end() :])
        text = f"{subject[1] or ''} {told}".strip()
    for form, plain in _REWORDINGS:
        text = form.sub(plain, text)
    return text
