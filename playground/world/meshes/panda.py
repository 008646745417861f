"""The Panda's meshes, colours and joints, packed for the 3D viewer. They are read from `pybullet_data`."""

import hashlib
import re
import threading
from functools import cache
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pybullet_data
from numpy.typing import NDArray

from playground.world.meshes import packing
from playground.world.meshes.cache import cached
from playground.world.meshes.packing import IndexedMesh, corner_normals, indexed, pack

LICENCE_NOTICE = (
    "The Franka Emika Panda model comes from PyBullet's pybullet_data package, under the Apache License, Version 2.0 "
    "(https://www.apache.org/licenses/LICENSE-2.0). Its meshes were converted to a compact format, with new normals."
)

_PANDA = Path(pybullet_data.getDataPath()) / "franka_panda"
_CREASE, _HULL_CREASE = np.radians(35), np.radians(62)
"""Faces that meet at a smaller angle are shaded as one surface. Two links have only a coarse hull to show."""
_building = threading.Lock()


@cache
def robot_bundle() -> bytes:
    """The bundle, from the user's cache folder if it has been built before."""
    with _building:  # The server's warm-up and the first page ask at once.
        return cached(f"robot-{_fingerprint()}.gz", build_bundle)


def licence_text() -> str:
    """The model's licence in full, to go with any copy of the bundle."""
    return (_PANDA / "LICENSE.txt").read_text(encoding="utf-8")


def build_bundle() -> bytes:
    links = _links(ElementTree.parse(_PANDA / "panda.urdf").getroot())
    files = sorted({link[role]["mesh"] for link in links for role in ("visual", "collision") if link[role]})
    return pack({file: _mesh(_PANDA / file) for file in files}, links=links)


def _fingerprint() -> str:
    """Changes with anything that the bundle is made from."""
    sources = (Path(__file__), Path(packing.__file__), _PANDA / "panda.urdf")
    sizes = sorted(file.stat().st_size for file in _PANDA.glob("meshes/*/*"))
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources) + str(sizes).encode()).hexdigest()[:16]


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


def _mesh(path: Path) -> IndexedMesh:
    points, faces, colors = _read_obj(path)
    normals = corner_normals(points, faces, _HULL_CREASE if path.parent.name == "collision" else _CREASE)
    return indexed(points[faces.ravel()], normals, colors.repeat(3, axis=0))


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
