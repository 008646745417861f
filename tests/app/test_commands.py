import subprocess
import sys

import pytest

from playground.app.commands import pasteable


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
