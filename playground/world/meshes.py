"""The Panda's meshes, colours and joints, packed for the 3D viewer. They are read from `pybullet_data`.

A bundle is gzipped. It holds the length of a JSON header as a little-endian uint32, that header, and then each mesh:
its vertices (`VERTEX`) followed by its triangles (three uint16 each), padded to four bytes.
"""

import gzip
import hashlib
import json
import re
import struct
import tempfile
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import platformdirs
import pybullet_data
from numpy.typing import NDArray

from playground.world import geometry

LICENCE_NOTICE = (
    "The Franka Emika Panda model comes from PyBullet's pybullet_data package, under the Apache License, Version 2.0 "
    "(https://www.apache.org/licenses/LICENSE-2.0). Its meshes were converted to a compact format, with new normals."
)

UNIT = 2.5e-5
"""Metres in one step of a vertex's position, which so reaches 0.8 m: far enough for the table too."""
VERTEX = np.dtype([("position", "<i2", 4), ("normal", "i1", 4), ("color", "u1", 4)])

_PANDA = Path(pybullet_data.getDataPath()) / "franka_panda"
_CREASE, _HULL_CREASE = np.radians(35), np.radians(62)
"""Faces that meet at a smaller angle are shaded as one surface. Two links have only a coarse hull to show."""


@cache
def robot_bundle() -> bytes:
    """The bundle, from the user's cache folder if it has been built before."""
    path = platformdirs.user_cache_path("scenario-playground") / f"robot-{_fingerprint()}.gz"
    with suppress(OSError, EOFError, zlib.error):
        cached = path.read_bytes()
        if gzip.decompress(cached):
            return cached
    bundle = build_bundle()
    with suppress(OSError):  # without a cache, each start builds it again
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
            draft.write(bundle)
        Path(draft.name).replace(path)
    return bundle


def licence_text() -> str:
    """The model's licence in full, to go with any copy of the bundle."""
    return (_PANDA / "LICENSE.txt").read_text(encoding="utf-8")


def build_bundle() -> bytes:
    links = _links(ElementTree.parse(_PANDA / "panda.urdf").getroot())
    files = sorted({link[role]["mesh"] for link in links for role in ("visual", "collision") if link[role]})
    meshes = {file: _mesh(_PANDA / file) for file in files}
    header = {
        "unit": UNIT,
        "geometry": {name: value for name, value in vars(geometry).items() if name.isupper()},
        "links": links,
        "meshes": [
            {"name": file, "vertices": len(vertices), "indices": len(indices)}
            for file, (vertices, indices) in meshes.items()
        ],
    }
    text = _padded(json.dumps(header).encode())
    body = (vertices.tobytes() + _padded(indices.tobytes()) for vertices, indices in meshes.values())
    return gzip.compress(b"".join([struct.pack("<I", len(text)), text, *body]), compresslevel=4, mtime=0)


def _fingerprint() -> str:
    """Changes with anything that the bundle is made from."""
    sources = (Path(__file__), Path(geometry.__file__), _PANDA / "panda.urdf")
    sizes = sorted(file.stat().st_size for file in _PANDA.glob("meshes/*/*"))
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources) + str(sizes).encode()).hexdigest()[:16]


def _padded(data: bytes) -> bytes:
    return data + b" " * (-len(data) % 4)


def _links(robot: ElementTree.Element) -> list[dict[str, Any]]:
    """Each link with the joint that carries it, parents first. Moving joints come in the order of `Arm.joints`."""
    joints = {_attribute(joint, "child", "link"): joint for joint in robot.findall("joint")}
    links = []
    for link in robot.findall("link"):
        joint = joints.get(link.attrib["name"], ElementTree.Element("joint", type="fixed"))
        links.append(
            {
                "name": link.attrib["name"],
                "parent": _attribute(joint, "parent", "link"),
                "type": joint.attrib["type"],
                "axis": _vector(joint, "axis", "xyz"),
                "origin": _origin(joint),
                "visual": _shape(link.find("visual")),
                "collision": _shape(link.find("collision")),
            }
        )
    return links


