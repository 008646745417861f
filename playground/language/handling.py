"""How the arm is to go about it, which is the robot's own business, and words that are verbs only where they stand."""

import re

from playground.contract.wording import COLOR_WORDS

_OPENS = r"(?:^|(?<=[,.;] )|(?<=\band )|(?<=\bthen )|(?<=\bplease ))"
_OBJECT = r"(?= (?:the|an?|it|them|all|each|both)\b)"
_AND = r"(?:,| and| then)+"
_ARM = (
    r"(?:the|your|its|an?|one|either) (?:appropriate |suitable |robot(?:s|ic)? )?"
    r"(?:arm|gripper|hand|claw|end.effector)"
)
_NAMED_ARM = "(?:left|right) (?:arm|gripper|hand)"
_ROBOT = r"(?:(?:the|an?) )?(?:(?:robot(?:ic)? )?(?:arm|gripper)|robot|manipulator|agent)"
_DOER = rf"(?:{_ROBOT}|{_ARM}|(?:the |your )?({_NAMED_ARM}))"
_TAKE = r"\b(?:pick|grab|grasp|grip|take|lift|hold)\b"
_THIRD_PERSON = re.compile(
    rf"{_DOER} (?!is |has |needs |holds )(?=[a-z]+s )"
    r"|(?=(?:pick|grab|grasp|take|put|place|move|open|close)s (?:the|an?|up) )"
)

_WHO_DOES_IT = (
    (rf"{_OPENS}(?:instruct|direct|command|tell|ask|make|have|let|get) {_DOER}(?: to)? (?!to |on |in )", r"\1 "),
    (rf"{_OPENS}{_DOER} (?:should|must|(?:needs|has|is) to) (?!be |not )", r"\1 "),
    (rf"{_OPENS}(?:you will|you are asked to|to begin,|to start,) (?!to\b)", ""),
    (rf"\buse {_ARM} to\b|\b(?:with|using) {_ARM}\b(?! (?:on|to) the (?:left|right))", ""),
    (rf"^(pick up |[a-z]+ )([^,.]+ (?:with|using) \w+ {_NAMED_ARM},? and )(?=the |an? )", r"\1\2\1"),
)
_HOW_IT_IS_DONE = (
    (r"\bby (?:its|their|the)(?: side| top)? (?:handle|side|edge|rim|neck|body|top)s?\b(?! of)", ""),
    (rf"({_TAKE}[^,.]+) (?:(?:by|at) its [a-z]+|from the (?:side|top))(?=[,.]| and |$)", r"\1"),
    (rf"({_TAKE}(?: up)?) the (?:handle|rim|neck|edge) of\b", r"\1"),
    (r"(?<=drawer) by (?:pulling|pushing|sliding) (?:it|the handle|its handle)(?: out| in)?\b", ""),
    (r"(?<=drawer)(?: handle| in\w*| out\w*)? until (?:its?|the drawer)(?: is)?(?=( fully)? (open|clos))", ""),
    (r"(?<=drawer) (?:outwards?|towards? you(?:rself)?)\b", " out"),
    (r"\bflat (?=(?:on|in)(?:to|side)? )|(?<=\bup )high\b|\bone [a-z]+ at a time\b", ""),
    (r"\b([a-z]+ly) (?:and|but) (?=[a-z]+ly\b)", r"\1 "),
    (rf"{_OPENS}(?:move|bring|position|lower) {_ARM} (?:to|towards?|above|over)\b", "go to"),
    (rf"\b((?:go|move) to the [a-z ]+{_AND}) close {_ARM}\b", r"\1 grasp it"),
    (rf"{_OPENS}(?:open|release) {_ARM}\b", "let go"),
    (r"(?:,| and)+ (?:hold on ?to it|(?:keep|hold) it in (?:place|(?:your|the) (?:hand|gripper)))\b", ""),
)
_PLAINER_VERBS = (
    (
        r"\b((?:put|place|set|move) the(?: (?!on|in|to)\w+){1,3}) "
        r"(?:so|such) (?:that )?it(?:s| is| sits| rests| lies)\b",
        r"\1",
    ),
    (r"\b(swap|switch|exchange) the (?:position|place|location)s of\b", "swap"),
    (rf"{_OPENS}(?:rest|stand|sit|lower){_OBJECT}(?=.* (?:on|in)(?:to|side)? )", "put"),
    (rf"{_OPENS}(?:locate|spot){_OBJECT}(?=.*(?:,|\.| and| then) \w+ (?:it|them)\b)", "find"),
    (r"^there(?:s| is| are)(?= (?!no\b)[^?]*[,.] (?:please )?\w+ (?:it|them)\b[^?]*$)", "find"),
    (r"^(the [a-z ]+?) (?:is|are)(?= (?:in|on) the [a-z ]+[,.] (?:please )?\w+ (?:it|them)\b[^?]*$)", r"find \1"),
    (r"\b((?:pick|grab|take|lift) [^,.]+,? (?:and|then)) leave (?=(?:it|them) (?:in|on)\b)", r"\1 put "),
    (rf"{_OPENS}cover (the [a-z ]+?) with ((?:the|an?) [a-z ]+?)(?=[,.]|$)", r"put \2 onto \1"),
    (r"^for (?:each|every) ([a-z ]+), ([a-z ]+?) it\b", r"\2 every \1"),
    (r"(?:,| and)+ ([^,.]+) after(?:wards?| that)(?=\.?$)", r", then \1"),
)
_PLAINER_PLACES = (
    (
        rf"\b(?:above|over) (?=the [^,.]+{_AND} (?:(?:drop|release|let go)(?: it| them)?|\w+ it down)(?:[,.]|$))",
        "onto ",
    ),
    (r"\b(stack (?:[^,. ]+ )+?)(?:above|over) (?!to\b)", r"\1onto "),
    (r"\b((?:put|place|lay|set) (?:[^,. ]+ )+?)over (?=the )", r"\1onto "),
    (r"\b((?:lift|raise) [^,.]+) above (?=the table\W*$)", r"\1 off "),
    (r"\b(out of|off) ([^,.]+?) and (?=(?:in|on)to\b)", r"\1 \2 "),
    (r"\b((?:in|on)(?:to)?) the (?:top surface|interior|inside) of\b", r"\1"),
)
_PLAINER_NOUNS = (
    (r", (which (?:is|are) [^,.]+),", r" \1"),
    (rf"\b(?:with|in|of) (?:the |an? )?({'|'.join(COLOR_WORDS)}) colou?r\b", r"that is \1"),
    (rf"\bsomething ({'|'.join(COLOR_WORDS)})\b", r"a \1 thing"),
)
_REWORDINGS = tuple(
    (re.compile(form), plain)
    for form, plain in (*_WHO_DOES_IT, *_HOW_IT_IS_DONE, *_PLAINER_VERBS, *_PLAINER_PLACES, *_PLAINER_NOUNS)
)


def in_plain_verbs(text: str) -> str:
    """A line in lower case, without "by its handle", and with "put" for "stand" in "stand the can on the shelf"."""
    if subject := _THIRD_PERSON.match(text):
        verbs = rf"(?:{_OPENS}|(?<= arm ))([a-z]+?)(?:(?<=ss|sh|ch)e)?(?<!s)s(?={_OBJECT}| up )"
        text = f"{subject[1] or ''} " + re.sub(verbs, r"\1", text[subject.end() :])
    for form, plain in _REWORDINGS:
        text = form.sub(plain, " ".join(text.split()))
    return text
