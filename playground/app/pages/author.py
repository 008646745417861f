"""The Author page: a scenario's forms beside its text. `?draft=KEY` opens a draft."""

from functools import cache

import streamlit as st

from playground.app.authoring.bench import Bench
from playground.app.authoring.draft import Draft
from playground.app.authoring.panels.controls import Controls
from playground.app.authoring.panels.forms import Form
from playground.app.authoring.panels.header import header
from playground.app.authoring.panels.library import library
from playground.app.authoring.panels.setting import setting_form
from playground.app.authoring.panels.stage import add_stage_button, stage_form
from playground.app.authoring.panels.text import text_panel
from playground.app.authoring.panels.timelines import timelines
from playground.app.authoring.panels.verdict import picture, verdict
from playground.app.authoring.shapes import Offer
from playground.app.panels.problems import problem_box
from playground.app.tab import Tab, this_tab
from playground.paths import STATIC


def page() -> None:
    tab = this_tab()
    bench: Bench = st.session_state.setdefault("author-bench", Bench(tab.services.catalog, tab.services.store))
    st.html(f"<style>{_style()}</style>")
    _follow_address(bench)
    if tab.destination:
        st.rerun()
    if bench.draft is None:
        library(tab, bench)
    else:
        _editor(tab, bench, bench.draft)


def _follow_address(bench: Bench) -> None:
    """Open the draft that the address names, unless this tab wrote that. The address is then set to match."""
    asked = st.query_params.get("draft")
    if asked and asked != st.session_state.get("author-address"):
        bench.start(bench.shelf.open, asked)
    bench.catch_up()
    st.session_state["author-address"] = key = bench.draft and bench.draft.key
    if asked != key:
        st.query_params.from_dict({"draft": key} if key else {})


def _editor(tab: Tab, bench: Bench, draft: Draft) -> None:
    review = bench.review(draft)
    form = Form(Controls(bench, draft), Offer(review))
    with st.container(key="author-editor-page", gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="header"):
            header(tab, bench, draft, review)
        with st.container(horizontal=True, wrap=False, gap="xsmall", key="author-strip"):
            timelines(bench, draft, review)
            add_stage_button(form)
        with st.container(horizontal=True, gap="small", key="author-panes"):
            left, middle, right = (st.container(key=f"author-pane-{name}", gap="xsmall") for name in "abc")
    with left:
        picture(tab, draft, review)
    with middle:
        if draft.chosen is None:
            setting_form(form.controls, review.environment)
        else:
            stage_form(form, draft.chosen)
    with right:
        text_panel(bench, draft)
    with left, st.container(key="author-verdict", gap="xsmall"):
        with st.container(key="author-refusal"):
            if bench.problem:
                problem_box(bench.problem, "author-problem")
        verdict(tab, bench, draft, review)


@cache
def _style() -> str:
    return (STATIC / "app" / "author.css").read_text(encoding="utf-8")
