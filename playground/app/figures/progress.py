"""The running count over steps, against the stages' thresholds."""

from collections.abc import Sequence
from math import ceil
from textwrap import shorten
from typing import Any

import plotly.graph_objects as go

from playground.app.figures import BLUE, GREEN, GREY, VIOLET, faded, figure, text
from playground.engine.events import SceneChanged
from playground.engine.run import Node
from playground.engine.turn import events_of
from playground.runs.thresholds import thresholds

HEIGHT = 112
MAX_THRESHOLDS = 8
MAX_LABELS = 5
"""That fit above one another."""


def progress(nodes: Sequence[Node]) -> go.Figure:
    """`nodes` are consecutive steps, up to the one that is shown. Those that counted something else are left out."""
    board = nodes[-1].board
    points: list[tuple[float, int, Node]] = []
    alike = [node for node in nodes if node.board.tally.label == board.tally.label]
    for node in alike:
        if (reached := node.board.tally.before_change) is not None:
            points.append((node.depth - 0.4, reached, node))
        points.append((node.depth, node.board.tally.have, node))
    steps, counts = [step for step, _, _ in points], [count for _, count, _ in points]
    left, right = nodes[0].depth - 0.3, max(steps[-1] + 1, nodes[0].depth + 10)
    nearest = sorted(thresholds(board).items(), key=lambda item: abs(item[0] - counts[-1]))[:MAX_THRESHOLDS]
    changes = [(node, event) for node in alike for event in events_of(SceneChanged, node.events)]
    traces: list[dict[str, Any]] = [
        {
            "type": "scatter",
            "mode": "lines",
            "x": [x for _ in nearest for x in (left, right, None)],
            "y": [y for need, _ in nearest for y in (need, need, None)],
            "line": {"color": faded(GREY, 0.7), "width": 1, "dash": "dot"},
            "hoverinfo": "skip",
        },
        {
            "type": "scatter",
            "mode": "lines+markers",
            "x": steps,
            "y": counts,
            "line": {"color": BLUE, "width": 2.5, "shape": "hv"},
            "marker": {"size": 6},
            "fill": "tozeroy",
            "fillcolor": faded(BLUE, 0.1),
            "hovertext": [f"Step {node.depth}: {text(str(node.move or 'start')[:80])}" for _, _, node in points],
            "hoverinfo": "text+y",
        },
        {
            "type": "scatter",
            "mode": "markers",
            "x": [node.depth for node, _ in changes],
            "y": [node.board.tally.have for node, _ in changes],
            "marker": {
                "size": 12,
                "symbol": ["diamond" if event.cause == "transition" else "circle-open" for _, event in changes],
                "color": [VIOLET if event.cause == "transition" else GREY for _, event in changes],
            },
            "hovertext": [text(event.text) for _, event in changes],
            "hoverinfo": "text",
        },
    ]
    top = max([1, *counts, *(need for need, _ in nearest)])
    labelled: list[tuple[int, int]] = []
    for need, index in nearest:
        if all(abs(need - other) >= top / MAX_LABELS for other, _ in labelled):  # or the words would overprint
            labelled.append((need, index))
    labels = [
        {
            "x": right,
            "y": need,
            "xanchor": "left",
            "showarrow": False,
            "text": f"stage {index + 1}{' ✓' if (passed := board.stages[index].status == 'passed') else ''}",
            "font": {"size": 11, "color": GREEN if passed else GREY},
        }
        for need, index in labelled
    ]
    axis = {"fixedrange": True, "showgrid": False, "zeroline": False, "tickformat": "d", "tickfont": {"size": 11}}
    return figure(
        traces,
        HEIGHT,
        margin={"l": 22, "r": 62, "t": 18, "b": 18},
        annotations=[
            *labels,
            {
                "text": text(shorten(board.tally.label, 40, placeholder="…")),
                "x": 0,
                "y": 1,
                "xref": "paper",
                "yref": "paper",
                "yanchor": "bottom",
                "showarrow": False,
                "font": {"size": 11},
            },
            {
                "text": "step",
                "x": 1,
                "y": 0,
                "xref": "paper",
                "yref": "paper",
                "xanchor": "left",
                "yanchor": "top",
                "xshift": 12,
                "showarrow": False,
                "font": {"size": 11, "color": GREY},
            },
        ],
        xaxis=axis | {"range": [left, right], "dtick": ceil((right - left) / 8)},
        yaxis=axis | {"range": [-0.05 * top, 1.1 * top], "dtick": ceil(top / 4)},
    )
