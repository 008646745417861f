"""Mesh files (OBJ, STL, GLB) as ids for `Part.mesh`. Only Python registers a file; a browser asks by id.

An id is a hash of the files' contents. Its entry is kept in the user's cache folder, so a stored run is drawn with
its meshes even when its scenario has not been loaded. NumPy and trimesh are imported only when a file must be read.
"""

import gzip
import hashlib
import re
from functools import lru_cache
from pathlib import Path

from playground.world.errors import SceneError
from playground.world.geometry import UPRIGHT, Quaternion, Vec3
from playground.world.kinds import Part
from playground.world.meshes import cache
from playground.world.record import Record
from playground.world.turning import placed

SUFFIXES = (".obj", ".stl", ".glb")
MAX_FILE_BYTES = 32 * 2**20
_ID = re.compile(r"[0-9a-f]{20}")
_VERSION = 1
"""Of what is cached. Raise it when `Mesh` or the baking changes."""


class Mesh(Record):
    """A registered mesh. Its bounds are in its files' own units and axes."""

    id: str
    size: Vec3
    center: Vec3
    files: tuple[Path, ...]
    notice: str = ""
    """Its origin and licence, shown in any exported page that holds it."""

    def part(
        self,
        scale: float | Vec3 = 1.0,
        position: Vec3 = (0.0, 0.0, 0.0),
        orientation: Quaternion = UPRIGHT,
        color: str | None = None,
    ) -> Part:
        """The part that draws it scaled, then turned, with its files' origin at `position`. `color` paints it all."""
        factors = (scale, scale, scale) if isinstance(scale, int | float) else scale
        size = [abs(side * factor) for side, factor in zip(self.size, factors, strict=True)]
        x, y, z = (middle * factor for middle, factor in zip(self.center, factors, strict=True))
        center = placed((x, y, z), position, orientation)
        return Part.model_validate(
            {"size": size, "position": center, "orientation": orientation, "color": color, "mesh": self.id}
        )


_registered: dict[str, Mesh] = {}


def register_mesh(*paths: str | Path, notice: str = "") -> Mesh:
    """One mesh from one or more files in the same frame. Raises a SceneError that names a file that will not do."""
    files = tuple(Path(path).resolve() for path in paths)
    digest = hashlib.sha256()
    for file in files:
        digest.update(_contents(file))
    mesh_id = digest.hexdigest()[:20]
    known = find_mesh(mesh_id)
    if known:
        size, center = known.size, known.center
    else:
        from playground.world.meshes.baking import bounds

        size, center = bounds(files)
    mesh = _registered[mesh_id] = Mesh(id=mesh_id, size=size, center=center, files=files, notice=notice)
    if mesh != known:
        cache.write(_cache_name(mesh_id, "json.gz"), gzip.compress(mesh.model_dump_json().encode()))
    return mesh


def find_mesh(mesh_id: str) -> Mesh | None:
    """The mesh that this process, or an earlier one, registered under an id. Any text may be asked for."""
    if mesh_id not in _registered and _ID.fullmatch(mesh_id) and (entry := cache.read(_cache_name(mesh_id, "json.gz"))):
        _registered[mesh_id] = Mesh.model_validate_json(gzip.decompress(entry))
    return _registered.get(mesh_id)


def mesh_bundle(mesh_id: str) -> bytes | None:
    """A mesh packed for the viewer, or None if the id is unknown or its files are gone."""
    mesh = find_mesh(mesh_id)
    try:
        return _bundle(mesh) if mesh else None
    except SceneError:
        return None


@lru_cache(maxsize=64)
def _bundle(mesh: Mesh) -> bytes:
    def build() -> bytes:
        from playground.world.meshes.baking import bake

        return bake(mesh.id, mesh.files)

    return cache.cached(_cache_name(mesh.id, "bin.gz"), build)


def _cache_name(mesh_id: str, ending: str) -> str:
    return f"meshes-{_VERSION}/{mesh_id}.{ending}"


def _contents(file: Path) -> bytes:
    """The file, followed by the materials of the same name beside it."""
    if file.suffix.lower() not in SUFFIXES:
        raise SceneError(f"{file.name} is not a mesh file. These are read: {', '.join(SUFFIXES)}.")
    try:
        if file.stat().st_size > MAX_FILE_BYTES:
            raise SceneError(
                f"{file.name} is too large: a mesh file may have {MAX_FILE_BYTES // 2**20} MB. "
                "Export it with fewer triangles or smaller textures."
            )
        materials = file.with_suffix(".mtl")
        return file.read_bytes() + (materials.read_bytes() if materials.is_file() else b"")
    except OSError as error:
        mend = f'For a file beside your code, write Path(__file__).with_name("{file.name}").'
        raise SceneError(f"the mesh file {file} cannot be read: {error.strerror}. {mend}") from error
