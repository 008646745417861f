"""The command bar, the switch for who is speaking, and example sentences."""

import streamlit as st

from playground.app.controller import PlayController
from playground.app.examples import examples_at
from playground.app.markup import clickable, el
from playground.app.panels.fields import following
from playground.engine.syntax import MAX_LENGTH

_PLACEHOLDERS = {"user": "Type an instruction or a tool call", "robot": "Type the robot's reply or a tool call"}


def command_bar(controller: PlayController, *, examples: bool = True) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="speaking"):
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
        if examples and controller.speaker == "user":
            example_sentences(controller)
    st.chat_input(
        _PLACEHOLDERS[controller.speaker],
        key="command",
        max_chars=MAX_LENGTH,
        on_submit=lambda: controller.enter(st.session_state["command"]),
    )


def example_sentences(controller: PlayController) -> None:
    """A click says the sentence as the user."""
    shown, working = controller.shown, controller.working
    sentences = controller.remembered("examples", (shown, working), lambda: examples_at(shown, working=working))
    chips = [el("button.chip", sentence, data_id=sentence, title="Say this as the user") for sentence in sentences]
    clickable(el("div.examples", chips), "examples", controller.say_example)
