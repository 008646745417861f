"""The branch map: one line for each branch, from where it parts to how it ended."""

from dataclasses import dataclass
from typing import Any

import plotly.graph_objects as go

from playground.app.figures import BLUE, GREY, OUTCOME_COLORS, figure, text
from playground.app.words import outcome_of
from playground.engine.run import Node, Run


@dataclass(frozen=True)
class Branch:
    nodes: list[Node]
    """Those that no earlier branch has."""
    parent: int | None
    """The index of the branch that it parts from."""


def branches_of(run: Run) -> list[Branch]:
    """Oldest first."""
    branches: list[Branch] = []
    place: dict[int, int] = {}
    for node in run.nodes:
        above = place[node.parent.id] if node.parent else None
        if above is not None and branches[above].nodes[-1] is node.parent:
            place[node.id] = above
            branches[above].nodes.append(node)
        else:
            place[node.id] = len(branches)
            branches.append(Branch([node], above))
    return branches


def branch_map(branches: list[Branch], shown: Node) -> go.Figure:
    """Each point's `customdata` is its node's id."""
    xs: list[int | None] = []
    ys: list[int | None] = []
    for row, branch in enumerate(branches):
        first = branch.nodes[0].depth
        xs += [*([] if branch.parent is None else [first - 1]), first, branch.nodes[-1].depth, None]
        ys += [*([] if branch.parent is None else [branch.parent]), row, row, None]
    points = [(row, node) for row, branch in enumerate(branches) for node in branch.nodes]
    ends = {branch.nodes[-1].id for branch in branches}
    traces: list[dict[str, Any]] = [
        {
            "type": "scatter",
            "mode": "lines",
            "x": xs,
            "y": ys,
            "line": {"color": GREY, "width": 2},
            "hoverinfo": "skip",
        },
        {
            "type": "scatter",
            "mode": "markers+text",
            "x": [node.depth for _, node in points],
            "y": [row for row, _ in points],
            "customdata": [[node.id] for _, node in points],
            "text": [f" {outcome_of(node.board)}" if node.id in ends else "" for _, node in points],
            "textposition": "middle right",
            "cliponaxis": False,
            "hovertext": [f"Step {node.depth}: {text(str(node.move or 'start')[:80])}" for _, node in points],
            "hoverinfo": "text",
            "marker": {
                "opacity": 1,
                "size": [16 if node is shown else 11 if node.id in ends else 8 for _, node in points],
                "symbol": ["diamond" if node is shown else "circle" for _, node in points],
                "color": [
                    OUTCOME_COLORS[node.board.outcome] if node.id in ends else BLUE if node is shown else GREY
                    for _, node in points
                ],
            },
            "unselected": {"marker": {"opacity": 1}},
        },
    ]
    return figure(
        traces,
        min(400, 24 + 26 * len(branches)),
        margin={"l": 8, "r": 130, "t": 4, "b": 4},
        xaxis={
            "visible": False,
            "fixedrange": True,
            "range": [-0.4, max(6, *(node.depth for _, node in points)) + 0.2],
        },
        yaxis={"visible": False, "fixedrange": True, "range": [len(branches) - 0.5, -0.5]},
        hovermode="closest",
    )
