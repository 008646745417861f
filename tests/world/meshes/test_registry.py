import math

import numpy as np
import platformdirs
import pytest
import trimesh
from PIL import Image

from playground.world import meshes
from playground.world.errors import SceneError
from playground.world.meshes import baking, find_mesh, mesh_bundle, register_mesh
from playground.world.scene import turned
from tests.world.meshes.test_panda import unpack


@pytest.fixture(autouse=True)
def new_process(tmp_path, monkeypatch):
    def forget():
        monkeypatch.setattr(meshes, "_registered", {})
        meshes._bundle.cache_clear()

    monkeypatch.setattr(platformdirs, "user_cache_path", lambda name: tmp_path / "cache")
    forget()
    return forget


def box_file(path, at=(1, 0, 0)):
    trimesh.creation.box((2, 4, 6)).apply_translation(at).export(path)
    return path


@pytest.mark.parametrize("suffix", [".obj", ".stl", ".glb", ".STL"])
def test_a_file_gives_its_bounds_and_a_bundle_whose_longest_side_is_one(tmp_path, suffix):
    mesh = register_mesh(box_file(tmp_path / f"box{suffix}"))
    header, found = unpack(mesh_bundle(mesh.id))
    assert (mesh.size, mesh.center) == ((2, 4, 6), (1, 0, 0))
    assert header["size"] == pytest.approx([1 / 3, 2 / 3, 1])
    assert (len(found[mesh.id][1]), header["plain"]) == (36, True)


def test_several_files_make_one_mesh(tmp_path):
    mesh = register_mesh(box_file(tmp_path / "a.stl"), box_file(tmp_path / "b.stl", at=(5, 0, 0)))
    assert (mesh.size, mesh.center) == ((6, 4, 6), (3, 0, 0))


def test_a_part_puts_the_files_origin_at_its_position(tmp_path):
    part = register_mesh(box_file(tmp_path / "box.stl")).part(0.5, (0, 0, 1), turned(math.pi / 2))
    assert (part.size, part.position) == ((1, 2, 3), pytest.approx((0, 0.5, 1)))


def test_a_texture_shows_even_between_the_files_vertices(tmp_path):
    image = Image.new("RGB", (30, 30), "blue")
    image.paste("red", (10, 10, 20, 20))
    corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
    visual = trimesh.visual.TextureVisuals(corners, trimesh.visual.material.PBRMaterial(baseColorTexture=image))
    trimesh.Trimesh(np.pad(corners, ((0, 0), (0, 1))), [[0, 1, 2], [0, 2, 3]], visual=visual).export(tmp_path / "a.glb")
    mesh = register_mesh(tmp_path / "a.glb")
    vertices, _ = unpack(mesh_bundle(mesh.id))[1][mesh.id]
    by_distance = vertices["color"][np.abs(vertices["position"]).max(axis=1).argsort(), :3]
    assert (by_distance[0].tolist(), by_distance[-1].tolist()) == ([255, 0, 0], [0, 0, 255])


def test_a_later_process_finds_a_mesh_by_its_id_without_reading_it_again(tmp_path, new_process, monkeypatch):
    mesh = register_mesh(box_file(tmp_path / "box.stl"), notice="CC0")
    bundle = mesh_bundle(mesh.id)
    new_process()
    monkeypatch.delattr(baking, "_surfaces")
    assert (find_mesh(mesh.id), mesh_bundle(mesh.id)) == (mesh, bundle)
    assert register_mesh(tmp_path / "box.stl", notice="CC0") == mesh


def test_an_unknown_id_or_a_file_that_is_gone_gives_no_bundle(tmp_path):
    mesh = register_mesh(box_file(tmp_path / "box.stl"))
    (tmp_path / "box.stl").unlink()
    assert [mesh_bundle(name) for name in (mesh.id, "0" * 20, "../box.stl")] == [None] * 3


@pytest.mark.parametrize(
    ("name", "contents", "cause"),
    [
        ("a.ply", b"", "not a mesh file"),
        ("a.obj", None, "No such file"),
        ("a.obj", b"# nothing", "no triangles"),
        ("a.glb", b"not a model", "a.glb cannot be read"),
        ("a.stl", b" " * 2000, "too large"),
        ("a.obj", b"v 0 0 0\nv 1 0 0\nv 0 1 0\n" + b"f 1 2 3\n" * 6, "too fine"),
    ],
)
def test_a_file_that_will_not_do_is_refused_with_the_cause(tmp_path, monkeypatch, name, contents, cause):
    monkeypatch.setattr(meshes, "MAX_FILE_BYTES", 1000)
    monkeypatch.setattr(baking, "MAX_TRIANGLES", 5)
    if contents is not None:
        (tmp_path / name).write_bytes(contents)
    with pytest.raises(SceneError, match=cause):
        register_mesh(tmp_path / name)
