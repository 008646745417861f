"""Installed into a clean environment, and run from another folder."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.app import running_app
from tests.support.pages import PlayPage

ROOT = Path(__file__).parent.parent
UV = shutil.which("uv") or ROOT / ".uv" / "bin" / "uv"


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def built_wheel(folder):
    run(UV, "build", "--quiet", "--wheel", "--out-dir", folder, ROOT, cwd=folder)
    return next(folder.glob("*.whl"))


def git_url(folder):
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("package", [built_wheel, git_url])
def test_the_installed_app_has_its_theme_viewer_scenarios_and_lessons(page, tmp_path, package):
    run(UV, "venv", "--quiet", "--python", sys.executable, "env", cwd=tmp_path)
    run(UV, "pip", "install", "--quiet", "--python", "env/bin/python", package(tmp_path), cwd=tmp_path)
    program = tmp_path / "env" / "bin" / "playground"
    assert not list(tmp_path.glob("env/lib/*/site-packages/scenarios"))
    run(program, "new", "mine", cwd=tmp_path)
    with running_app(tmp_path, program=program) as server:
        play = PlayPage(page, server.url)
        expect(play.button("play")).to_have_css("background-color", "rgb(59, 91, 219)")
        play.press("step")
        play.at_step(1)
        page.get_by_role("link", name="Learn").click()
        expect(page.get_by_text("A stage, a goal and a tool").first).to_be_visible()
    shutil.rmtree(tmp_path / "env")
