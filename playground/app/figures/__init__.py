"""Figures: functions from data to Plotly figures. They know nothing of Streamlit."""

from html import escape
from typing import Any

import plotly.graph_objects as go

BLUE, GREEN, RED, AMBER, VIOLET, GREY = "#5c7cfa", "#2f9e63", "#e5484d", "#e08a00", "#9b6bf2", "#8a93a6"
OUTCOME_COLORS = {"running": BLUE, "succeeded": GREEN, "failed": RED, "finished": AMBER}


def figure(traces: list[dict[str, Any]], height: int, **layout: Any) -> go.Figure:
    """A transparent figure with tight margins. Validating it would take longer than a move, so the tests do that."""
    shared = {
        "height": height,
        "margin": {"l": 0, "r": 0, "t": 0, "b": 0},
        "showlegend": False,
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "hoverlabel": {"align": "left"},
        "dragmode": False,
    }
    return go.Figure({"data": traces, "layout": shared | layout}, _validate=False)


def text(value: object) -> str:
    """Users' text, for where Plotly reads its own small HTML."""
    return escape(str(value), quote=False)


def faded(color: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(color[1:])
    return f"rgba({red},{green},{blue},{opacity})"
