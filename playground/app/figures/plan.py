"""The scene from above, laid out as the 3D view's front camera sees it. Each point's `customdata` is a click."""

from collections.abc import Collection, Mapping
from typing import Any

import plotly.graph_objects as go

from playground.app.figures import AMBER, GREY, faded, figure, text
from playground.app.figures.labels import Box, Label, label_beside
from playground.world.frames import Framer, RobotPose, Thing
from playground.world.geometry import Vec2
from playground.world.looks import Look
from playground.world.scene import Scene
from playground.world.turning import placed

LEAST_WIDTH, LEAST_HEIGHT = 540, 240
"""In pixels. Labels are placed so that they keep apart at this size, and so at any greater one."""
_FONT, _MARKER = 11, 16
_BASE = 0.14
"""The width of a robot's base. Lengths are in metres."""
_MARGIN = 0.05
_IN_STACK = 0.03
"""How far an item is drawn from one that it would cover."""


def plan(
    scene: Scene, height: int, highlight: Collection[str] = (), marks: Mapping[str, str] | None = None
) -> go.Figure:
    framer, marks = Framer(), marks or {}
    frame = framer.frame(scene)
    surfaces = [thing for thing in frame.things if thing.floor]
    outlines = {each.name: _outline(each, framer.looks[each.look]) for each in surfaces}
    bases = [_rectangle(robot.position[:2], (_BASE, _BASE)) for robot in frame.robots]
    shapes = [
        _shape(outlines[each.name], each.paint if each.work_area is None else GREY, each.name in highlight)
        for each in sorted(surfaces, key=lambda surface: surface.work_area is None)
    ]
    shapes += [_shape(base, GREY) for base in bases]
    places = [each for each in surfaces if each.role == "place" and each.work_area != ()]
    areas = [list(place.work_area or outlines[place.name]) for place in places]

    closed = {place.name for place in scene.places if place.open is False}
    things = [thing for thing in frame.things if thing.role in ("item", "button") and thing.within not in closed]
    grippers = zip(scene.grippers, frame.robots, strict=True)
    holders = {item.name: robot for gripper, robot in grippers if (item := scene.item_on(gripper))}
    spots = _spots(things, holders)
    notes = {**dict.fromkeys(holders, "held"), **marks}
    edges = [_in_front(area, 0.06 if place.work_area else 0.005) for place, area in zip(places, areas, strict=True)]
    xs, ys = zip(*(point for outline in (*areas, *bases, spots, edges) for point in outline), strict=True)
    left, right, back, front = min(ys) - _MARGIN, max(ys) + _MARGIN, min(xs) - _MARGIN, max(xs) + _MARGIN
    room = (LEAST_WIDTH, min(height, LEAST_HEIGHT))

    def on_screen(spot: Vec2, size: float = 0) -> Box:
        across, down = (spot[1] - left) / (right - left), (spot[0] - back) / (front - back)
        return Box(across * room[0], down * room[1], size, size)

    markers = [on_screen(spot, _MARKER + 2) for spot in spots]
    taken, stands = [*markers], [robot.position[:2] for robot in frame.robots]
    names = [
        label_beside(on_screen(stand), [robot.name if len(stands) > 1 else "robot"], _FONT, taken, room)
        for robot, stand in zip(frame.robots, stands, strict=True)
    ]
    titles = [
        label_beside(on_screen(edge), _filled(place.name, place.detail), _FONT, taken, room)
        for place, edge in zip(places, edges, strict=True)
    ]
    tags = [
        label_beside(marker, _tag(thing, notes), _FONT, taken, room)
        for thing, marker in zip(things, markers, strict=True)
    ]
    targets = _points(places, edges, [Label(())] * len(places)) | {
        "marker": {"size": 46, "opacity": 0},
        "unselected": {"marker": {"opacity": 0}},
    }
    objects = _points(things, spots, tags) | {
        "marker": {
            "size": _MARKER,
            "opacity": 1,
            "symbol": [_symbol(thing, scene) for thing in things],
            "color": [thing.paint for thing in things],
            "line": {
                "color": [AMBER if thing.name in highlight else GREY for thing in things],
                "width": [3 if thing.name in highlight else 1 for thing in things],
            },
        },
        "unselected": {"marker": {"opacity": 1}},
    }
    return figure(
        [targets, objects, _points(places, edges, titles) | {"mode": "text"}, _words(stands, names)],
        height,
        shapes=shapes,
        xaxis={"visible": False, "range": [left, right], "fixedrange": True},
        yaxis={"visible": False, "range": [front, back], "fixedrange": True},
        hovermode="closest",
        hoverdistance=30,
    )


