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

_DONE = "(done|finished|complete|completed|ready|through|over|placed)"
_WORKED = "(finish|finished|complete|completed|do|done|sort|sorted|place|placed)"
_JOB = "(X|JOB|it|that|everything|it all|all|(the )?GERUND)"
_WORK = f"( (with )?(GERUND )?{_JOB})?"
_TO_DO = "to (go|do|sort|move|place|press|be (done|sorted|placed|moved|pressed))"
_LEFT = f"(left|remaining|remain|remains|missing|{_TO_DO}|do you (have|need) {_TO_DO})( {_TO_DO})?"
_HANDLE = "(move|moved|take|taken|touch|touched|pick|picked|grab|grabbed)( up)?"
_MOVE = f"(do|press|put|place|{_HANDLE})"
_STEP = "(move|step|action|thing)"
_NEXT = "( next| after (this|that)| then)?"
_PATTERNS: dict[RunTopic, tuple[str, ...]] = {
    "done": (
        f"(are|is|have|has) (you|we|{_JOB})( all| nearly| almost| been)* {_DONE}{_WORK}",
        f"(did|have) you {_WORKED}{_WORK}",
        f"(you )?(all |nearly |almost )?{_DONE}{_WORK}",
        f"did (you|{_JOB}) (work|succeed)|are we there",
        "(are|is) X( all)? sorted",
    ),
    "count": (
        f"how (many|much)( X| JOB| steps| stages| checkpoints)?( more)?"
        "( are| is| have been| do you have| have you got)?( there)? "
        f"({_LEFT}|{_DONE}|sorted|(have|did) you {_WORKED})",
        "how many more( X)?|how much longer",
        "how far( along)? (are you|are we|have you got)",
        f"how is {_JOB} (going|coming along)|(what is )?(the|your|any) progress",
        f"(what|what is|what is left|is there anything|is anything)( else)? {_LEFT}",
    ),
    "which": (
        f"(which|what)( X| ones)? (are|is|have been)? ?({_LEFT}|{_DONE})",
        f"(which( X| ones)?|what X|what) have you {_WORKED}",
    ),
    "doing": (
        "what (are you|you are) (doing|up to|working on|GERUND)",
        "what is (happening|going on|JOB|(the|your) goal)|what were you (asked|told) to do",
        "are you (busy|working|stuck|GERUND)|(what|which) (stage|step) (are you|are we) (on|at)",
    ),
    "did": (
        f"(what|which)( X| one)? did you {_MOVE}( last)?|what you (did|moved)( last)?",
        f"what (happened|was that|have you JUST done)|what was (your|the) last {_STEP}( you did)?",
        "where did you (put|place|move) (it|that|X)|what did you do with X",
    ),
    "moved": (f"(did|have) you {_HANDLE} X( up)?|(has|have) X been {_HANDLE}",),
    "which_moved": (f"(how many|which)( X| ones)? ((have|did) you|have been) {_HANDLE}",),
    "why": (
        "why( that| that one)?|how come",
        f"why (did you {_MOVE}|are you (doing|GERUND|picking)( up)?) (it|that|this|that one|X)( up| there)?",
    ),
    "next": (
        "((what|which)( X| one)? )?(is|comes|happens) next|what next|what comes after (this|that)",
        f"(what|which)( X| one)? (will you|are you going to|are you about to) {_MOVE}{_NEXT}",
        f"what (are you doing|do you do) next|what is (the|your) (plan|next {_STEP})",
    ),
    "failure": (
        "why (did|has) (it|that|this|you|JOB|(the|that|this|the last) (stage|step|run)) (fail|failed|go wrong)",
        "what (went wrong|failed)|what is wrong|(did|has) (anything|something|you|it) (fail|failed|go wrong)",
    ),
}


def read_run_question(typed: list[Token], tokens: list[Token], discourse: Discourse) -> RunQuestion | None:
    """`typed` still has its padding, where "just" tells the last move from all that is done."""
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
        if cursor.at > start + 1 and cursor.peek(-1).text == "thing" and phrase and phrase.rank == "last":
            words += ["the", "last", "thing"]
        elif phrase and phrase.noun and phrase.noun.has("tower") and not phrase.is_described:
            words.append("JOB")
        elif phrase and (phrase.noun or phrase.colors or phrase.has("them")) and not phrase.is_place:
            subjects.append(phrase)
            words.append("X")
        else:
            cursor.at = start + 1
            is_work = token.has("gerund") and token.has("sort", "stack", "press", "move")
            words += [] if token.text == "so far" else ["GERUND" if is_work else token.text]
    line = " ".join(words)
    if any(token.text == "just" for token in typed):
        line = line.replace("have you done", "have you JUST done")
    topic = next((topic for topic, patterns in _PATTERNS.items() if any(re.fullmatch(p, line) for p in patterns)), None)
    if topic is None or len(subjects) > 1:
        return None
    asked = _about(topic, subjects[0], discourse) if subjects else RunQuestion(topic=topic)
    if topic in ("done", "count", "which") and not _is_the_job(tokens, asked, bool(subjects), discourse):
        is_about_the_scene = words[0] in ("are", "is") and subjects and words[-1] == "sorted"
        return None if is_about_the_scene else RunQuestion(topic="doing")
    return None if topic == "next" and asked.items else asked


def _is_the_job(tokens: list[Token], asked: RunQuestion, names_things: bool, discourse: Discourse) -> bool:
    """Whether the work that a question names is the job in hand. "Did you sort them?" gets no yes for another job."""
    scene, task = discourse.scene, discourse.context.task
    if any(token.has("sort") for token in tokens):
        wanted = {name: quota.location for quota in task if quota.count == len(quota.items) for name in quota.items}
        sortable = [item.name for item in scene.items if discourse.home_of(item)]
        names = asked.items or (sortable if names_things else [name for quota in task for name in quota.items])
        homes = {item.name: discourse.home_of(item) for item in scene.items}
        return bool(names) and all(wanted.get(name, "") == homes.get(name) for name in names)
    if any(token.has("stack", "tower") for token in tokens):
        return any(scene.location_of(quota.location) for quota in task)
    return not (scene.items and any(token.has("press") for token in tokens) and not asked.items)


def _about(topic: RunTopic, phrase: Phrase, discourse: Discourse) -> RunQuestion:
    scene = discourse.scene
    if phrase.has("them") and not discourse.context.items:
        return RunQuestion(topic=topic)
    if not (phrase.name or phrase.labels) and (
        not phrase.has("the") or (topic in ("did", "moved", "which_moved", "why") and not phrase.rank)
    ):
        phrase = replace(phrase, marks=phrase.marks - {"a", "any"} | {"all"})
    if phrase.category == "button" or not scene.items:
        names, every = [button.name for button in buttons(phrase, discourse)], len(scene.buttons)
    else:
        names, every = [item.name for item in selecting.select(phrase, discourse)[0]], len(scene.items)
    is_the_whole_job = len(names) == every and not phrase.is_described and not (scene.items and scene.buttons)
    if is_the_whole_job and topic != "moved":
        return RunQuestion(topic=topic)
    if (
        not phrase.is_several
        or (len(names) == 1 and not phrase.has("plural"))
        or phrase.labels
        or phrase.within
        or phrase.rank
        or phrase.marks - {"the", "all", "plural", "of"}
    ):
        return RunQuestion(topic=topic, items=tuple(names), words=join(names))
    noun = plural(phrase.noun.value if phrase.noun else scene.noun)
    words = described(noun, phrase.colors, dict(trait.states[0] for trait in phrase.traits))
    return RunQuestion(topic=topic, items=tuple(names), words=words)
