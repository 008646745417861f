import subprocess
import sys

import pytest

from playground.app.commands import opening, pasteable
from playground.catalog import Catalog
from tests.support.authors import PRESET, forgetting_authors, manifest, write


@pytest.mark.slow
def test_a_printed_command_runs_in_a_clean_shell_even_with_no_script_beside_python(tmp_path, monkeypatch):
    (folder := tmp_path / "my work").mkdir()
    (python := tmp_path / "a python").write_text(f'#!/bin/sh\necho "$PLAYGROUND_HOME"\nexec {sys.executable} "$@"\n')
    python.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))
    monkeypatch.setenv("PLAYGROUND_HOME", "data")
    monkeypatch.chdir(folder)
    line = pasteable("playground new mine", in_this_folder=True)
    done = subprocess.run(["/bin/sh", "-c", line], cwd="/", env={}, check=True, capture_output=True, text=True)
    assert (folder / "mine" / "manifest.py").is_file()
    assert done.stdout.startswith(str(folder / "data"))
    advice = next(line for line in done.stdout.splitlines() if " check mine" in line)
    subprocess.run(["/bin/sh", "-c", f"{advice} --help"], cwd=folder, env={}, check=True, capture_output=True)


@pytest.mark.slow
def test_the_command_beside_a_downloaded_draft_loads_the_authors_classes_that_it_names(tmp_path):
    code = PRESET + "\nclass MyStage(GoalStage):\n    pass\n"
    folder = write(tmp_path / "my code", {"manifest.py": manifest("mine"), "presets.py": code})
    stage = "{type: MyStage, arguments: {instruction: Go., goals: [{type: Pressed, arguments: {button: sw0}}]}}"
    downloads = write(tmp_path / "downloads", {"draft.yaml": f"environment: press_button\nstages: [{stage}]"})
    with forgetting_authors():
        line = opening("draft.yaml", Catalog([folder]))
    checking = line.replace(" --scenarios", " test-tools draft.Draft --scenarios", 1)
    done = subprocess.run(["/bin/sh", "-c", checking], cwd=downloads, env={}, input=b"solve", capture_output=True)
    assert b"The run succeeded" in done.stdout, done.stderr
