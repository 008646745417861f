"""What the author fills in for each kind of interruption."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import streamlit as st

from playground.app.controller import PlayController
from playground.app.markup import plain
from playground.app.panels.event_forms import event_form, fault_form
from playground.contract.questions import suggest_questions
from playground.engine.authors import authors_code
from playground.engine.moves import Inject
from playground.engine.state import State
from playground.engine.turn import RefusedError
from playground.language import Order, Question, Request, Unclear, examples, understand
from playground.play import interruptions

MAX_CHARACTERS = 500
MAX_DRAW = 10**6


@dataclass(frozen=True)
class InterruptForm:
    effect: str
    draft: Callable[[PlayController, State, bool], Inject | Order | None]
    """Draws the fields, and returns what they say, or None while they are empty. It is told whether to link."""
    adds_stages: bool = True
    placed: bool = False
    """Whether the draft itself says where its stages go, and how they are linked."""


def _request(controller: PlayController, state: State, linked: bool, *, replaces: bool) -> Order | None:
    key, vocabulary = f"interrupt-text-{replaces}", state.setup.vocabulary
    sentences = [
        sentence
        for sentence in examples(state.scene, vocabulary)
        if isinstance(understand(sentence, state.scene, vocabulary), Request)
    ]
    text = st.text_input(
        "The user says", key=key, max_chars=MAX_CHARACTERS, placeholder="Type a request and press Enter"
    )
    if not text.strip():
        for sentence in sentences:
            st.button(
                plain(sentence),
                type="tertiary",
                size="small",
                icon=":material/chat_bubble:",
                on_click=st.session_state.update,
                args=({key: sentence},),
            )
        return None
    match understand(text, state.scene, vocabulary, controller.session.context):
        case Request(order=order) | Unclear(order=Order() as order):
            return order.but(replaces=replaces)
        case Unclear(message=message):
            raise RefusedError(message)
    raise RefusedError("That asks for no action. Choose Question or Stop above.")


def _question(controller: PlayController, state: State, linked: bool) -> Inject | None:
    offered = {question.text_in(state.scene): question for question in suggest_questions(state.scene)}
    text = st.selectbox(
        "The user asks",
        list(offered),
        key="interrupt-question",
        accept_new_options=True,
        help="Choose one, or type your own.",
    )
    if not text:
        return None
    if text not in offered:
        meaning = understand(text, state.scene, state.setup.vocabulary, controller.session.context)
        if not isinstance(meaning, Question):
            raise RefusedError(
                meaning.message if isinstance(meaning, Unclear) else "That is no question about the scene."
            )
        offered[text] = meaning.question
    st.caption(plain(f"The answer is worked out on delivery. Now it would be: {offered[text].answer(state.scene)}"))
    return interruptions.question(state, offered[text], linked=linked)


def _stop(controller: PlayController, state: State, linked: bool) -> Inject | None:
    text = st.text_input("The user says", "Stop, that is enough.", key="interrupt-stop", max_chars=MAX_CHARACTERS)
    return interruptions.stop(text, linked=linked) if text.strip() else None


def _drawn(controller: PlayController, state: State, linked: bool) -> Inject:
    draw = st.number_input("Draw", 1, MAX_DRAW, key="interrupt-draw", help="Each number draws a request of its own.")
    stages, task = [slot.stage for slot in state.slots], state.setup.task
    with authors_code("Drawing a request"):
        key = (controller.session.head, draw)
        drawn = controller.remembered("drawn", key, lambda: task.draw_request(stages, state.index, draw))
    if drawn is None:
        raise RefusedError("The task's definition gives no further request that fits here. Try another draw.")
    st.caption(plain(f"After stage {drawn.after + 1}, the user says: “{drawn.text}”"))
    after = state.slots[drawn.after].row.id if state.active else None
    return Inject(what="request", text=drawn.text, specs=drawn.specs, after=after)


def forms_for(controller: PlayController) -> dict[str, InterruptForm]:
    preset = controller.services.catalog.presets.get(controller.source.preset or "")
    return {"Drawn request": _DRAWN, **_FORMS} if preset and preset.generated else _FORMS


_DRAWN = InterruptForm("Another request from the task's definition, with its own stages.", _drawn, placed=True)
_FORMS = {
    "Extra request": InterruptForm(
        "New verified stages. Then the old work resumes.", partial(_request, replaces=False)
    ),
    "Question": InterruptForm("A text-only stage that keeps the scene.", _question),
    "Change of plan": InterruptForm(
        "New stages replace the rest of the interaction.", partial(_request, replaces=True)
    ),
    "Stop": InterruptForm("The rest is skipped, and the robot must acknowledge.", _stop),
    "World event": InterruptForm(
        "The scene changes as the next stage begins. It is not the robot's doing.",
        lambda _, state, __: event_form(state),
        False,
    ),
    "Fault": InterruptForm(
        "Something goes wrong for the length of one stage. Such failures are forgiven.",
        lambda _, state, __: fault_form(state),
        False,
    ),
}
