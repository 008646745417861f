"""The command bar, the switch for who is speaking, and example sentences."""

import streamlit as st

from playground.agents.language import examples
from playground.app.desk import Desk
from playground.app.markup import clickable, el
from playground.app.panels.fields import following
from playground.engine.syntax import MAX_LENGTH

_PLACEHOLDERS = {"user": "Type an instruction or a tool call", "robot": "Type the robot's reply or a tool call"}


def command_bar(desk: Desk) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, gap="xsmall"):
        st.segmented_control(
            "Who is speaking",
            ["user", "robot"],
            format_func=lambda who: f"As {who}",
            default=desk.speaker,
            required=True,
            label_visibility="collapsed",
            size="small",
            **following("speaker", desk.speaker, lambda who: setattr(desk, "speaker", who)),
        )
        example_sentences(desk)
    st.chat_input(
        _PLACEHOLDERS[desk.speaker],
        key="command",
        max_chars=MAX_LENGTH,
        on_submit=lambda: desk.enter(st.session_state["command"]),
    )


def example_sentences(desk: Desk) -> None:
    """A click says the sentence as the user."""
    state = desk.shown.state
    if state is None:
        return
    sentences = desk.remembered("examples", desk.shown, lambda: examples(state.scene, state.setup.vocabulary))
    chips = [el("button.chip", sentence, data_id=sentence, title="Say this as the user") for sentence in sentences]
    clickable(el("div.examples", chips), "examples", desk.say_example)
