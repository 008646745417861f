"""The file's text, which can be edited too."""

import secrets

import streamlit as st

from playground.app.author.draft import Draft
from playground.app.author.editor import DraftEditor
from playground.app.author.outline import stage_lines
from playground.app.author.review import Review
from playground.app.components import mount
from playground.app.markup import el, show
from playground.catalog.files import line_of


def text_panel(editor: DraftEditor, draft: Draft, review: Review) -> None:
    version = draft.version

    def typed(sent: object) -> None:
        if isinstance(sent, dict) and isinstance(sent.get("text"), str) and isinstance(sent.get("at"), int | float):
            editor.do(draft.type, sent["text"])
            st.session_state["author-heard"] = sent["at"]

    with st.container(horizontal=True, vertical_alignment="center", key="author-text-head"):
        show(el("h2.eyebrow", "The file", el("span.tag", "edit it here, too")))
    marked = None if version.problem or draft.chosen is None else stage_lines(version.text, draft.chosen)
    lines = (line_of(problem.error, version.text, problem.stage) for problem in review.problems if problem.error)
    data = {
        "session": st.session_state.setdefault("author-session", secrets.token_hex(8)),
        "heard": st.session_state.get("author-heard", 0),
        "text": version.text,
        "wrong": version.line or next(filter(None, lines), 0),
        "marked": marked,
    }
    mount("author", "editor", key="author-editor", data=data, event="typed", on=typed)
    if version.problem:
        with st.container(key="author-unreadable", gap="xxsmall"):
            cause = [el("b", f"Line {version.line}: " if version.line else "The text: "), version.problem]
            show(el("div.notice.bad", el("span.sign", "!"), el("div", cause), role="alert"))
            if not version.readable_text:
                return
            st.button(
                "Go back to the last readable text",
                icon=":material/history:",
                type="tertiary",
                size="small",
                on_click=editor.queue,
                args=(draft.revert,),
            )
