"""Problems, news, and what the page is waiting for."""

from functools import partial

import streamlit as st

from playground.app.controller import PlayController
from playground.app.markup import el, plain, show
from playground.app.panels.problems import news_box, problem_box
from playground.app.prompts import Prompt, prompt_for
from playground.app.tab import Tab
from playground.play.memory import rules_at

_SIGNS = {"plain": "→", "good": "✓", "bad": "✕", "held": "‖"}


def prompt_panel(tab: Tab, controller: PlayController) -> None:
    with st.container(key="notices", gap="xsmall"):
        scenario = tab.services.catalog.scenario_of(controller.source.preset or "")
        if scenario and scenario.error:
            problem_box(scenario.error, "load-problem", "The last good version is still in use. ")
        if tab.problem:
            problem_box(tab.problem, "start-problem", "That did not open: ")
            tab.problem = None
        if controller.recorder.problem:
            news_box(controller.recorder.problem, "store-problem")
        if controller.problem:
            problem_box(controller.problem)
        if controller.news:
            news_box(controller.news)
        prompt_box(prompt_for(controller, hints=tab.hints))
        rules_panel(controller)
        for queued in controller.shown.board.queued:
            with st.container(horizontal=True, vertical_alignment="center", wrap=False, key=f"queued-{queued.id}"):
                show(el("div.muted", f"Queued {queued.what}: {queued.text}"))
                withdraw = partial(controller.withdraw, queued.id)
                st.button("Withdraw", key=f"withdraw-{queued.id}", on_click=withdraw, size="small", type="tertiary")


def rules_panel(controller: PlayController) -> None:
    """The standing rules. One that was just given is listed at once, as the robot's reply to it is."""
    head = controller.session.head
    rules = controller.remembered("rules", head, lambda: rules_at(head))
    for number, rule in enumerate(rules):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False, key=f"rule-{number}"):
            show(el("div.rule", el("b", "Standing rule: "), rule.text))
            st.button(
                "Lift",
                key=f"lift-{number}-{rule.text}",
                on_click=partial(controller.lift, rule),
                disabled=head.state is None or controller.interrupting,
                size="small",
                type="tertiary",
            )


def prompt_box(prompt: Prompt | None) -> None:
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
