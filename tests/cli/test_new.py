import json
import os
import shlex
import subprocess
import sys

import pytest

from tests.support.authors import playground, write

SEQUENCE = """
from magma_core.simulation.data_structures import EmptyInstruction, StageInput, UserInstruction
from magma_core.simulation.stage import BaseTaskStage
from magma_scenarios.scenarios.press_button.button_stages import Pressed

from .preset import FirstTask


class Down(BaseTaskStage):
    target_tool_calls = 1

    def __init__(self, name, said, report):
        super().__init__([Pressed(name)], name, StageInput(said, flag_answer_to_user=report))


class ButtonSequence(FirstTask):
    def __init__(self):
        super().__init__()
        self.stages = [Down("sw3", UserInstruction("sw3, then sw4."), False), Down("sw4", EmptyInstruction(), True)]
"""


@pytest.mark.slow
@pytest.mark.parametrize("arguments", [["scenarios"], ["my_buttons", "--magma"]])
def test_a_new_scenario_passes_the_command_that_is_printed_and_its_own_test(tmp_path, arguments):
    printed = playground(tmp_path, "new", *arguments).stdout
    check = next(
        shlex.split(line[line.rindex("playground ") :]) for line in printed.splitlines() if "playground check" in line
    )
    done = playground(tmp_path, *check[1:], "--json")
    assert (done.returncode, json.loads(done.stdout)["findings"]) == (0, [])
    environment = os.environ | {"PLAYGROUND_HOME": str(tmp_path / ".home")}
    command = [sys.executable, "-m", "pytest", "-q", arguments[0]]
    assert "2 passed" in subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True).stdout


@pytest.mark.slow
def test_a_preset_added_to_a_magma_provider_plays(tmp_path):
    playground(tmp_path, "new", "my_buttons", "--magma")
    package = tmp_path / "my_buttons" / "src" / "my_magma_scenarios"
    entry = '"ButtonSequence": "my_magma_scenarios.scenarios.buttons.sequence:ButtonSequence",'
    manifest = (package / "manifest.py").read_text().replace("presets={", "presets={" + entry)
    write(package, {"manifest.py": manifest, "scenarios/buttons/sequence.py": SEQUENCE})
    command = shlex.split("test-tools my_buttons.ButtonSequence --nb-env 1 --scenarios my_buttons --json")
    done = playground(tmp_path, *command, typed='press_button(id="sw3")\npress_button(id="sw4")\nsay Done.\n')
    assert [json.loads(line)["outcome"] for line in done.stdout.splitlines()] == ["running"] * 3 + ["succeeded"]


@pytest.mark.slow
@pytest.mark.magma
def test_a_new_magma_provider_also_runs_on_magmas_own_code(tmp_path):
    printed = playground(tmp_path, "new", "my_buttons", "--magma").stdout
    done = playground(tmp_path, *shlex.split("check magma.my_buttons --magma my_buttons --seeds 1 --json"))
    assert (done.returncode, json.loads(done.stdout)["findings"]) == (0, [])
    play = next(shlex.split(line[line.rindex("playground ") :]) for line in printed.splitlines() if "--magma" in line)
    done = playground(tmp_path, *play[1:], "--button", "sw2", "--json", typed='press_button(id="sw2")\n')
    assert json.loads(done.stdout.splitlines()[-1])["outcome"] == "succeeded"


def test_an_existing_folder_is_left_alone(tmp_path):
    write(tmp_path, {"mine/presets.py": "precious"})
    done = playground(tmp_path, "new", "mine")
    assert (done.returncode, "already exists" in done.stderr) == (2, True)
    assert [file.read_text() for file in (tmp_path / "mine").iterdir()] == ["precious"]
