"""Problems, news, and what the page is waiting for."""

from functools import partial

import streamlit as st

from playground.app.desk import Desk
from playground.app.markup import el, plain, show
from playground.app.panels.problems import news_box, problem_box
from playground.app.prompts import prompt_for
from playground.app.tab import Tab
from playground.engine.moves import Withdraw

_SIGNS = {"plain": "→", "good": "✓", "bad": "✕", "held": "‖"}


def prompt_panel(tab: Tab, desk: Desk) -> None:
    with st.container(key="notices", gap="xsmall"):
        scenario = tab.services.catalog.scenarios.get((desk.source.preset or "").partition(".")[0])
        if scenario and scenario.error:
            problem_box(scenario.error, "load-problem", "The last good version is still in use. ")
        if tab.problem:
            problem_box(tab.problem, "start-problem", "That did not open: ")
            tab.problem = None
        if desk.recorder.problem:
            news_box(desk.recorder.problem, "store-problem")
        if desk.problem:
            problem_box(desk.problem)
        if desk.news:
            news_box(desk.news)
        _prompt(tab, desk)
        for queued in desk.shown.board.queued:
            with st.container(horizontal=True, vertical_alignment="center", wrap=False, key=f"queued-{queued.id}"):
                show(el("div.muted", f"Queued {queued.what}: {queued.text}"))
                withdraw = partial(desk.make, Withdraw(injection=queued.id))
                st.button("Withdraw", key=f"withdraw-{queued.id}", on_click=withdraw, size="small", type="tertiary")


def _prompt(tab: Tab, desk: Desk) -> None:
    prompt = prompt_for(desk, hints=tab.hints)
    if prompt is None:
        return
    with st.container(key=f"prompt-{prompt.tone}", gap="xsmall"):
        explained = [choice for choice in prompt.choices if choice.effect and prompt.tone == "held"]
        effects = [el("div.effect", el("b", choice.label), f": {choice.effect}") for choice in explained]
        show(el("div.prompt", el("span.sign", _SIGNS[prompt.tone]), el("div", prompt.text, effects), role="status"))
        if prompt.choices:
            with st.container(horizontal=True, gap="xsmall"):
                for place, choice in enumerate(prompt.choices):
                    st.button(
                        choice.label,
                        key=f"choice-{choice.label}",
                        help=plain(choice.effect) if choice.effect and not explained else None,
                        on_click=choice.act,
                        type="secondary" if place else "primary",
                        size="small",
                    )