def _words(spots: list[Vec2], labels: list[Label]) -> dict[str, Any]:
    return {
        "type": "scatter",
        "mode": "text",
        "x": [y for _, y in spots],
        "y": [x for x, _ in spots],
        "text": [_lines(*label.lines) for label in labels],
        "textposition": [label.side for label in labels],
        "textfont": {"size": _FONT},
        "hoverinfo": "skip",
    }


def _points(things: list[Thing], spots: list[Vec2], labels: list[Label]) -> dict[str, Any]:
    return _words(spots, labels) | {
        "mode": "markers+text",
        "customdata": [[thing.name] for thing in things],
        "hovertext": [_lines(thing.name, thing.description) for thing in things],
        "hoverinfo": "text",
    }


def _spots(things: list[Thing], holders: Mapping[str, RobotPose]) -> list[Vec2]:
    """A held item is drawn beside its robot, and a stack is fanned out, so that each item can be clicked."""
    found: dict[str, Vec2] = {}
    for thing in sorted(things, key=lambda thing: thing.position[2]):
        x, y, _ = thing.position
        if robot := holders.get(thing.name):
            x, y = robot.position[0] + _BASE, robot.position[1]
        while any(abs(x - left) + abs(y - front) < _IN_STACK / 2 for left, front in found.values()):
            x, y = x - _IN_STACK, y + _IN_STACK
        found[thing.name] = (x, y)
    return [found[thing.name] for thing in things]


def _symbol(thing: Thing, scene: Scene) -> str:
    return "square" if thing.role == "item" and scene.kind_of(scene.item(thing.name)).shape == "box" else "circle"


def _tag(thing: Thing, notes: Mapping[str, str]) -> list[str]:
    return _filled(thing.title or thing.name.rpartition("_")[2], notes.get(thing.name, thing.detail))


def _filled(*lines: str) -> list[str]:
    return [line for line in lines if line]


def _lines(*lines: str) -> str:
    return "<br>".join(text(line) for line in lines if line)


def _rectangle(center: Vec2, size: Vec2) -> list[Vec2]:
    signs = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    return [(center[0] + i * size[0] / 2, center[1] + j * size[1] / 2) for i, j in signs]


def _outline(place: Thing, look: Look) -> list[Vec2]:
    """Around its floor, wherever that has slid to."""
    size = place.floor[:2] if place.floor and place.floor[0] else look.size[:2]
    points = (placed((x, y, 0.0), place.position, place.orientation) for x, y in _rectangle((0.0, 0.0), size))
    return [(x + place.slide[0], y + place.slide[1]) for x, y, _ in points]


def _in_front(outline: list[Vec2], gap: float) -> Vec2:
    xs, ys = zip(*outline, strict=True)
    return (max(xs) + gap, (min(ys) + max(ys)) / 2)


def _shape(outline: list[Vec2], color: str, highlighted: bool = False) -> dict[str, Any]:
    return {
        "type": "path",
        "path": f"M{'L'.join(f'{y:.4f},{x:.4f}' for x, y in outline)}Z",
        "layer": "below",
        "fillcolor": faded(color, 0.15 if color == GREY else 0.45),
        "line": {"color": AMBER, "width": 3} if highlighted else {"color": GREY, "width": 1},
    }
