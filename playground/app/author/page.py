"""The Author page: a scenario's forms beside its text. `?draft=KEY` opens a draft."""

from functools import cache

import streamlit as st

from playground.app.address import AddressBar
from playground.app.author.draft import Draft
from playground.app.author.editor import DraftEditor
from playground.app.author.panels.controls import Controls
from playground.app.author.panels.forms import Form
from playground.app.author.panels.header import header
from playground.app.author.panels.library import library
from playground.app.author.panels.setting import setting_form
from playground.app.author.panels.stage import add_stage_button, stage_form
from playground.app.author.panels.text import text_panel
from playground.app.author.panels.timelines import timelines
from playground.app.author.panels.verdict import picture, verdict
from playground.app.author.shapes import FormChoices
from playground.app.panels.problems import problem_box
from playground.app.tab import Tab, this_tab
from playground.paths import STATIC

LIBRARY = {"show": "drafts"}


def page() -> None:
    tab = this_tab()
    editor: DraftEditor = st.session_state.setdefault(
        "draft-editor", DraftEditor(tab.services.catalog, tab.services.store)
    )
    st.html(f"<style>{_style()}</style>")
    _follow_address(tab.address, editor)
    if tab.destination:
        st.rerun()
    if editor.draft is None:
        library(tab, editor)
    else:
        _editor(tab, editor, editor.draft)


def _follow_address(address: AddressBar, editor: DraftEditor) -> None:
    """Open the draft that the address names, or the list of them. The address is then set to match."""
    asked = address.take_request()
    if asked == LIBRARY:
        editor.do(editor.close)
    elif "draft" in asked and not (editor.draft and editor.draft.key == asked["draft"]):
        editor.start(editor.drafts.open, asked["draft"])
    editor.catch_up()
    query = {"draft": editor.draft.key} if editor.draft else LIBRARY
    address.write(query, subject=query)


def _editor(tab: Tab, editor: DraftEditor, draft: Draft) -> None:
    review = editor.review(draft)
    form = Form(Controls(editor, draft), FormChoices(review))
    with st.container(key="author-editor-page", gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="header"):
            header(tab, editor, draft, review)
        with st.container(horizontal=True, wrap=False, gap="xsmall", key="author-strip"):
            timelines(editor, draft, review)
            add_stage_button(form)
        with st.container(horizontal=True, gap="small", key="author-panes"):
            left, middle, right = (st.container(key=f"author-pane-{name}", gap="xsmall") for name in "abc")
    with left:
        picture(tab, editor, draft, review)
    with middle:
        if draft.chosen is None:
            setting_form(form.controls, review)
        else:
            stage_form(form, draft.chosen)
    with right:
        text_panel(editor, draft, review)
    with left, st.container(key="author-verdict", gap="xsmall"):
        with st.container(key="author-refusal"):
            if editor.problem:
                problem_box(editor.problem, "author-problem")
        verdict(tab, editor, draft, review)


@cache
def _style() -> str:
    return (STATIC / "app" / "author.css").read_text(encoding="utf-8")
