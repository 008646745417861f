"""The scene from above, laid out as the 3D view's front camera sees it. Each point's `customdata` is a click."""

from collections.abc import Collection, Mapping
from typing import Any

import plotly.graph_objects as go

from playground.app.figures import AMBER, GREY, faded, figure, text
from playground.world import geometry
from playground.world.geometry import Vec2
from playground.world.scene import Scene
from playground.world.things import GRIPPER, TABLE

PAINTS = {
    "red": "#e5484d",
    "blue": "#3e6ee8",
    "green": "#30a46c",
    "yellow": "#f2c230",
    "black": "#2b2f38",
    "white": "#f4f5f7",
}
_GRIPPER_SPOT = (0.12, 0.0)
_TABLE_SPOT = (0.75, 0.0)


def plan(
    scene: Scene, height: int, highlight: Collection[str] = (), marks: Mapping[str, str] | None = None
) -> go.Figure:
    marks = marks or {}
    table = (sum(geometry.TABLE_X) / 2, 0.0), (geometry.TABLE_X[1] - geometry.TABLE_X[0], 2 * geometry.TABLE_Y[1])
    shapes = [_box(*table, GREY, 0.1), _box((0.0, 0.0), (0.14, 0.14), GREY, 0.4)]
    shapes += [_box(tray.position, geometry.TRAY_INNER, PAINTS[tray.color], 0.25) for tray in scene.trays]

    edge = geometry.TRAY_INNER[0] / 2 + 0.02
    places = [(tray.name, "tray", (tray.position[0] + edge, tray.position[1])) for tray in scene.trays]
    places += [(TABLE, "table", _TABLE_SPOT)] if scene.cubes else []
    things = [
        (cube.name, "cube", _GRIPPER_SPOT if cube.location == GRIPPER else cube.position[:2], cube.color, cube.location)
        for cube in scene.cubes
    ]
    things += [(each.name, "button", each.position, each.color, scene.objects[each.name]) for each in scene.buttons]
    targets = {
        "type": "scatter",
        "mode": "markers+text",
        "x": [spot[1] for _, _, spot in places],
        "y": [spot[0] for _, _, spot in places],
        "text": [text(name) for name, _, _ in places],
        "customdata": [[kind, name] for name, kind, _ in places],
        "hovertext": [f"Put the cube here: {text(name)}" for name, _, _ in places],
        "hoverinfo": "text",
        "marker": {"size": 46, "opacity": 0},
        "unselected": {"marker": {"opacity": 0}},
    }
    objects = {
        "type": "scatter",
        "mode": "markers+text",
        "x": [spot[1] for _, _, spot, _, _ in things],
        "y": [spot[0] for _, _, spot, _, _ in things],
        "text": [_tag(name, kind, where, marks) for name, kind, _, _, where in things],
        "textposition": "bottom center",
        "textfont": {"size": 10},
        "customdata": [[kind, name] for name, kind, *_ in things],
        "hovertext": [text(f"{name}: {marks.get(name, where)}") for name, *_, where in things],
        "hoverinfo": "text",
        "marker": {
            "size": 16,
            "opacity": 1,
            "symbol": ["square" if kind == "cube" else "circle" for _, kind, *_ in things],
            "color": [PAINTS.get(color, GREY) for *_, color, _ in things],
            "line": {
                "color": [AMBER if name in highlight else GREY for name, *_ in things],
                "width": [3 if name in highlight else 1 for name, *_ in things],
            },
        },
        "unselected": {"marker": {"opacity": 1}},
    }
    return figure(
        [targets, objects],
        height,
        shapes=shapes,
        annotations=[{"x": 0, "y": 0, "text": "robot", "showarrow": False}],
        xaxis={"visible": False, "range": list(geometry.TABLE_Y), "fixedrange": True},
        yaxis={"visible": False, "range": [geometry.TABLE_X[1], -0.08], "fixedrange": True},
        hovermode="closest",
        hoverdistance=30,
    )


def _tag(name: str, kind: str, where: str, marks: Mapping[str, str]) -> str:
    if kind == "button":
        return text(name) + "<br>down" * (where == "pressed")
    note = "held" if where == GRIPPER else marks.get(name)
    return text(name.replace("_cube_", " ")) + (f"<br>{note}" if note else "")


def _box(center: Vec2, size: Vec2, color: str, opacity: float) -> dict[str, Any]:
    (x, y), (depth, width) = center, size
    corners = {"x0": y - width / 2, "x1": y + width / 2, "y0": x - depth / 2, "y1": x + depth / 2}
    return {
        "type": "rect",
        "layer": "below",
        "fillcolor": faded(color, opacity),
        "line": {"color": GREY, "width": 1},
    } | corners
