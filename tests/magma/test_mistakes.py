"""An author's mistake under --magma is told in their terms, at a line of theirs."""

import shutil
from pathlib import Path

import pytest

from playground.catalog import Catalog, MagmaPath
from playground.contract.errors import ScenarioError
from playground.engine.authors import AuthorError
from tests.support.magma import WORKSHOP, magma_catalog, magma_game

pytestmark = pytest.mark.magma

STAGES = "[Stage(Lit()), Stage(Lit(), entry_transition=Blackout())]"
LIT = 'ToolResult(True, "lit", Log("lamp"), state_updates=[update])'


def edited(folder, file, old, new):
    mine = shutil.copytree(WORKSHOP, folder / "workshop")
    assert old in (mine / file).read_text()
    (mine / file).write_text((mine / file).read_text().replace(old, new))
    return Catalog([MagmaPath(mine)])


@pytest.mark.parametrize(
    ("file", "old", "new", "message", "line"),
    [
        ("presets.py", "        super().__init__()\n", "", "must begin with super", "def __init__"),
        ("presets.py", "    situation_init =", "    situation =", "it has no situation_init", "def __init__"),
        ("presets.py", STAGES, "[Stage]", "its stages hold the class Stage", "def __init__"),
        ("presets.py", "list(goals)", "goals[0]", "goals must be a list, and not a Lit", "*goals"),
        ("presets.py", 'UserInstruction("Go.")', '"Go."', "Write UserInstruction", "*goals"),
        ("presets.py", "= 1, 6", "= 7, 6", "cannot exceed", "super().__init__(list(goals)"),
        ("presets.py", STAGES, '[Stage(At("oak", "neer"))]', 'Did you mean "near"', "*goals"),
        ("presets.py", 'obs["extra"]["lamp"]', 'obs["lamp"]', 'It is at obs["extra"]["lamp"]', 'obs["lamp"]'),
        ("tools.py", '"type": str}', '"type": "str"}', "without quotes", "def __init__"),
        ("tools.py", 'return ToolExecution(["OK"]', 'ToolExecution(["OK"]', "it returned None", "Switch the lamp"),
        ("tools.py", '["OK"]', '["ok"]', "and not 'ok'", "Switch the lamp"),
        ("tools.py", LIT, "True", "its verifier returned True", "lambda _: True"),
        ("tools.py", 'Log("lamp")', '"lamp"', "its verifier logged 'lamp'", "lambda _"),
    ],
)
def test_a_mistake_is_named_at_the_authors_own_line(tmp_path, file, old, new, message, line):
    with pytest.raises(AuthorError) as raised:
        magma_game("workshop.Lamp", catalog=edited(tmp_path, file, old, new)).type("light()")
    assert message in raised.value.problem
    assert Path(raised.value.file).is_relative_to(tmp_path) and line in raised.value.source


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ("workshop.tools:Fecth", 'has no Fecth. Did you mean "Fetch"'),
        ("workshop.tool:Fetch", "no module workshop.tool"),
    ],
)
def test_a_manifest_that_names_nothing_is_pointed_to(tmp_path, wrong, message):
    error = edited(tmp_path, "manifest.py", "workshop.tools:Fetch", wrong).scenarios["magma.workshop"].error
    assert message in error.problem and wrong in error.source


def test_a_provider_that_did_not_load_is_not_asked_for_again(tmp_path):
    with pytest.raises(ScenarioError, match=r"It may be in .*did not load.*SyntaxError") as raised:
        edited(tmp_path, "tools.py", "import torch", "import").preset("magma.by_its_id.Lamp")
    assert "--magma PATH" not in str(raised.value)


def test_magmas_own_name_for_a_preset_leads_to_ours():
    with pytest.raises(ScenarioError, match=r'Preset"\. Did you mean "magma.make_coffee.ConstrainedPreset"\?$'):
        magma_catalog().preset("make_coffee.ConstrainedPreset")


def test_a_stage_that_scores_its_own_goals_says_so_when_the_calls_run_out(tmp_path):
    never = "max_tool_calls = 1, 1\n\n    def _verif_env_completion(self, obs):\n        return 0"
    game = magma_game("workshop.Lamp", catalog=edited(tmp_path, "presets.py", "max_tool_calls = 1, 6", never))
    assert "the stage scored its goals as 0" in game.type("light()").board.stage.note
