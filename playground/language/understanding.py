"""From a typed line to its meaning: tokens, then clauses, then the scene's own objects."""

from playground.contract.vocabulary import DEFAULT_VOCABULARY, Vocabulary
from playground.language.answers import AnswerableError, read_answer
from playground.language.arranging import ChosenCubes, arrange, describe
from playground.language.asking import is_question, read_question
from playground.language.discourse import Discourse
from playground.language.lexicon import Token
from playground.language.meaning import (
    Arrange,
    Command,
    Context,
    Meaning,
    Order,
    Pending,
    Press,
    Question,
    Request,
    Unclear,
    UnclearError,
    Wish,
)
from playground.language.pressing import press
from playground.language.sentences import Sentence, read_command, read_sentence, without_padding
from playground.language.suggestions import sentences_for
from playground.language.swapping import swap
from playground.language.tokens import UnreadError, tokenize
from playground.language.tree import Clause, Phrase
from playground.world.scene import Scene

MAX_LENGTH = 500
"""Characters in a line."""
MAX_WISHES = 24

_NO_CONTEXT = Context()


def understand(
    text: str,
    scene: Scene,
    vocabulary: Vocabulary = DEFAULT_VOCABULARY,
    context: Context = _NO_CONTEXT,
    pending: Pending | None = None,
) -> Meaning:
    """What `text` asks for. Unless every word is accounted for and one reading remains, it is `Unclear`."""
    if len(text) > MAX_LENGTH:
        return Unclear(message=f"That is {len(text)} characters long. Keep a line to {MAX_LENGTH}.")
    line, replies = text, {}
    try:
        if pending and _answer(text, scene, vocabulary):
            line, replies = pending.line, dict(pending.answers) | {pending.question: text}
    except UnclearError as error:
        return _unclear(error, Order(line=text), scene, vocabulary)
    return _understood(Order(line=line, answers=tuple(replies.items())), scene, vocabulary, context)


def resolve(order: Order, scene: Scene, vocabulary: Vocabulary, context: Context) -> Request | Unclear:
    """What a request means in `scene`."""
    meaning = _understood(order, scene, vocabulary, context)
    assert isinstance(meaning, Request | Unclear)
    return meaning


def _understood(order: Order, scene: Scene, vocabulary: Vocabulary, context: Context) -> Meaning:
    try:
        answers = {asked: phrase for asked, reply in order.answers if (phrase := _answer(reply, scene, vocabulary))}
        return _meaning(order, Discourse(scene, context, answers), vocabulary)
    except UnclearError as error:
        return _unclear(error, order, scene, vocabulary)


def _unclear(error: UnclearError, order: Order, scene: Scene, vocabulary: Vocabulary) -> Unclear:
    if isinstance(error, AnswerableError):
        waiting = Pending(line=order.line, question=str(error), answers=order.answers)
        return Unclear(message=str(error), pending=waiting, order=error.order)
    hints = examples(scene, vocabulary)[:1] if isinstance(error, UnreadError) else []
    return Unclear(message="".join([str(error), *(f' Try "{hint}".' for hint in hints)]), order=error.order)


def examples(scene: Scene, vocabulary: Vocabulary = DEFAULT_VOCABULARY) -> list[str]:
    """A few sentences about the objects of `scene`, each of which is understood."""
    understood = []
    for sentence in sentences_for(scene, vocabulary):
        try:
            _meaning(Order(line=sentence), Discourse(scene, _NO_CONTEXT), vocabulary)
        except UnclearError:
            continue
        understood.append(sentence)
    return understood


def _answer(text: str, scene: Scene, vocabulary: Vocabulary) -> Phrase | None:
    return read_answer(without_padding(tokenize(text, scene, vocabulary)))


def _meaning(order: Order, discourse: Discourse, vocabulary: Vocabulary) -> Meaning:
    text = order.line
    typed = tokenize(text, discourse.scene, vocabulary)
    tokens = without_padding(typed)
    if action := read_command(tokens or typed):
        return Command(action=action)
    if text.strip() == "?":
        return Command(action="help")
    if not tokens:
        raise UnreadError("What would you like me to do?")
    if is_question(tokens):
        return Question(question=read_question(tokens, discourse))
    sentence = _read(tokens)
    if "?" in text and not any(token.has("polite", "verb", "same", "want") for token in typed):
        raise UnreadError('Is that a question or a request? Start a question with "is", "what" or "how many".')
    if any(token.has("ensure", "contain") for token in typed) and {"only", "exactly"} & {t.text for t in typed}:
        raise UnclearError("That may also mean taking cubes out. Say what to put in, and what to take out.")
    order = order.but(waits=sentence.waits, replaces=sentence.replaces)
    try:
        wishes, summary = _wishes(sentence.clauses, discourse)
    except UnclearError as error:
        error.order = order
        raise
    return Request(order=order, wishes=wishes, summary=summary, context=discourse.context)


def _read(tokens: list[Token]) -> Sentence:
    """The sentence, or the likeliest reason why there is none."""
    try:
        if not any(token.has("or") for token in tokens):
            return read_sentence(tokens)
    except UnreadError:
        if any(token.has("not") for token in tokens):
            raise UnclearError('That says what not to do, so nothing moves. Say what to do, or "stop".') from None
        if any(token.has("if") for token in tokens):
            raise UnclearError("I cannot act on a condition. Ask about the scene, then say what to do.") from None
        raise
    raise UnclearError('That leaves a choice open with "or". Say which you want.')


def _wishes(clauses: list[Clause], discourse: Discourse) -> tuple[tuple[Wish, ...], str]:
    steps: list[Press | list[ChosenCubes]] = []
    for clause in clauses:
        if _is_about_buttons(clause, discourse):
            steps += [Press(button=name) for name in press(clause, discourse)]
        else:
            steps.append((swap if clause.act == "swap" else arrange)(clause, discourse))
        if len(steps) > MAX_WISHES:
            raise UnclearError(f"That is more than {MAX_WISHES} steps. Ask for them in parts.")
    _settle_choices([choice for step in steps if isinstance(step, list) for choice in step])
    wishes = tuple(step if isinstance(step, Press) else _arrangement(step) for step in steps)
    words = [f"press {step.button}" if isinstance(step, Press) else describe(step) for step in steps]
    notes = [f" There is no {color} tray, so {color} cubes stay." for color in sorted(discourse.homeless)]
    return wishes, "".join([_sentence(", then ".join(words)), *notes])


def _is_about_buttons(clause: Clause, discourse: Discourse) -> bool:
    if clause.act not in (None, "same"):
        return clause.act == "press"
    objects = [phrase for part in clause.parts for phrase in part.objects]
    if any(phrase.kind == "button" for phrase in objects):
        if clause.marks & {"should", "ensure"}:
            raise UnreadError("What should be done with that button?")
        return True
    follows_on = clause.act == "same" or bool(clause.adverbs & {"again", "too"})
    return follows_on and bool(discourse.context.buttons) and not any(phrase.kind for phrase in objects)


def _settle_choices(choices: list[ChosenCubes]) -> None:
    """Narrows "any red cube" to the one assumed, where a later choice would depend on which it is."""
    for index, choice in enumerate(choices):
        later = {cube.name for other in choices[index + 1 :] for cube in other.cubes}
        if any(cube.name in later for cube in choice.cubes):
            choice.cubes = choice.chosen


def _arrangement(choices: list[ChosenCubes]) -> Arrange:
    quotas = tuple(choice.quota for choice in choices if choice.cubes)
    return Arrange(quotas=quotas, description=_sentence(describe(choices)))


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."
