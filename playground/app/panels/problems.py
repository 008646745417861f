"""Showing what went wrong."""

import streamlit as st

from playground.app.markup import el, show
from playground.engine.authors import AuthorError


def problem_box(problem: Exception, key: str = "problem", lead: str = "") -> None:
    """An author's mistake comes with its file, its line and that line's code."""
    if isinstance(problem, AuthorError) and problem.file:
        body = [
            el("b", f"{lead}{problem.what}: "),
            problem.problem,
            el("div.muted", f"{problem.file}, line {problem.line}"),
            problem.source and el("pre", problem.source),
        ]
    else:
        text = f"{lead}{problem}"
        body = [text if text.split(" ")[0].endswith(":") else text[:1].upper() + text[1:]]
    with st.container(key=key):
        show(el("div.notice.bad", el("span.sign", "!"), el("div", body), role="alert"))


def news_box(text: str, key: str = "news") -> None:
    with st.container(key=key):
        show(el("div.notice", el("span.sign", "i"), el("div", text), role="status"))
