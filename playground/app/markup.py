"""Building HTML and Markdown in which users' text stays text."""

import re
from collections.abc import Callable, Iterable
from html import escape

import streamlit as st

from playground.app.components import mount


class Html(str):
    """Markup that is safe as it is. Any other string is escaped on its way into an element."""


def el(tag: str, *children: object, **attributes: object) -> Html:
    """An element: `el("div.card.wide", "text", data_id=3)`. Children that are None, False or empty are left out."""
    name, *classes = tag.split(".")
    pairs = {"class": " ".join(classes) or None} | {key.replace("_", "-"): value for key, value in attributes.items()}
    written = "".join(f' {key}="{escape(str(value))}"' for key, value in pairs.items() if value is not None)
    return Html(f"<{name}{written}>{_inner(children)}</{name}>")


def _inner(children: Iterable[object]) -> str:
    parts = []
    for child in children:
        if isinstance(child, str | int | float) and child is not False:
            parts.append(child if isinstance(child, Html) else escape(str(child)))
        elif isinstance(child, list | tuple):
            parts.append(_inner(child))
        elif child is not None and child is not False:
            parts.append(escape(str(child)))
    return "".join(parts)


def plain(text: object) -> str:
    """Text for where Streamlit reads Markdown, such as labels and captions."""
    # A word joiner after the colon and the dot keeps addresses, and Streamlit's own :directives:, from being read.
    escaped = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(str(text).split()))
    return re.sub(r"(\\[:@]|www)(?=\S)", "\\1\u2060", escaped)


def show(markup: Html) -> None:
    st.html(markup.encode(errors="replace").decode())  # Authors' text may hold a lone surrogate.


def clickable(markup: Html, key: str, on_click: Callable[[str], None] | None = None) -> None:
    """Show markup, and report the `data-id` of whatever is clicked. An element of class `tail` stays scrolled down."""

    def clicked(value: object) -> None:
        if on_click and isinstance(value, str):
            on_click(value)

    mount("clickable", "mount", key=key, data=markup.encode(errors="replace"), event="click", on=clicked)
