"""Questions about the run: "are you done?", "how many are left?", "why did that fail?".

The things that a question names become X, the job becomes JOB, and what remains must match a pattern whole.
"""

import re
from dataclasses import replace

from playground.contract.wording import described, join
from playground.language import selecting
from playground.language.discourse import Discourse
from playground.language.lexicon import Token
from playground.language.meaning import RunQuestion, RunTopic, UnclearError
from playground.language.phrases import read_phrase
from playground.language.pressing import buttons
from playground.language.tokens import Cursor
from playground.language.tree import Phrase
from playground.world.errors import plural

_DONE = "(done|finished|complete|completed|ready|through)"
_WORKED = "(finish|finished|complete|completed|do|done|sort|sorted)"
_JOB = "(X|JOB|it|that|everything|it all|all)"
_WORK = f"( (with )?(GERUND|(GERUND )?{_JOB}))?"
_TO_DO = "to (go|do|sort|move|place|press)"
_MOVE = "(do|move|take|press|pick up|put)"
_PATTERNS: dict[RunTopic, tuple[str, ...]] = {
    "done": (
        f"(are|is) (you|we|{_JOB})( all)? {_DONE}{_WORK}",
        f"(did|have) you {_WORKED}{_WORK}",
        f"(you )?(all )?{_DONE}",
    ),
    "count": (
        f"how (many|much)( X)? (have|did) you ({_WORKED}|place|placed|move|moved)",
        f"how (many|much)( X| JOB)?( more)?( are| is| have been| do you have| have you got)?( there)?"
        f" (left|remaining|remain|remains|{_DONE}|placed|{_TO_DO})( {_TO_DO})?",
        "how many more( X)?",
        "how far( along)? (are you|are we|have you got)",
    ),
    "doing": ("what are you (doing|up to|working on)", "what is (happening|going on|JOB)"),
    "did": (f"what did you {_MOVE}( last)?", "what (have you done|happened|was that|was your last (move|step|action))"),
    "why": ("why", f"why (did you {_MOVE}|are you (doing|GERUND)) (it|that|this)( there)?"),
    "next": (
        "(what )?(is|comes|happens) next",
        "what (will you|are you going to) do( next)?",
        "what is (the|your) (plan|next (step|move))",
    ),
    "failure": (
        "why (did|has) (it|that|this|you|JOB|(the|that|this) (stage|step|run)) (fail|failed)",
        "what (went wrong|failed)",
    ),
}


def read_run_question(tokens: list[Token], discourse: Discourse) -> RunQuestion | None:
    cursor, words, subjects = Cursor(tokens), [], []
    cursor.take_all("ask", "if", "and", "comma")
    while not cursor.sees("end"):
        token, start = cursor.peek(), cursor.at
        if cursor.take_all("the", "current") and cursor.take("work"):
            words.append("JOB")
            continue
        cursor.at = start + (token.has("of") and words[-1:] == ["how many"])
        try:
            phrase = read_phrase(cursor)
        except UnclearError:
            return None
        if phrase and (phrase.noun or phrase.colors or phrase.has("them")) and not phrase.is_place:
            subjects.append(phrase)
            words.append("X")
        else:
            cursor.at = start + 1
            is_work = token.has("gerund") and token.has("sort", "stack", "press", "move")
            words += [] if token.text == "so far" else ["GERUND" if is_work else token.text]
    line = " ".join(words)
    topic = next((topic for topic, patterns in _PATTERNS.items() if any(re.fullmatch(p, line) for p in patterns)), None)
    if topic is None or len(subjects) > 1:
        return None
    return _about(topic, subjects[0], discourse) if subjects else RunQuestion(topic=topic)


def _about(topic: RunTopic, phrase: Phrase, discourse: Discourse) -> RunQuestion:
    scene = discourse.scene
    if phrase.has("them") and not discourse.context.items:
        return RunQuestion(topic=topic)
    phrase = (
        phrase if phrase.name or phrase.has("the") else replace(phrase, marks=phrase.marks - {"a", "any"} | {"all"})
    )
    if phrase.category == "button" or not scene.items:
        names, every = [button.name for button in buttons(phrase, discourse)], len(scene.buttons)
    else:
        names, every = [item.name for item in selecting.select(phrase, discourse)[0]], len(scene.items)
    if len(names) == every and not phrase.is_described and not (scene.items and scene.buttons):
        return RunQuestion(topic=topic)
    if not phrase.is_several or phrase.within or phrase.rank or phrase.marks - {"the", "all", "plural", "of"}:
        return RunQuestion(topic=topic, items=tuple(names), words=join(names))
    noun = plural(phrase.noun.value if phrase.noun else scene.noun)
    words = described(noun, phrase.colors, dict(trait.states[0] for trait in phrase.traits))
    return RunQuestion(topic=topic, items=tuple(names), words=words)
