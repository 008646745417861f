"""Mounting the two parts of the page that are drawn by `static/app/author.js`."""

from collections.abc import Callable
from typing import Any, Literal

import streamlit as st

_LOADER = """
const parts = await import(`${location.origin}/assets/app/author.js`);
export default parts.%s;
"""


def mount(name: Literal["timelines", "editor"], data: dict[str, Any], event: str, on: Callable[[object], None]) -> None:
    """`on` gets whatever the browser sends as `event`."""
    key = f"author-{name}"
    component = st.components.v2.component(f"author_{name}", js=_LOADER % name, isolate_styles=False)
    callback: dict[str, Any] = {f"on_{event}_change": lambda: on(st.session_state[key].get(event))}
    component(key=key, data=data, **callback)
