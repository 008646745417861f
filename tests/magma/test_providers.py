import json
import linecache
import shutil
import subprocess
import sys

import pytest

from playground.catalog import Catalog, MagmaPath
from playground.contract.errors import ScenarioError
from playground.engine import time_limit
from tests.support.authors import playground
from tests.support.magma import WORKSHOP, magma_game

pytestmark = pytest.mark.magma


@pytest.fixture
def mine(tmp_path):
    return shutil.copytree(WORKSHOP, tmp_path / "src" / "workshop")


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def test_a_provider_is_found_by_its_entry_point(mine, tmp_path):
    (mine / "manifest.py").rename(mine / "listed.py")
    (tmp_path / "pyproject.toml").write_text('[project.entry-points."magma.scenarios"]\nw = "workshop.listed:SCENARIO"')
    preset = Catalog([MagmaPath(tmp_path)]).preset("magma.workshop.Stack")
    assert (preset.summary, [each.name for each in preset.parameters]) == (
        "Stack one block on the other.",
        ["top", "skills_hide_tools"],
    )


def test_an_edit_is_loaded_and_a_broken_one_keeps_the_last_good_version(mine):
    catalog = Catalog([MagmaPath(mine)])
    running = magma_game("workshop.Lamp", catalog=catalog)
    assert not catalog.refresh()
    edit(mine / "presets.py", '"Go."', '"Do."')
    assert catalog.refresh()
    edit(mine / "presets.py", '"Do."', '"No.')
    assert catalog.refresh()
    error = catalog.scenarios["magma.workshop"].error
    assert (error.file, "SyntaxError" in error.problem) == (str(mine / "presets.py"), True)
    assert magma_game("workshop.Lamp", catalog=catalog).board.stage.instruction == "Do."
    assert running.type("light()").column("instruction") == ["Go.", "Go."]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("import sapien", "from mani_skill.utils.geometry import rotation", "mani_skill.utils.geometry is not in the"),
        ("self.table.build()", "self.scene.get_contacts()", "ManiSkillScene.get_contacts is not in the stand-in"),
        (
            "self.table.build()",
            "self.agent.is_grasping(None)",
            "Panda.is_grasping .* run this scenario in MAGMA itself",
        ),
        ('"panda"', '"fetch"', 'The robot "fetch" is not in the stand-in'),
    ],
)
def test_what_a_stand_in_lacks_is_named_with_the_authors_line(mine, old, new, message):
    edit(mine / "bench.py", old, new)
    with pytest.raises(ScenarioError, match=f"{message}.*line"):
        magma_game("workshop.Lamp", catalog=Catalog([MagmaPath(mine)]))


def test_a_hang_at_import_is_located_and_the_last_good_source_is_still_quoted(mine, monkeypatch):
    catalog, file = Catalog([MagmaPath(mine)]), mine / "presets.py"
    first_line = linecache.getline(str(file), 1)
    file.write_text(f"while True: pass\n{file.read_text()}")
    with monkeypatch.context() as patch:
        patch.setattr(time_limit, "seconds", 0.5)
        catalog.refresh()
    error = catalog.scenarios["magma.workshop"].error
    assert (error.file, error.line, error.source) == (str(file), 1, "while True: pass")
    assert linecache.getline(str(file), 1) == first_line


def test_an_authors_own_spec_loads_through_magmas_loader():
    goal = magma_game("workshop.Lamp").state.active.stage.goals[0].original
    assert type(type(goal).from_spec(goal.to_spec() | {"arguments": {}})) is type(goal)


def test_a_folder_with_no_provider_says_what_was_looked_for(tmp_path):
    (error,) = [each.error for each in Catalog([MagmaPath(tmp_path)]).scenarios.values() if each.error]
    assert "no ScenarioManifest" in str(error)
    with pytest.raises(ScenarioError, match="--magma: there is no file or folder"):
        Catalog([MagmaPath(tmp_path / "absent")])


def test_nothing_of_magma_or_its_stand_ins_is_left_in_sys_modules():
    magma_game("workshop.Lamp")
    assert not [name for name in sys.modules if name.startswith(("magma_", "sapien", "mani_skill", "workshop"))]


@pytest.mark.slow
def test_listing_magma_imports_neither_its_code_nor_numpy():
    Catalog()  # Writes the index, if it is the first.
    code = (
        "import sys; from playground.catalog import Catalog; print(len(Catalog().presets) > 57, 'numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["True", "False"]


@pytest.mark.slow
def test_worker_processes_load_the_provider_too(tmp_path):
    words = ["evaluate", "magma.workshop.Lamp", "--seeds", "2", "--workers", "2", "--agent", "autopilot"]
    done = playground(tmp_path, *words, "--json", "--magma", WORKSHOP)
    assert done.returncode == 0, done.stderr
    assert "magma.workshop.Lamp" in json.dumps(json.loads(done.stdout))
