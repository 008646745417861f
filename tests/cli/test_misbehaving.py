"""The commands, given code that hangs, Ctrl-C, or a console that is not UTF-8."""

import json
import os
import signal
import subprocess
import time

import pytest

from tests.support.app import PLAYGROUND
from tests.support.authors import playground, write

pytestmark = pytest.mark.slow

ENDLESS = """\
from playground import *
class Endless(BaseGoal):
    def verify(self, scene):
        if scene.buttons[0].pressed:
            open("looping", "w").close()
            while True: pass
        return 0
class Mine(BaseTask):
    environment = "press_button"
    def __init__(self):
        super().__init__()
        self.stages = [GoalStage([Endless()], "Press sw0.") for _ in range(20)]
"""
WHERE = "mine.py, line 6"
LIMIT = ("--time-limit", "0.3")


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path, {"mine.py": ENDLESS})


def test_check_reports_a_hang_once_a_seed_and_its_workers_keep_the_limit(folder):
    done = playground(folder, "check", "mine.py", "--seeds", 2, "--workers", 2, *LIMIT)
    assert done.returncode == 1
    assert done.stdout.count("stopped after 0.3 s") == 1
    assert WHERE in done.stdout


def test_evaluate_counts_a_hang_as_the_scenarios_error(folder):
    done = playground(folder, "evaluate", "mine.py", "--seeds", 1, "--agent", "autopilot", "--json", *LIMIT)
    (episode,) = json.loads(done.stdout)["results"]
    assert episode["result"] == "scenario_error"
    assert WHERE in episode["detail"]


@pytest.mark.parametrize("command", [["test-tools"], ["check", "--seeds", "2", "--workers", "2"]])
def test_ctrl_c_says_where_the_authors_code_was(folder, command):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([PLAYGROUND, *command, "mine.py", "--time-limit", "30"], cwd=folder, **pipes) as process:
        process.stdin.write(b"press_button(sw0)\n")
        process.stdin.flush()
        while not (folder / "looping").exists() and process.poll() is None:
            time.sleep(0.05)
        time.sleep(0.1)
        process.send_signal(signal.SIGINT)
        errors = process.communicate(timeout=20)[1].decode()
    assert f"interrupted in a scenario's code, at {folder / WHERE}" in errors
    assert "Traceback" not in errors


def test_commands_piped_as_utf_16_are_shown_on_a_console_that_is_not_utf_8():
    done = subprocess.run(
        [PLAYGROUND, "test-tools", "press_button.FirstTask"],
        input="say\N{NO-BREAK SPACE}\tvoilà ✓\r\n".encode("utf-16"),
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
    )
    assert "robot: voilà \\u2713\n" in done.stdout.decode("cp1252")
    assert not done.stderr
