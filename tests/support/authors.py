"""Authors' files for tests, and the command that loads them."""

import os
import subprocess
import sys
import sysconfig
import textwrap
from contextlib import contextmanager
from pathlib import Path

from playground.contract.environments import DECLARED
from playground.contract.specs import LOADED

PRESET = """
from playground import BaseTask, GoalStage, Pressed


class Mine(BaseTask):
    environment = "press_button"

    def __init__(self):
        super().__init__()
        self.stages = [GoalStage([Pressed("sw0")], "Press it.")]
"""


def manifest(id, target=".presets:Mine", more=""):
    return f"from playground import ScenarioManifest\nM = ScenarioManifest({id!r}, {{'Mine': {target!r}}}, {more})\n"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(textwrap.dedent(text), encoding="utf-8")
    return folder


@contextmanager
def forgetting_authors():
    """Loaded classes belong to the process, and one test's must not make another's names ambiguous."""
    before = {*LOADED, *DECLARED, *sys.modules}
    try:
        yield
    finally:
        for name in [name for name in DECLARED.keys() - before if DECLARED[name].module.startswith("authored.")]:
            del DECLARED[name]
        for registry in (LOADED, sys.modules):
            for name in [name for name in registry.keys() - before if name.startswith("authored.")]:
                del registry[name]


def playground(folder, *arguments, typed=""):
    """Run the command in `folder`."""
    command = [Path(sysconfig.get_path("scripts"), "playground"), *map(str, arguments)]
    environment = os.environ | {"PLAYGROUND_HOME": str(folder / ".home")}
    return subprocess.run(command, cwd=folder, env=environment, input=typed, capture_output=True, text=True)
