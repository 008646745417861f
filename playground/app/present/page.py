"""Presentation mode: a large scene, captions, plain words, and four controls."""

import streamlit as st

from playground.app.components import mount
from playground.app.controller import PlayController
from playground.app.markup import Html, el, show
from playground.app.panels.command_bar import example_sentences
from playground.app.panels.conversation import captions
from playground.app.panels.interrupt import interrupt_button, interrupt_dialog
from playground.app.panels.problems import problem_box
from playground.app.panels.scene import scene_panel
from playground.app.panels.transport import play_button, undo_button
from playground.app.replaying import follow_edits
from playground.app.tab import controller_at_address, this_tab
from playground.app.words import in_plain_words
from playground.engine.board import Board
from playground.language.understanding import MAX_LENGTH
from playground.runs.thresholds import STATUS_SIGNS

SCENE_HEIGHT = "max(300px, 100vh - 16.5rem)"
MAX_DOTS = 24


def page() -> None:
    tab = this_tab()
    controller = controller_at_address(tab)
    follow_edits(controller)
    with st.container(key="presenting", gap="xsmall"):
        header = st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="header", wrap=False)
        scene_panel(tab, controller, SCENE_HEIGHT, captions(controller))
        with header:
            show(el("div.title", el("h1", controller.saved.name)))
            play_button(controller, "P")
            interrupt_button(controller, "I")
            undo_button(controller, "U")
            st.button(
                "Start over",
                key="start-over",
                icon=":material/restart_alt:",
                on_click=controller.start_over,
                disabled=controller.interrupting,
                shortcut="S",
            )
        with st.container(key="plain-progress"):
            if controller.problem:
                problem_box(controller.problem)
            else:
                show(_progress(controller, controller.shown.board))
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.chat_input(
                "Say something to the robot. Esc goes back to the shortcuts.",
                key="command",
                max_chars=MAX_LENGTH,
                on_submit=lambda: controller.say(st.session_state["command"]),
            )
            example_sentences(controller)
    mount("keys", "mount", key="keys", data=b"", event="none", on=lambda _: None)
    interrupt_dialog(controller)


def _progress(controller: PlayController, board: Board) -> Html:
    first = max(0, min(board.index - MAX_DOTS // 2, len(board.stages) - MAX_DOTS))
    dots = [
        el(
            f"span.dot.{row.status}",
            "⚡" if row.interrupts and row.status == "waiting" else STATUS_SIGNS[row.status],
            title=row.description,
        )
        for row in board.stages[first : first + MAX_DOTS]
    ]
    words = (
        f"Waiting for {controller.waiting.who}…"
        if controller.waiting
        else in_plain_words(board, playing=controller.busy or controller.playback.rolling)
    )
    return el("div.plain-progress", el("div.dots", dots), el(f"div.{board.outcome}", words, role="status"))