def _shape(shape: ElementTree.Element | None) -> dict[str, Any] | None:
    if shape is None:
        return None
    return {"mesh": _attribute(shape, "geometry/mesh", "filename").removeprefix("package://"), "origin": _origin(shape)}


def _origin(element: ElementTree.Element) -> dict[str, list[float]]:
    return {name: _vector(element, "origin", name) for name in ("xyz", "rpy")}


def _vector(element: ElementTree.Element, child: str, name: str) -> list[float]:
    return [float(word) for word in (_attribute(element, child, name) or "0 0 0").split()]


def _attribute(element: ElementTree.Element, child: str, name: str) -> str:
    found = element.find(child)
    return "" if found is None else found.get(name, "")


def _mesh(path: Path) -> tuple[NDArray[np.void], NDArray[np.uint16]]:
    """An OBJ file's distinct vertices, and three indices a triangle."""
    points, faces, colors = _read_obj(path)
    steps, welded = np.unique(np.round(points / UNIT).astype("<i2"), axis=0, return_inverse=True)
    point_of_corner = welded.ravel()[faces.ravel()]
    crease = _HULL_CREASE if path.parent.name == "collision" else _CREASE
    corners = np.zeros(faces.size, VERTEX)
    corners["position"][:, :3] = steps[point_of_corner]
    corners["normal"][:, :3] = np.round(127 * _corner_normals(points[faces], point_of_corner, crease))
    corners["color"][:, :3] = np.round(255 * colors).repeat(3, axis=0)
    _, first, indices = np.unique(corners.view(f"V{VERTEX.itemsize}"), return_index=True, return_inverse=True)
    by_first_use = np.argsort(first)  # packs smaller, and suits a GPU's vertex cache
    return corners[first[by_first_use]], np.argsort(by_first_use)[indices].astype("<u2")


def _read_obj(path: Path) -> tuple[NDArray[np.float64], NDArray[np.int64], NDArray[np.float64]]:
    """The points, the triangles, and each triangle's colour."""
    text = path.read_text(encoding="utf-8")
    library = path.with_suffix(".mtl")
    materials = library.read_text(encoding="utf-8") if library.exists() else ""
    palette = dict(re.findall(r"newmtl (\S+).*?\nKd ([^\n]+)", materials, re.DOTALL))
    faces, colors = [], []
    for part in text.split("\nusemtl ")[1:]:
        found = re.findall(r"\nf +(\d+)\S* (\d+)\S* (\d+)", part)
        faces += found
        colors.append(
            np.tile(np.array(palette.get(part.split(maxsplit=1)[0], "1 1 1").split(), float), (len(found), 1))
        )
    points = np.array(re.findall(r"\nv +(\S+) (\S+) (\S+)", text), float)
    return points, np.array(faces, np.int64) - 1, np.concatenate(colors)


def _corner_normals(triangles: NDArray[np.float64], point: NDArray[np.intp], crease: float) -> NDArray[np.float64]:
    """For each corner, the area-weighted mean normal of the faces at its point that lie within `crease` of its own."""
    weighted = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]).repeat(3, axis=0)
    facing = _unit(weighted)
    by_point = np.argsort(point, kind="stable")
    total = weighted.copy()
    # Sorted by point, the corners that share one are neighbours: pair each with the next, the one after, and so on.
    left, gap = np.arange(len(point)), 1
    while len(left := left[left + gap < len(point)]):
        left = left[point[by_point[left]] == point[by_point[left + gap]]]
        one, other = by_point[left], by_point[left + gap]
        smooth = np.einsum("ij,ij->i", facing[one], facing[other]) > np.cos(crease)
        total[one[smooth]] += weighted[other[smooth]]
        total[other[smooth]] += weighted[one[smooth]]
        gap += 1
    return _unit(total)


def _unit(vectors: NDArray[np.float64]) -> NDArray[np.float64]:
    lengths: NDArray[np.float64] = np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors / np.maximum(lengths, 1e-30)
