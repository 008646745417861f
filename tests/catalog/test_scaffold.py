import pytest

from playground import ScenarioError
from playground.catalog import Catalog, Source
from playground.catalog.scaffold import scaffold
from tests.support.authors import PRESET, manifest, write

BUILT_IN = Catalog()
STARTERS = [name for scenario in BUILT_IN.scenarios.values() for name in scenario.starters]
FILE = "environment: press_button\nstages: [{type: ButtonCheckpoint, arguments: {button: sw0, instruction: Go.}}]\n"


def copied(catalog, start_from, folder):
    made = scaffold(catalog, "copy", start_from)
    made.write(folder / "copy")
    return Catalog([folder / "copy"]), Source(preset=f"copy.{made.preset}", seed=4)


@pytest.mark.parametrize(
    "ref", [ref for ref, preset in BUILT_IN.presets.items() if not (preset.exercise or preset.magma)]
)
def test_a_copy_of_a_preset_has_its_arguments_and_its_stages(tmp_path, ref):
    catalog, source = copied(BUILT_IN, ref, tmp_path)
    assert catalog.specs(source) == BUILT_IN.specs(Source(preset=ref, seed=4))
    assert repr(catalog.preset(source.preset).parameters) == repr(BUILT_IN.preset(ref).parameters)


@pytest.mark.parametrize("start_from", ["mine.Mine", "lesson", "single.Mine", "data.Data"])
def test_a_copy_of_an_authors_work_or_a_starter_stands_alone(tmp_path, start_from):
    files = {
        "mine/manifest.py": manifest("mine", "mine.presets:Mine", "starters={'lesson': '_starters/one'}"),
        "mine/presets.py": "from mine.words import *" + PRESET,
        "mine/words.py": "",
        "mine/_starters/one/manifest.py": manifest("one"),
        "mine/_starters/one/presets.py": PRESET,
        "single.py": "from . import beside" + PRESET,
        "beside.py": "",
        "data.yaml": FILE,
    }
    catalog, source = copied(Catalog([write(tmp_path / "theirs", files)]), start_from, tmp_path)
    assert catalog.task(source).stages[0].goals[0].button == "sw0"


def test_every_built_in_starter_loads_under_its_new_id(tmp_path):
    for name in [None, *STARTERS]:
        catalog, source = copied(BUILT_IN, name, tmp_path / str(name))
        assert catalog.preset(source.preset).scenario == "copy"


@pytest.mark.parametrize(
    ("id", "start_from", "message"),
    [
        ("../up", None, "cannot be an id"),
        ('a"b', None, "cannot be an id"),
        ("press_button", None, "already a scenario"),
        ("fine", "press_button.FirstTusk", "press_button.FirstTask"),
        ("fine", "nothing", "no lesson or preset"),
    ],
)
def test_a_bad_name_is_refused(id, start_from, message):
    with pytest.raises(ScenarioError, match=message):
        scaffold(BUILT_IN, id, start_from)
