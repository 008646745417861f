"""Reading mesh files with trimesh, and baking their materials and textures to vertex colours."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import trimesh
from trimesh.resolvers import FilePathResolver
from trimesh.visual.color import uv_to_color
from trimesh.visual.material import PBRMaterial

from playground.world.errors import SceneError
from playground.world.geometry import Vec3
from playground.world.meshes.packing import Floats, corner_normals, indexed, pack

MAX_TRIANGLES = 300_000
_CREASE = np.radians(40)
_TEXTURE_PIXELS = 256
_TEXTURE_EDGE, _TEXTURE_TRIANGLES = 1 / 32, 6000
"""A textured surface is cut up until its edges are this share of the mesh's length, or it has this many triangles."""


def bounds(files: Sequence[Path]) -> tuple[Vec3, Vec3]:
    """The size and the centre of the box around the files' triangles."""
    low, high = _corners(_surfaces(files, colored=False))
    return tuple((high - low).tolist()), tuple(((high + low) / 2).tolist())


def bake(name: str, files: Sequence[Path]) -> bytes:
    """One mesh, centred, with a longest side of 1. Its header has its `size`, and `plain` if uncoloured."""
    surfaces = _surfaces(files, colored=True)
    low, high = _corners(surfaces)
    length = (high - low).max()
    corners = np.concatenate([_baked(surface, (low + high) / 2, length) for surface in surfaces]).reshape(-1, 9)
    mesh = indexed(corners[:, :3], corners[:, 3:6], corners[:, 6:])
    plain = not any(surface.visual.defined for surface in surfaces)
    return pack({name: mesh}, size=((high - low) / length).tolist(), plain=plain)


def _surfaces(files: Sequence[Path], *, colored: bool) -> list[Any]:
    surfaces: list[Any] = []
    for file in files:
        try:
            # An OBJ file's textures often lie in a folder beside its own.
            resolver = FilePathResolver(str(file), allow_anywhere=True)
            scene = trimesh.load_scene(file, resolver=resolver, process=False, skip_materials=not colored)
            found = [each for each in scene.dump() if isinstance(each, trimesh.Trimesh) and len(each.faces)]
        except Exception as error:  # trimesh has no error type of its own
            raise SceneError(f"the mesh file {file.name} cannot be read: {error}. Export it again.") from error
        if not found or not all(np.isfinite(each.vertices).all() for each in found):
            raise SceneError(f"the mesh file {file.name} holds no triangles that can be drawn.")
        surfaces += found
        if sum(len(surface.faces) for surface in surfaces) > MAX_TRIANGLES:
            raise SceneError(f"{file.name} is too fine: a mesh may have {MAX_TRIANGLES:,} triangles. Decimate it.")
    return surfaces


def _corners(surfaces: Sequence[Any]) -> tuple[Floats, Floats]:
    points = np.concatenate([surface.bounds for surface in surfaces])
    if not np.ptp(points, axis=0).any():
        raise SceneError("a mesh must be larger than a point.")
    return points.min(axis=0), points.max(axis=0)


def _baked(surface: Any, center: Floats, length: float) -> Floats:
    """Position, normal and colour, for each corner of each triangle."""
    points, faces, visual = (surface.vertices - center) / length, surface.faces, surface.visual
    shape = np.concatenate([points[faces], corner_normals(points, faces, _CREASE).reshape(-1, 3, 3)], axis=2)
    if visual.kind != "texture":
        colors = visual.vertex_colors[faces, :3] / 255 if visual.defined else np.ones((len(faces), 3, 3))
        return np.concatenate([shape, colors], axis=2)
    tint, image = _paint(visual.material)
    if image is None or visual.uv is None:
        colors = np.broadcast_to(tint, (len(faces), 3, 3))
    else:
        fine = _cut_up(np.concatenate([shape, visual.uv[faces]], axis=2))
        small = image.convert("RGB").resize((_TEXTURE_PIXELS, _TEXTURE_PIXELS))
        shape, colors = fine[..., :6], tint * uv_to_color(fine[..., 6:].reshape(-1, 2), small)[:, :3] / 255
    front = np.concatenate([shape, colors.reshape(-1, 3, 3)], axis=2)
    if getattr(visual.material, "doubleSided", False) and not trimesh.Trimesh(points, faces).is_watertight:
        return np.concatenate([front, front[:, ::-1] * np.repeat([1, -1, 1], 3)])
    return front


def _paint(material: Any) -> tuple[Floats, Any]:
    """A material's colour, and its texture if it has one."""
    if not isinstance(material, PBRMaterial):
        return material.diffuse[:3] / 255, material.image
    linear = np.ones(3) if material.baseColorFactor is None else material.baseColorFactor[:3] / 255
    return np.sqrt(linear), material.baseColorTexture  # the viewer's colours have a gamma of 2


def _cut_up(triangles: Floats) -> Floats:
    """Halve the longest edges, again and again, so that vertex colours can show a texture."""
    while len(triangles) < _TEXTURE_TRIANGLES:
        edges = np.linalg.norm(np.roll(triangles[..., :3], -1, axis=1) - triangles[..., :3], axis=2)
        long = edges.max(axis=1) > max(_TEXTURE_EDGE, 0.7 * edges.max())
        if not long.any():
            break
        order = (edges[long].argmax(axis=1)[:, None] + np.arange(3)) % 3
        a, b, c = np.take_along_axis(triangles[long], order[..., None], axis=1).transpose(1, 0, 2)
        halves = [np.stack(corners, axis=1) for corners in ((a, (a + b) / 2, c), ((a + b) / 2, b, c))]
        triangles = np.concatenate([triangles[~long], *halves])
    return triangles
