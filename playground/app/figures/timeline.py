"""The stage timeline."""

from collections.abc import Collection, Sequence
from itertools import groupby
from textwrap import wrap
from typing import Any

import plotly.graph_objects as go

from playground.app.figures import AMBER, BLUE, GREEN, GREY, RED, VIOLET, faded, figure, text
from playground.app.words import budget_of, kind_of
from playground.engine.state import StageRow
from playground.runs.thresholds import STATUS_SIGNS

HEIGHT = 114
ROOMY = 9
"""Up to this many stages, each box has room for words."""
WINDOW = 22
"""Of more stages than this, those around the active one are in view, and the rest are a drag away."""

_COLORS = {"waiting": GREY, "active": BLUE, "passed": GREEN, "failed": RED, "skipped": GREY}
_MARKS = (
    ("interrupts", "⚡", "interrupts", AMBER),
    ("has_event", "◆", "event", VIOLET),
    ("has_fault", "⚠", "fault", RED),
    ("resets", "↺", "reset", GREY),
    ("raised", "↑", "raised", BLUE),
)
_KEY = {
    "text": "calls / target / limit; a bracket is one interaction",
    "x": 1,
    "y": 0,
    "xref": "paper",
    "yref": "paper",
    "showarrow": False,
    "borderpad": 0,
    "font": {"size": 10, "color": GREY},
}


def timeline(stages: Sequence[StageRow], index: int = 0, new: Collection[int] = ()) -> go.Figure:
    """A box for each stage, a bracket under each interaction, and marks above. `new` holds ids to set apart."""
    roomy = len(stages) <= ROOMY
    colors = [VIOLET if row.id in new else _COLORS[row.status] for row in stages]
    boxes = {
        "type": "bar",
        "x": list(range(len(stages))),
        "y": [1] * len(stages),
        "width": 0.93,
        "text": [_label(number, row, roomy) for number, row in enumerate(stages, 1)],
        "textposition": "inside",
        "insidetextanchor": "middle",
        "textangle": 0,
        "textfont": {"size": 12},
        "hovertext": [_details(number, row) for number, row in enumerate(stages, 1)],
        "hoverinfo": "text",
        "marker": {
            "color": [faded(color, 0.08 if color == GREY else 0.2) for color in colors],
            "line": {"color": [faded(color, 0.5 if color == GREY else 1) for color in colors], "width": 1.5},
            "pattern": {
                "shape": ["/" if row.status == "skipped" else "" for row in stages],
                "solidity": 0.1,
                "fgcolor": GREY,
            },
        },
        "unselected": {"marker": {"opacity": 1}},
    }
    first = max(0, min(index - WINDOW // 2, len(stages) - WINDOW))
    return figure(
        [boxes, _marks(stages, roomy), _brackets(stages)],
        HEIGHT,
        xaxis={
            "visible": False,
            "range": [first - 0.5, first + min(WINDOW, max(len(stages), 4)) - 0.5],
            "fixedrange": len(stages) <= WINDOW,
        },
        yaxis={"visible": False, "range": [-0.42, 1.34], "fixedrange": True},
        dragmode="pan" if len(stages) > WINDOW else False,
        annotations=[_KEY] * roomy,
        uniformtext={"mode": "show", "minsize": 11},
    )


def _label(number: int, row: StageRow, roomy: bool) -> str:
    sign = STATUS_SIGNS[row.status]
    if not roomy:
        return f"<b>{number}</b><br>{sign}<br>{row.effective_calls}/{row.limit}"
    verdict = "satisfied" if row.cause == "satisfied" else (row.efficiency or row.status).lower()
    calls = f"{row.effective_calls} / {'–' if row.target is None else row.target} / {row.limit}"
    return f"<b>{number} {kind_of(row)}</b><br>{sign} {verdict}<br>{calls}"


def _details(number: int, row: StageRow) -> str:
    origin = {"authored": "", "completion": " (generated)", "injected": " (injected)"}[row.origin]
    lines = [f'"{row.instruction}"' if row.instruction else "", row.description, budget_of(row), row.note]
    lines += [", ".join(word for field, _, word, _ in _MARKS if getattr(row, field))]
    wrapped = (text(part) for line in lines for part in wrap(line[:300], 70))
    return "<br>".join([f"<b>Stage {number}: {text(row.name)}{origin}, {row.status}</b>", *wrapped])


def _marks(stages: Sequence[StageRow], roomy: bool) -> dict[str, Any]:
    labels = []
    for row in stages:
        marks = [(sign, word, color) for field, sign, word, color in _MARKS if getattr(row, field)]
        marks = marks or [("+", "injected", VIOLET)] * (row.origin == "injected")
        worded = roomy and len(marks) == 1
        labels.append(" ".join(f'<span style="color:{c}">{s}{f" {w}" * worded}</span>' for s, w, c in marks))
    places = [place for place, label in enumerate(labels) if label]
    return {
        "type": "scatter",
        "mode": "text",
        "x": places,
        "y": [1.17] * len(places),
        "text": [labels[place] for place in places],
        "textfont": {"size": 12},
        "hoverinfo": "skip",
    }


def _brackets(stages: Sequence[StageRow]) -> dict[str, Any]:
    """An interaction that an unlinked request splits is joined again by a lower line."""
    xs: list[float | None] = []
    ys: list[float | None] = []
    ends: dict[int, float] = {}
    for interaction, group in groupby(enumerate(stages), lambda item: item[1].interaction):
        places = [place for place, _ in group]
        left, right = places[0] - 0.44, places[-1] + 0.44
        xs += [left, left, right, right, None]
        ys += [-0.06, -0.13, -0.13, -0.06, None]
        if interaction in ends:
            xs += [ends[interaction], ends[interaction], left, left, None]
            ys += [-0.13, -0.21, -0.21, -0.13, None]
        ends[interaction] = right
    return {
        "type": "scatter",
        "mode": "lines",
        "x": xs,
        "y": ys,
        "line": {"color": GREY, "width": 1.5},
        "hoverinfo": "skip",
    }
