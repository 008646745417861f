"""Reading a freshly built environment into a scene: its bodies become items, places, buttons and robots."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain, groupby, product
from math import dist
from pathlib import Path
from typing import Any

import numpy as np

from playground.magma.standins.bodies import Body, BodyShape
from playground.magma.standins.poses import Pose, Row, pose_of
from playground.world import geometry
from playground.world.geometry import Quaternion, Vec2, Vec3
from playground.world.kinds import Kind, Part
from playground.world.kinematic import covers
from playground.world.meshes import Mesh, register_mesh
from playground.world.ready_made import READY_MADE
from playground.world.things import TABLE, Button, Item, Place, PlaceKind

NOTICE = "Read from a MAGMA scenario's assets. magma-scenarios is under the BSD 2-Clause licence."
PLAIN = "#c8ccd2"
"""The colour of a shape that was given none."""
ZONE_SIZE = 0.34
"""Of a place that is only a point in the observation. Lengths are in metres."""
MIN_TABLE_HEIGHT = 0.3
FLAT_SPACING, BIN_SPACING = 0.1, 0.055
"""Between cells. Goals measure from a place's centre, and a bin's radius is small."""

_GRID = sorted(product((0, -1, 1), repeat=2), key=lambda cell: abs(cell[0]) + abs(cell[1]))


def position_of(row: Row) -> Vec3:
    return (round(row[0], 6), round(row[1], 6), round(row[2], 6))


def orientation_of(row: Row) -> Quaternion:
    w, x, y, z = (round(part, 6) + 0.0 for part in np.divide(row[3:7], np.linalg.norm(row[3:7])).tolist())
    return (x, y, z, w)


def _hex(color: Row | None) -> str | None:
    return "#" + "".join(f"{round(255 * min(max(part, 0), 1)):02x}" for part in color) if color else None


def color_of(body: Body) -> str:
    """The colour in its name, or else that of its last coloured shape."""
    named = [word for word in body.name.split("_") if word in geometry.COLORS and word != body.name]
    colors = [_hex(shape.color) for shape in body.shapes(visual=True) if shape.color]
    return (named or colors[-1:] or [PLAIN])[0] or PLAIN


@lru_cache(maxsize=256)
def _mesh(files: tuple[tuple[Path, int], ...]) -> Mesh:
    return register_mesh(*(file for file, _ in files), notice=NOTICE)


def _parts(shapes: Iterable[BodyShape], frame: Pose | None = None) -> list[Part]:
    """The files of one link become one mesh."""
    parts = []
    for _, group in groupby(shapes, lambda shape: (repr(shape.pose), shape.size, shape.color, shape.form)):
        shape, *others = group
        pose = frame * shape.pose if frame else shape.pose
        row, (x, y, z) = (*pose.p.tolist(), *pose.q.tolist()), shape.size
        position, orientation, color = position_of(row), orientation_of(row), _hex(shape.color)
        if shape.form == "mesh":
            files = tuple((each.file, each.file.stat().st_mtime_ns) for each in (shape, *others) if each.file)
            parts.append(_mesh(files).part((x, y, z), position, orientation, color))
        else:
            size = position_of(shape.size)
            parts.append(Part(shape=shape.form, size=size, position=position, orientation=orientation, color=color))
    return parts


def _bounds(parts: Sequence[Part], frame: Pose | None = None) -> tuple[Any, Any]:
    """The lowest and the highest corner of the box around `parts`."""
    corners = []
    for part in parts:
        x, y, z, w = part.orientation
        matrix = ((frame or Pose()) * Pose(part.position, (w, x, y, z))).to_transformation_matrix()
        reach = np.abs(matrix[:3, :3]) @ part.size / 2
        corners += [matrix[:3, 3] - reach, matrix[:3, 3] + reach]
    return np.min(corners or [np.zeros(3)], axis=0), np.max(corners or [np.zeros(3)], axis=0)


def _span(parts: Sequence[Part]) -> Vec3:
    """The size of the smallest box around `parts` that is centred on their owner."""
    return position_of(tuple((2 * np.abs(_bounds(parts)).max(axis=0)).tolist()))


def _solids(body: Body, frame: Pose | None = None) -> list[Part]:
    return _parts((shape for shape in body.shapes(visual=False) if shape.form != "mesh"), frame)


# Items and buttons


def is_button(body: Body) -> bool:
    """A fixed body with one joint, which slides up and down."""
    if body.px_body_type == "dynamic" or [joint.kind for joint in body.joints] != ["prismatic"]:
        return False
    frame = (pose_of(body.row) * body.joints[0].in_parent).to_transformation_matrix()
    return bool(abs(frame[2, :3] @ body.joints[0].axis) > 0.9)


def button_of(body: Body) -> Button:
    return Button(name=body.name, color=color_of(body), position=position_of(body.row)[:2])


def items_of(
    bodies: Sequence[Body], colors: Mapping[str, str], attributes: Mapping[str, Any]
) -> tuple[dict[str, Kind], list[Item]]:
    """Each kind is drawn as its first item is."""
    drawn = {body.name: _parts(body.shapes(visual=True)) for body in bodies}
    plain = {name: tuple(p if p.mesh else p.but(color=None) for p in parts[:1]) for name, parts in drawn.items()}
    kinds, items = dict[str, Kind](), []
    for body in bodies:
        noun, words = _nouns(body.name, attributes, plain)
        solids = _solids(body) or drawn[body.name]
        size, parts = _span(solids), plain[body.name] if len(drawn[body.name]) == 1 else tuple(drawn[body.name])
        if noun in kinds and kinds[noun].size != size:
            noun, words = body.name, (noun, *words)
        kinds.setdefault(noun, Kind(size=size, words=words, parts=parts, stackable=True))
        position, orientation, color = position_of(body.row), orientation_of(body.row), colors[body.name]
        items.append(
            Item(name=body.name, kind=noun, color=color, location=TABLE, position=position, orientation=orientation)
        )
    return kinds, items


def with_synonyms(kinds: Mapping[str, Kind], places: Iterable[Place]) -> dict[str, Kind]:
    """A pod is also a capsule, as among our ready-made kinds, unless that word could mean something else here."""
    nouns = {name: (name, *kind.words) for name, kind in kinds.items()}
    used = {word for each in (*chain(*nouns.values()), *(p.name for p in places)) for word in re.split("[ _]", each)}
    result = dict(kinds)
    for name, ready in READY_MADE.items():
        synonyms = (name, *ready.words)
        if len(meant := [kind for kind in kinds if set(nouns[kind]) & set(synonyms)]) == 1:
            more = [word for word in synonyms if word not in used]
            result[meant[0]] = result[meant[0]].but(words=(*result[meant[0]].words, *more))
    return result


def _nouns(name: str, attributes: Mapping[str, Any], looks: Mapping[str, object]) -> tuple[str, tuple[str, ...]]:
    """`red_cube_1` is a cube. `milky` is a coffee pod, if the attribute `coffee_pod` lists it among its likes."""
    words = re.sub(r"[_-]?\d+$", "", name).split("_")
    own = " ".join(words[1:] if words[1:] and words[0] in geometry.COLORS else words) or name
    for attribute, members in attributes.items():
        if isinstance(members, list) and name in members and own == name.replace("_", " "):
            group = attribute.replace("_", " ").removesuffix("s" if not attribute.endswith("es") else "")
            alike = len(members) > 1 and all(looks.get(str(member)) == looks[name] for member in members)
            return (group, tuple(group.split()[1:][-1:])) if alike else (own, (group,))
    return own, ()


# Places


def is_table(body: Body) -> bool:
    solids = _solids(body)
    low, high = _bounds(solids, pose_of(body.row))
    return len(solids) == 1 and abs(high[2]) < 0.01 and high[2] - low[2] > MIN_TABLE_HEIGHT


def table_of(body: Body, name: str) -> Place:
    low, high = _bounds(_solids(body), pose_of(body.row))
    (x, y, _), (width, depth, _) = position_of(tuple(((low + high) / 2).tolist())), position_of((high - low).tolist())
    return _place(name, "table", "white", (x, y, 0.0), size=(width, depth, 0.0), preposition="on")


def _place(name: str, kind: PlaceKind, color: str, position: Vec3, **fields: Any) -> Place:
    defaults = {"floor": 0.0, "cells": (), "clearance": 0.04}
    return Place(name=name, kind=kind, color=color, position=position[:2], elevation=position[2], **defaults | fields)


def _cells(size: Vec3, spacing: float) -> tuple[Vec2, ...]:
    cells = ((dx * spacing, dy * spacing) for dx, dy in _GRID)
    return tuple((x, y) for x, y in cells if abs(x) + 0.02 < size[0] / 2 and abs(y) + 0.02 < size[1] / 2)


def place_of(name: str, bodies: Sequence[Body], *, named: bool) -> Place:
    """Bodies that stand on one spot, such as a machine and the basket inside it, in the frame of the first.

    Items go only into a place that the observation has `named`.
    """
    row, frames = bodies[0].row, [pose_of(bodies[0].row).inv() * pose_of(body.row) for body in bodies]
    parts = [
        part for body, frame in zip(bodies, frames, strict=True) for part in _parts(body.shapes(visual=True), frame)
    ]
    solids = [part for body, frame in zip(bodies, frames, strict=True) for part in _solids(body, frame)]
    solids = solids or [part for part in parts if not part.mesh]
    turned = Pose(q=row[3:])
    low, high = _bounds(parts or solids, turned)
    floors = [part for part in solids if all(abs(part.position[axis]) < part.size[axis] / 2 for axis in (0, 1))]
    floor = round(float(_bounds(floors, turned)[1][2] if solids else low[2] + 0.005), 6)
    depth = round(max(0.0, float(high[2]) - floor), 6)
    size, hollow = (*_span(solids or parts)[:2], depth), depth > 0.03
    kind: PlaceKind = "fixture" if not solids else "bin" if hollow else "tray" if "tray" in name else "pad"
    return _place(
        name,
        kind if named else "fixture",
        color_of(bodies[0]),
        position_of(row),
        orientation=orientation_of(row),
        size=size,
        floor=floor,
        cells=_cells(size, BIN_SPACING if hollow else FLAT_SPACING) if named else (),
        preposition="in" if hollow or kind == "tray" else "on",
        parts=tuple(parts),
    )


def zone_of(name: str, row: Row) -> Place:
    """A point of the observation that has no body: a station if its name says "slot", and otherwise a zone."""
    position = (*position_of(row)[:2], 0.0)
    if "slot" in name.split("_"):
        disc = Part(shape="cylinder", size=(0.24, 0.24, 0.002), position=(0.0, 0.0, 0.0))
        return _place(name, "fixture", "#aab4c0", position, size=(0.0, 0.0, 0.0), preposition="on", parts=(disc,))
    size = (ZONE_SIZE, ZONE_SIZE, 0.0)
    mat = Part(size=(ZONE_SIZE, ZONE_SIZE, 0.002))
    return _place(
        name, "pad", "#b9cde5", position, size=size, cells=_cells(size, FLAT_SPACING), preposition="on", parts=(mat,)
    )


def with_cells(table: Place, centre: Vec2 | None, items: Sequence[Item], others: Sequence[Place]) -> Place:
    """A table's cells are where its items start, and a grid around `centre`, or around those items."""
    spots = [item.position[:2] for item in items if item.location == table.name]
    if spots or centre:
        x, y = centre or np.mean(spots, axis=0).tolist()
        grid = [(x + dx * FLAT_SPACING, y + dy * FLAT_SPACING) for dx, dy in _GRID]
        spots += [cell for cell in grid if all(dist(cell, spot) > 0.06 for spot in spots)]
    free = [spot for spot in spots if covers(table, *spot) and not any(covers(other, *spot) for other in others)]
    return table.but(cells=tuple((round(x - table.position[0], 6), round(y - table.position[1], 6)) for x, y in free))
