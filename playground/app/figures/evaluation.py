"""An evaluation's success rates, and its stages' efficiency."""

from collections.abc import Mapping, Sequence
from typing import Any

import plotly.graph_objects as go

from playground.app.figures import AMBER, BLUE, GREEN, GREY, RED, faded, figure, text
from playground.checks.evaluation import Score, StageScore

_GRADES = (("optimal", GREEN, ""), ("acceptable", AMBER, "/"), ("unassessed", GREY, "."), ("failed", RED, "x"))


def success_rates(scores: Mapping[str, Score]) -> go.Figure:
    """Each preset's rate with its confidence interval. A preset that the agent never played has no bar."""
    rated = [
        (name, score.rate_of_all, score.interval_of_all, score)
        for name, score in scores.items()
        if score.rate_of_all is not None and score.interval_of_all
    ]
    bars = {
        "type": "bar",
        "orientation": "h",
        "y": [f"{text(name)}  {score.succeeded}/{score.played}" for name, _, _, score in rated],
        "x": [rate for _, rate, _, _ in rated],
        "error_x": {
            "type": "data",
            "array": [high - rate for _, rate, (_, high), _ in rated],
            "arrayminus": [rate - low for _, rate, (low, _), _ in rated],
            "color": GREY,
        },
        "marker": {"color": faded(BLUE, 0.6)},
        "hovertext": [score.headline for *_, score in rated],
        "hoverinfo": "text",
    }
    return figure([bars], 50 + 32 * len(rated), **_axes({"range": [0, 1.02], "tickformat": ".0%"}))


def stage_efficiency(stages: Sequence[StageScore]) -> go.Figure:
    """How the episodes that reached each stage did in it."""
    names = [f"{stage.stage + 1} {text(stage.name)}" for stage in stages]
    traces = [
        {
            "type": "bar",
            "orientation": "h",
            "name": grade,
            "y": names,
            "x": [getattr(stage, grade) for stage in stages],
            "marker": {
                "color": faded(color, 0.6),
                "pattern": {"shape": pattern, "solidity": 0.15, "fillmode": "overlay"},
            },
        }
        for grade, color, pattern in _GRADES
    ]
    most = max((sum(getattr(stage, grade) for grade, _, _ in _GRADES) for stage in stages), default=0)
    legend = {"orientation": "h", "y": 1, "yanchor": "bottom", "traceorder": "normal"}
    return figure(
        traces,
        96 + 28 * len(stages),
        barmode="stack",
        showlegend=True,
        legend=legend,
        **_axes({"title": {"text": "episodes", "standoff": 6}, "dtick": 1 if most < 10 else None}),
    )


def _axes(x: dict[str, Any]) -> dict[str, Any]:
    return {
        "margin": {"l": 0, "r": 16, "t": 0, "b": 28},
        "xaxis": x | {"fixedrange": True, "automargin": True},
        "yaxis": {"autorange": "reversed", "fixedrange": True, "automargin": True},
    }
