"""Showing a Plotly figure whose points can be clicked."""

from collections.abc import Callable
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from playground.app.tab import this_tab

_CONFIG = {"displayModeBar": False, "doubleClick": False, "showTips": False}


def chart(
    figure: go.Figure,
    key: str,
    alt: str,
    on_point: Callable[[dict[str, Any]], None] | None = None,
    *,
    after_scene: bool = False,
) -> None:
    """A chart that is `after_scene` only keeps its room until the scene is up."""
    height = figure.layout.height
    if after_scene and not this_tab().scene_seen:
        st.container(height=height, border=False).empty()
        return
    if on_point is None:
        st.plotly_chart(figure, key=key, height=height, config=_CONFIG, alt=alt)
        return
    # Plotly keeps a selection, and would read the next click on that point as clearing it. A new key forgets it.
    clicks = st.session_state.get(f"{key}-clicks", 0)

    def selected() -> None:
        if st.session_state.get(f"{key}-clicks", 0) == clicks and (state := st.session_state.get(f"{key}-{clicks}")):
            for point in state.selection.points[:1]:
                st.session_state[f"{key}-clicks"] = clicks + 1
                on_point(point)

    with st.container(key=key, height=height, border=False):
        st.plotly_chart(
            figure,
            key=f"{key}-{clicks}",
            height="stretch",
            config=_CONFIG,
            alt=alt,
            on_select=selected,
            selection_mode="points",
        )
