"""The command bar, the switch for who is speaking, and example sentences."""

import streamlit as st

from playground.app.controller import PlayController
from playground.app.markup import clickable, el
from playground.app.panels.fields import following
from playground.engine.syntax import MAX_LENGTH
from playground.language import examples

_PLACEHOLDERS = {"user": "Type an instruction or a tool call", "robot": "Type the robot's reply or a tool call"}


def command_bar(controller: PlayController) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, gap="xsmall"):
        st.segmented_control(
            "Who is speaking",
            ["user", "robot"],
            format_func=lambda who: f"As {who}",
            default=controller.speaker,
            required=True,
            label_visibility="collapsed",
            size="small",
            **following("speaker", controller.speaker, lambda who: setattr(controller, "speaker", who)),
        )
        example_sentences(controller)
    st.chat_input(
        _PLACEHOLDERS[controller.speaker],
        key="command",
        max_chars=MAX_LENGTH,
        on_submit=lambda: controller.enter(st.session_state["command"]),
    )


def example_sentences(controller: PlayController) -> None:
    """A click says the sentence as the user."""
    state = controller.shown.state
    if state is None:
        return
    sentences = controller.remembered(
        "examples", controller.shown, lambda: examples(state.scene, state.setup.vocabulary)
    )
    chips = [el("button.chip", sentence, data_id=sentence, title="Say this as the user") for sentence in sentences]
    clickable(el("div.examples", chips), "examples", controller.say_example)
