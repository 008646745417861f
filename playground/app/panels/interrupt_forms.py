"""What the author fills in for each kind of interruption."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import streamlit as st

from playground.app.controller import PlayController
from playground.app.markup import plain
from playground.contract.faults import GraspFailure, Masking, OneShotFailure
from playground.contract.questions import suggest_questions
from playground.contract.transitions import (
    BaseStageEnvironmentTransition,
    DeliverCubes,
    MoveCube,
    ReleaseButton,
    RemoveCube,
)
from playground.engine.moves import Inject
from playground.engine.state import State
from playground.engine.turn import RefusedError
from playground.language import Order, Question, Request, Unclear, examples, understand
from playground.play import interruptions
from playground.world.geometry import COLORS
from playground.world.scene import Scene

MAX_CHARACTERS = 500


@dataclass(frozen=True)
class InterruptForm:
    effect: str
    draft: Callable[[PlayController, State, bool], Inject | Order | None]
    """Draws the fields, and returns what they say, or None while they are empty. It is told whether to link."""
    adds_stages: bool = True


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
    offered = {question.text: question for question in suggest_questions(state.scene)}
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


def _event(controller: PlayController, state: State, linked: bool) -> Inject:
    scene = state.scene
    events = ["A person moves a cube", "A person takes a cube away"] * bool(scene.cubes)
    events += ["A button is released"] * bool(scene.buttons) + ["Cubes are delivered"]
    event = st.radio("What happens", events, key="interrupt-event")
    transition: BaseStageEnvironmentTransition
    with st.container(horizontal=True):
        if event == "Cubes are delivered":
            colors = list(dict.fromkeys([*(tray.color for tray in scene.trays), *COLORS]))
            color, count = st.selectbox("Colour", colors), st.number_input("How many", 1, 12)
            transition = DeliverCubes({color: count}, st.selectbox("Where", scene.locations))
        elif event == "A button is released":
            buttons = sorted(scene.buttons, key=lambda button: not button.pressed)
            transition = ReleaseButton(st.selectbox("Button", [button.name for button in buttons]))
        elif event == "A person moves a cube":
            cube = _cube(scene, sorted_first=True)
            transition = MoveCube(
                cube,
                st.selectbox(
                    "To", [place for place in scene.locations if place != scene.location_of(cube)] or scene.locations
                ),
            )
        else:
            transition = RemoveCube(_cube(scene, sorted_first=False))
    return interruptions.event(state, transition)


def _fault(controller: PlayController, state: State, linked: bool) -> Inject:
    by_cube = (
        {"A cube cannot be grasped": GraspFailure, "A cube is hidden from detection": Masking}
        if state.scene.cubes
        else {}
    )
    fault = st.radio("What goes wrong", ["The next call fails", *by_cube], key="interrupt-fault")
    return interruptions.fault(
        by_cube[fault]([_cube(state.scene, sorted_first=False)]) if fault in by_cube else OneShotFailure(1)
    )


def _cube(scene: Scene, *, sorted_first: bool) -> str:
    cubes = sorted(scene.cubes, key=lambda cube: (cube.location == f"{cube.color}_tray") != sorted_first)
    where = {cube.name: f"{cube.name}, {scene.at(cube.location)}" for cube in cubes}
    return st.selectbox("Cube", list(where), format_func=where.__getitem__)


FORMS = {
    "Extra request": InterruptForm(
        "New verified stages. Then the old work resumes.", partial(_request, replaces=False)
    ),
    "Question": InterruptForm("A text-only stage that keeps the scene.", _question),
    "Change of plan": InterruptForm(
        "New stages replace the rest of the interaction.", partial(_request, replaces=True)
    ),
    "Stop": InterruptForm("The rest is skipped, and the robot must acknowledge.", _stop),
    "World event": InterruptForm(
        "The scene changes as the next stage begins. It is not the robot's doing.", _event, False
    ),
    "Fault": InterruptForm(
        "Something goes wrong for the length of one stage. Such failures are forgiven.", _fault, False
    ),
}
