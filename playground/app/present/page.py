"""Presentation mode: a large scene, captions, plain words, and four controls."""

import streamlit as st

from playground.app.components import mount
from playground.app.controller import PlayController
from playground.app.markup import Html, el, show
from playground.app.panels.command_bar import example_sentences
from playground.app.panels.conversation import captions
from playground.app.panels.interrupt import interrupt_button, interrupt_dialog
from playground.app.panels.problems import problem_box
from playground.app.panels.prompt import rules_panel
from playground.app.panels.scene import scene_panel
from playground.app.panels.transport import play_button, undo_button
from playground.app.prompts import prompt_for
from playground.app.replaying import follow_edits
from playground.app.tab import controller_at_address, this_tab
from playground.app.words import in_plain_words
from playground.engine.board import Board
from playground.language.understanding import MAX_LENGTH
from playground.play.memory import rules_at
from playground.play.progress import progress_of
from playground.runs.thresholds import STATUS_SIGNS

RULE_HEIGHT = 2.5
"""In rem. The scene gives up this much for each standing rule."""
MAX_DOTS = 24


def page() -> None:
    tab = this_tab()
    controller = controller_at_address(tab)
    follow_edits(controller)
    with st.container(key="presenting", gap="xsmall"):
        header = st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="header", wrap=False)
        rules = len(rules_at(controller.session.head))
        scene_panel(
            tab, controller, f"clamp(300px, 100vh - {15.5 + RULE_HEIGHT * rules}rem, 110vw)", captions(controller)
        )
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
            elif controller.offered:
                _offer(controller)
            else:
                show(_progress(controller, controller.shown.board))
        with st.container(key="rules", gap="xsmall"):
            rules_panel(controller)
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
    progress = progress_of(board)
    first = max(0, min(progress.have - MAX_DOTS // 2, progress.total - MAX_DOTS))
    dots = [el(f"span.dot.{mark}", STATUS_SIGNS[mark]) for mark in progress.marks[first : first + MAX_DOTS]]
    words = (
        f"Waiting for {controller.waiting_for}…"
        if controller.waiting_for
        else in_plain_words(board, playing=controller.working)
    )
    shown = [] if progress.standing == "withdrawn" else dots
    return el("div.plain-progress", el("div.dots", shown), el(f"div.{board.outcome}", words, role="status"))


def _offer(controller: PlayController) -> None:
    """A click came while other work was in the way."""
    if prompt := prompt_for(controller, hints=False):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="prompt-held"):
            show(el("div.prompt", "The robot has other work in hand.", role="status"))
            for choice in prompt.choices:
                st.button(choice.label, key=f"choice-{choice.label}", on_click=choice.act, size="small")
