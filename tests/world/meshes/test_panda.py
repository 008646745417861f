import gzip
import json
import struct

import numpy as np
import platformdirs
import pytest

from playground.world.meshes import packing, panda


@pytest.fixture(scope="module")
def bundle():
    return panda.build_bundle()


@pytest.fixture
def load(bundle, tmp_path, monkeypatch):
    """`robot_bundle` as a new process would call it, with its cache in a scratch folder. It counts its builds."""

    def load():
        return panda.robot_bundle.__wrapped__()

    load.builds = []
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda name: tmp_path / "cache")
    monkeypatch.setattr(panda, "build_bundle", lambda: load.builds.append(1) or bundle)
    return load


def unpack(bundle):
    data = gzip.decompress(bundle)
    offset = 4 + struct.unpack_from("<I", data)[0]
    header, found = json.loads(data[4:offset]), {}
    for mesh in header["meshes"]:
        vertices = np.frombuffer(data, packing.VERTEX, mesh["vertices"], offset)
        indices = np.frombuffer(data, "<u2", mesh["indices"], offset + vertices.nbytes)
        found[mesh["name"]] = vertices, indices
        offset += vertices.nbytes + indices.nbytes + -indices.nbytes % 4
    assert offset == len(data)
    return header, found


def test_the_bundle_is_small_enough_to_embed_in_a_page(bundle):
    assert len(bundle) < 2_500_000


def test_the_bundle_holds_nine_moving_joints(bundle):
    header, _ = unpack(bundle)
    moving = [link["type"] for link in header["links"] if link["type"] != "fixed"]
    assert moving == ["revolute"] * 7 + ["prismatic"] * 2


def test_every_triangle_of_the_model_is_kept_in_place(bundle):
    for name, (vertices, indices) in unpack(bundle)[1].items():
        lines = [line.split() for line in (panda._PANDA / name).read_text().splitlines() if line[:2] in ("v ", "f ")]
        points = np.array([line[1:] for line in lines if line[0] == "v"], float)
        corners = [int(word.partition("/")[0]) - 1 for line in lines if line[0] == "f" for word in line[1:]]
        assert np.abs(vertices["position"][indices, :3] * packing.UNIT - points[corners]).max() < packing.UNIT, name


def test_a_second_start_reads_the_cache(load, bundle):
    assert load() == load() == bundle
    assert len(load.builds) == 1


@pytest.mark.parametrize("kept", [0, 1000])
def test_a_truncated_cache_is_built_again(load, bundle, tmp_path, kept):
    load()
    (file,) = (tmp_path / "cache").iterdir()
    file.write_bytes(bundle[:kept])
    assert load() == file.read_bytes() == bundle


def test_a_cache_that_cannot_be_written_is_done_without(load, bundle, tmp_path):
    (tmp_path / "cache").touch()
    assert load() == bundle
