import io
from dataclasses import replace

import platformdirs
import pytest
import trimesh
from PIL import Image

from playground.catalog import Catalog, Source
from playground.engine.run import Run
from playground.runs.share import export_html
from playground.world.kinds import Kind, Part
from playground.world.meshes import register_mesh
from tests.support.browser import screen_point, wait_for_viewer


@pytest.mark.own_tab
def test_an_exported_page_draws_its_meshes_offline_with_their_notice_and_a_missing_one_as_its_shape(
    page, tmp_path, monkeypatch
):
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda name: tmp_path / "cache")
    ball = trimesh.creation.icosphere(radius=0.04)
    ball.visual.vertex_colors = (0, 255, 0, 255)
    ball.export(tmp_path / "ball.glb")
    parts = {
        "can": register_mesh(tmp_path / "ball.glb", notice="A <green> ball, CC0").part(),
        "bottle": Part(size=(0.08, 0.08, 0.08), mesh="0" * 20),
    }
    root = Run.starting_with(Catalog().start(Source(preset="tabletop.FreePlay"))).root
    kinds = {noun: Kind(size=part.size, parts=(part,)) for noun, part in parts.items()}
    shown = replace(root, scene=root.scene.but(kinds=root.scene.kinds | kinds))
    (file := tmp_path / "run.html").write_text(export_html(shown, "Meshes"))

    page.goto(file.as_uri())
    wait_for_viewer(page, settled=True)
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    for name, channel in (("soda", 1), ("water", 2)):
        pixel = picture.getpixel(tuple(map(round, screen_point(page, name))))
        assert pixel[channel] > 30 + max(pixel[:channel] + pixel[channel + 1 :]), (name, pixel)
    assert "A <green> ball, CC0" in page.locator("footer").text_content()
