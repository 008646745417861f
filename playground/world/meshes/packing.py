"""Meshes in the form that the 3D viewer reads.

A bundle is gzipped. It holds the length of a JSON header as a little-endian uint32, that header, and then each mesh:
its vertices (`VERTEX`) followed by its triangles, padded to four bytes. An index is a uint16, or a uint32 in a mesh of
more than 65,535 vertices.
"""

import gzip
import json
import struct
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

UNIT = 2.5e-5
"""Metres in one step of a vertex's position, which so reaches 0.8 m. `static/viewer/bundle.js` has the same."""
VERTEX = np.dtype([("position", "<i2", 4), ("normal", "i1", 4), ("color", "u1", 4)])

Floats = NDArray[np.float64]
IndexedMesh = tuple[NDArray[np.void], NDArray[np.unsignedinteger[Any]]]
"""Distinct vertices, and three indices a triangle."""


def pack(meshes: Mapping[str, IndexedMesh], **header: Any) -> bytes:
    listed = [
        {"name": name, "vertices": len(vertices), "indices": len(indices)}
        for name, (vertices, indices) in meshes.items()
    ]
    text = _padded(json.dumps({**header, "meshes": listed}).encode())
    body = (vertices.tobytes() + _padded(indices.tobytes()) for vertices, indices in meshes.values())
    return gzip.compress(b"".join([struct.pack("<I", len(text)), text, *body]), compresslevel=4, mtime=0)


def indexed(positions: Floats, normals: Floats, colors: Floats) -> IndexedMesh:
    """From one row for each corner of each triangle. Colours run from 0 to 1."""
    corners = np.zeros(len(positions), VERTEX)
    corners["position"][:, :3] = np.round(positions / UNIT)
    corners["normal"][:, :3] = np.round(127 * normals)
    corners["color"][:, :3] = np.round(255 * colors)
    _, first, indices = np.unique(corners.view(f"V{VERTEX.itemsize}"), return_index=True, return_inverse=True)
    by_first_use = np.argsort(first)  # packs smaller, and suits a GPU's vertex cache
    return corners[first[by_first_use]], np.argsort(by_first_use)[indices].astype(
        "<u2" if len(first) < 2**16 else "<u4"
    )


def corner_normals(points: Floats, faces: NDArray[np.int64], crease: float) -> Floats:
    """For each corner, the area-weighted mean normal of the faces at its point that lie within `crease` of its own."""
    _, welded = np.unique(np.round(points / UNIT).astype("<i2"), axis=0, return_inverse=True)
    point, triangles = welded.ravel()[faces.ravel()], points[faces]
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


def _unit(vectors: Floats) -> Floats:
    lengths: Floats = np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors / np.maximum(lengths, 1e-30)


def _padded(data: bytes) -> bytes:
    return data + b" " * (-len(data) % 4)
