"""Mounting the parts of a page that our own scripts in `static/app` draw."""

from collections.abc import Callable
from typing import Any

import streamlit as st

# Streamlit runs this from a blob, where only a full address can be imported.
_LOADER = """
const parts = await import(`${location.origin}/assets/app/%s.js`);
export default parts.%s;
"""


def mount(script: str, part: str, *, key: str, data: object, event: str, on: Callable[[object], None]) -> None:
    """Have the function `part` of `script` draw `data`. `on` gets whatever the browser sends as `event`.

    On a page that must start quickly, give bytes: Streamlit imports pandas to see whether anything else is a table.
    """
    component = st.components.v2.component(f"{script}_{part}", js=_LOADER % (script, part), isolate_styles=False)
    callback: dict[str, Any] = {f"on_{event}_change": lambda: on(st.session_state[key].get(event))}
    component(key=key, data=data, **callback)
