"""A scene that is declared in Python and cannot work is refused with the line, the name and the mend."""

import re

import pytest

from playground.catalog import Catalog, Source
from playground.contract.errors import ScenarioError
from playground.world import meshes
from tests.support.authors import forgetting_authors, manifest, write

SCENE = """\
from pathlib import Path

from playground import ItemOptions, KindOptions, PlaceOptions, SceneOptions

PLACES = {
    "sink": PlaceOptions(kind="bin", sets={"dirty": False}, position=(0.5, 0.2)),
    "rack": PlaceOptions(kind="tray"),
}
SCENE = SceneOptions(
    kinds={
        "spoon": KindOptions(
            states={"dirty": False},
            size=(0.1, 0.02, 0.015),
        ),
    },
    places=PLACES,
    items={"spoon": ItemOptions(kind="spoon", color="nothing, as the preset replaces it")},
)
"""
PRESETS = """\
from playground import BaseTask, Environment, GoalStage, HasState, InitializationParameters
from playground.scenarios.tabletop import TabletopTools

from .scene import SCENE


class Other(BaseTask):
    initialization_parameters = InitializationParameters({"places": {"rack": {"kind": "pad"}}})


class Mine(BaseTask):
    environment = Environment("kitchen", TabletopTools, SCENE)
    initialization_parameters = InitializationParameters({"items": {
        "spoon": {"kind": "spoon", "states": {"dirty": True}},
        "lower": {"kind": "book", "at": "table"},
        "upper": {"kind": "book", "at": "lower"},
        **{f"cup_{number}": {"kind": "mug"} for number in range(1)},
    }})
    stages = [GoalStage([HasState("spoon", "dirty", False)], "Wash the spoon.")]
"""
SIZE = "size=(0.1, 0.02, 0.015)"


@pytest.mark.parametrize(
    ("old", "new", "where", "words"),
    [
        ("0.1, 0.02,", "0.1, 0.09,", "scene.py, line 13", '"spoon".*too wide.*at most 0.074'),
        ('"tray"', '"tray", position=(0.5, 0.21)', "scene.py, line 7", '"rack".*overlaps sink. Move'),
        ('"tray"', '"tray", position=(1.5, 0)', "scene.py, line 7", '"rack".*out of reach.*Keep'),
        ('"tray"', '"tray", capasity=2', "scene.py, line 7", 'no key "capasity". Did you mean "capacity"'),
        (SIZE, 'mesh=Path("gone.glb")', "scene.py, line 13", "gone.glb cannot be read.*beside your code"),
        (SIZE, 'mesh=Path(__file__).with_name("huge.stl")', "scene.py, line 13", "huge.stl is too large.*fewer"),
        ('"kind": "spoon"', '"kind": "spon"', "presets.py, line 14", 'no kind "spon". Did you mean "spoon"'),
        ('"dirty": True', '"drity": True', "presets.py, line 14", 'no state "drity". Did you mean "dirty"'),
        ('"at": "table"', '"at": "upper"', "presets.py, line 15", "lower on upper on lower. Put one"),
        ('"at": "lower"', '"att": "lower"', "presets.py, line 16", 'no key "att". Did you mean "at"'),
        ('"kind": "mug"', '"kind": "mugg"', "presets.py, line 13", '"cup_0".*Did you mean "mug"'),
        ('"spoon", "dirty"', '"spoon", "drity"', "presets.py, line 19", 'no state "drity". Its states: dirty'),
        ('HasState("spoon"', 'HasState("spon"', "presets.py, line 19", 'Did you mean "spoon"'),
    ],
)
def test_a_mistake_is_refused_with_its_line(tmp_path, monkeypatch, old, new, where, words):
    monkeypatch.setattr(meshes, "MAX_FILE_BYTES", 10)
    files = {"manifest.py": manifest("dishes"), "scene.py": SCENE, "presets.py": PRESETS, "huge.stl": "0" * 11}
    write(tmp_path, {name: text.replace(old, new) for name, text in files.items()})
    with forgetting_authors(), pytest.raises(ScenarioError, match=rf"{words}.*{re.escape(where)}\)$"):
        Catalog([tmp_path]).start(Source(preset="dishes.Mine"))
