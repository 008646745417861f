import os
import platform
import runpy
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def test_on_macos_make_passes_the_flag_that_pybullet_needs(tmp_path):
    (uname := tmp_path / "uname").write_text("#!/bin/sh\necho Darwin\n")
    uname.chmod(0o755)
    command = ["make", "-s", "--eval", "flags: ; @echo $$CFLAGS", "flags"]
    env = {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}", "CFLAGS": "-O2"}
    assert subprocess.check_output(command, cwd=ROOT, env=env, text=True) == "-O2 -Dfdopen=fdopen\n"


def test_a_compile_is_announced_with_its_length_or_refused_without_a_compiler(monkeypatch, capsys):
    monkeypatch.setattr(platform, "machine", lambda: "arm64")
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    monkeypatch.setattr(Path, "exists", lambda path: True)
    monkeypatch.setattr(shutil, "which", lambda name: name)
    runpy.run_path(str(ROOT / ".ci" / "check_compiler.py"))
    assert "about 8 minutes" in capsys.readouterr().out
    monkeypatch.setattr(shutil, "which", lambda name: None)
    with pytest.raises(SystemExit, match=r"C\+\+ compiler is missing"):
        runpy.run_path(str(ROOT / ".ci" / "check_compiler.py"))
