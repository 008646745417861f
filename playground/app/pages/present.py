"""Presentation mode: a large scene, captions, plain words, and four controls."""

import streamlit as st

from playground.agents.language.understanding import MAX_LENGTH
from playground.app.components import mount
from playground.app.desk import Desk
from playground.app.markup import Html, el, show
from playground.app.panels.command_bar import example_sentences
from playground.app.panels.conversation import captions
from playground.app.panels.interrupt import interrupt_button, interrupt_dialog
from playground.app.panels.problems import problem_box
from playground.app.panels.scene import scene_panel
from playground.app.panels.transport import play_button, undo_button
from playground.app.replaying import follow_edits
from playground.app.tab import desk_at_address, this_tab
from playground.app.words import in_plain_words
from playground.engine.board import Board
from playground.runs.readings import STATUS_SIGNS

SCENE_HEIGHT = "max(300px, 100vh - 16.5rem)"
MAX_DOTS = 24


def page() -> None:
    tab = this_tab()
    desk = desk_at_address(tab)
    follow_edits(desk)
    with st.container(key="presenting", gap="xsmall"):
        header = st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="header", wrap=False)
        scene_panel(tab, desk, SCENE_HEIGHT, captions(desk))
        with header:
            show(el("div.title", el("h1", desk.saved.name)))
            play_button(desk, "P")
            interrupt_button(desk, "I")
            undo_button(desk, "U")
            st.button(
                "Start over",
                key="start-over",
                icon=":material/restart_alt:",
                on_click=desk.start_over,
                disabled=desk.interrupting,
                shortcut="S",
            )
        with st.container(key="plain-progress"):
            if desk.problem:
                problem_box(desk.problem)
            else:
                show(_progress(desk, desk.shown.board))
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.chat_input(
                "Say something to the robot. Esc goes back to the shortcuts.",
                key="command",
                max_chars=MAX_LENGTH,
                on_submit=lambda: desk.say(st.session_state["command"]),
            )
            example_sentences(desk)
    mount("keys", "mount", key="keys", data=b"", event="none", on=lambda _: None)
    interrupt_dialog(desk)


def _progress(desk: Desk, board: Board) -> Html:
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
        f"Waiting for {desk.waiting.who}…"
        if desk.waiting
        else in_plain_words(board, playing=desk.busy or desk.reel.rolling)
    )
    return el("div.plain-progress", el("div.dots", dots), el(f"div.{board.outcome}", words, role="status"))
