"""The stage timeline."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import groupby
from textwrap import wrap
from typing import Any

import plotly.graph_objects as go

from playground.app.figures import AMBER, BLUE, GREEN, GREY, RED, VIOLET, faded, figure, text
from playground.app.words import budget_of, titles_of
from playground.engine.state import StageRow
from playground.runs.thresholds import STATUS_SIGNS

HEIGHT = 78
STRIP_HEIGHT = 14
WIDTH, BOX_WIDTH, CHARACTER_WIDTH = 560, 92, 6
"""In pixels: the least that the Play page gives the figure, the least that a box gets, and a letter of its title."""
_HALF = 0.47
"""Of a box's width. Boxes are 1 apart, and 1 high."""

_COLORS = {"waiting": GREY, "active": BLUE, "passed": GREEN, "failed": RED, "skipped": GREY}
_MARKS = (
    ("interrupts", "⚡", "interrupts", AMBER),
    ("has_event", "◆", "event", VIOLET),
    ("has_fault", "⚠", "fault", RED),
    ("resets", "↺", "reset", GREY),
    ("raised", "↑", "raised", BLUE),
)


def timeline(stages: Sequence[StageRow], index: int = 0, new: Collection[int] = (), width: int = WIDTH) -> go.Figure:
    """A box for each stage, a bracket under each interaction, and marks above. `new` holds ids to set apart.

    If the boxes do not all fit in `width`, those around the first new one, or else `index`, are in view. A strip
    below then has a cell for each.
    """
    index = next((place for place, row in enumerate(stages) if row.id in new), index)
    in_view = min(width // BOX_WIDTH, max(len(stages), 4))
    colors = [VIOLET if row.id in new else _COLORS[row.status] for row in stages]
    cells = {
        "type": "bar",
        "x": list(range(len(stages))),
        "y": [1] * len(stages),
        "hovertext": [_details(number, row) for number, row in enumerate(stages, 1)],
        "hoverinfo": "text",
        "unselected": {"marker": {"opacity": 1}},
    }
    boxes = cells | {
        "width": 2 * _HALF,
        "marker": {
            "color": [faded(color, 0.08 if color == GREY else 0.2) for color in colors],
            "line": {"color": [faded(color, 0.5 if color == GREY else 1) for color in colors], "width": 1.5},
            "pattern": {
                "shape": ["/" if row.status == "skipped" else "" for row in stages],
                "solidity": 0.1,
                "fgcolor": GREY,
            },
        },
    }
    titles = _titles(stages, width // in_view // CHARACTER_WIDTH)
    traces = [boxes, titles, _marks(stages), _brackets(stages), *_budgets(stages)]
    first = max(0, min(index - (in_view - 1) // 2, len(stages) - in_view))
    hidden = {"visible": False, "fixedrange": True}
    layout: dict[str, Any] = {
        "xaxis": hidden | {"range": [first - 0.5, first + in_view - 0.5]},
        "yaxis": hidden | {"range": [-0.24, 1.36]},
    }
    if len(stages) <= in_view:
        return figure(traces, HEIGHT, **layout)
    share = STRIP_HEIGHT / (HEIGHT + STRIP_HEIGHT)
    strip = cells | {"xaxis": "x2", "yaxis": "y2", "width": 0.8}
    strip["marker"] = {"color": [faded(color, 0.35 if color == GREY else 0.9) for color in colors]}
    layout["xaxis"] |= {"fixedrange": False, "minallowed": -0.5, "maxallowed": len(stages) - 0.5}
    layout["yaxis"] |= {"domain": [share, 1]}
    layout["xaxis2"] = hidden | {"range": [-0.5, len(stages) - 0.5], "anchor": "y2"}
    layout["yaxis2"] = hidden | {"range": [-0.1, 1.3], "domain": [0, share], "anchor": "x2"}
    return figure([*traces, strip], HEIGHT + STRIP_HEIGHT, dragmode="pan", **layout)


def _words(xs: Sequence[float], y: float, labels: list[str], **style: Any) -> dict[str, Any]:
    return {"type": "scatter", "mode": "text", "x": xs, "y": [y] * len(xs), "text": labels, "hoverinfo": "skip"} | style


def _titles(stages: Sequence[StageRow], line_length: int) -> dict[str, Any]:
    """Two lines each. Long titles that begin alike show their ends, after any count that they begin with."""

    def beginning(title: str) -> tuple[str, ...]:
        return tuple(wrap(title, line_length, max_lines=2, placeholder="…"))

    titles = [title[:300].replace("_", " ") for title in titles_of(stages)]  # so that a line can break in a name
    sharing = Counter(map(beginning, set(titles)))
    labels = []
    for title in titles:
        lines = beginning(title)
        if sharing[lines] > 1:
            count = "".join(re.findall(r"^\d{1,3} × ", title))
            backwards = wrap(title[::-1], line_length, max_lines=2, placeholder=f"{count}…"[::-1])
            lines = tuple(line[::-1] for line in reversed(backwards))
        labels.append("<br>".join(map(text, lines)))
    return _words(list(range(len(stages))), 0.6, labels, textfont={"size": 12})


def _budgets(stages: Sequence[StageRow]) -> list[dict[str, Any]]:
    """A bar as long as the limit, filled as far as the calls, with a tick at the target. Past that it turns amber."""
    budgeted = [(place, row) for place, row in enumerate(stages) if row.limit]
    height, half = 0.15, _HALF - 0.07

    def at(place: int, calls: int, row: StageRow) -> float:
        return place - half + 2 * half * min(1, calls / row.limit)

    def bars(color: str, spans: list[tuple[int, int, StageRow]]) -> dict[str, Any]:
        return {
            "type": "scatter",
            "mode": "lines",
            "x": [x for place, calls, row in spans for x in (place - half, at(place, calls, row), None)],
            "y": [height, height, None] * len(spans),
            "line": {"color": color, "width": 4},
            "hoverinfo": "skip",
        }

    spent = [(place, row.effective_calls, row) for place, row in budgeted if row.effective_calls]
    targets = [at(place, row.target, row) for place, row in budgeted if row.target is not None]
    return [
        bars(faded(GREY, 0.35), [(place, row.limit, row) for place, row in budgeted]),
        *(bars(color, [span for span in spent if _spending(span[2]) == color]) for color in (BLUE, AMBER, RED)),
        {
            "type": "scatter",
            "mode": "markers",
            "x": targets,
            "y": [height] * len(targets),
            "marker": {"symbol": "line-ns", "size": 6, "line": {"color": GREY, "width": 1.5}},
            "unselected": {"marker": {"opacity": 1}},
            "hoverinfo": "skip",
        },
    ]


def _spending(row: StageRow) -> str:
    if row.efficiency == "EXCEEDED":
        return RED
    return AMBER if row.target is not None and row.effective_calls > row.target else BLUE


def _details(number: int, row: StageRow) -> str:
    origin = {"authored": "", "completion": " (generated)", "injected": " (injected)"}[row.origin]
    lines = [f'"{row.instruction}"' if row.instruction else "", row.description, budget_of(row), row.note]
    lines += [", ".join(word for field, _, word, _ in _MARKS if getattr(row, field))]
    verdict = f"{row.status} ({row.efficiency.lower()})" if row.efficiency else row.status
    wrapped = (text(part) for line in lines for part in wrap(line[:300], 70))
    return "<br>".join([f"<b>Stage {number}: {text(row.name)}{origin}, {verdict}</b>", *wrapped])


def _marks(stages: Sequence[StageRow]) -> dict[str, Any]:
    """Above each box: the stage's number, its status, and what else happens in it."""
    labels = []
    for number, row in enumerate(stages, 1):
        marks = [(sign, word, color) for field, sign, word, color in _MARKS if getattr(row, field)]
        if not marks and row.origin == "injected":
            marks = [("+", "injected", VIOLET)]
        spans = [f'<span style="color:{c}">{f"{s} {w}" if len(marks) == 1 else s}</span>' for s, w, c in marks]
        labels.append(" ".join([f"<b>{number}</b>", STATUS_SIGNS[row.status], *spans]))
    lefts = [place - _HALF for place in range(len(stages))]
    return _words(lefts, 1.19, labels, textfont={"size": 11}, textposition="middle right")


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
