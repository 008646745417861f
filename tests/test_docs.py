"""The authors' pages are followed as written, in an empty folder.

A Python or YAML block that begins with a file's name is saved, and any other Python block is run. Each line of a shell
block is run. A text block holds what is typed into the `test-tools` before it, and must make the run succeed.
"""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from playground.catalog import files
from playground.magma.names import NAMES
from tests.support.authors import playground, write

DOCS = Path(__file__).parent.parent / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def run_command(folder, line, typed):
    program, command, *arguments = shlex.split(line)
    assert program == "playground"
    done = playground(folder, command, *arguments, *["--json"] * (command != "new"), typed=typed)
    assert done.returncode == 0, f"{line}\n{done.stdout}{done.stderr}"
    if command == "check":
        assert {finding["severity"] for finding in json.loads(done.stdout)["findings"]} <= {"note"}, done.stdout
    if command == "test-tools":
        assert json.loads(done.stdout.splitlines()[-1])["outcome"] == "succeeded", done.stdout


@pytest.mark.slow
@pytest.mark.parametrize("name", ["writing-scenarios.md", "scenes.md", "magma.md"])
def test_the_examples_work_from_an_empty_folder(tmp_path, name):
    blocks = re.findall(r"^```(\w*)\n(.*?)^```", page(name), re.MULTILINE | re.DOTALL)
    assert {"sh", "text", "python"} <= {language for language, _ in blocks} <= {"sh", "text", "python", "yaml"}
    for (language, code), (_, following) in zip(blocks, [*blocks[1:], ("", "")], strict=True):
        if file := re.match(r"# (\S+\.(py|yaml))\n", code):
            write(tmp_path, {file[1]: code})
        elif language == "python":
            subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
        elif language == "sh":
            for line in code.splitlines():
                run_command(tmp_path, line, following)


def test_the_guide_states_the_limits_that_hold():
    stated = re.findall(r"\| ([\d,]+)", page("writing-scenarios.md").partition("| Limit |")[2])
    limits = [files.MAX_BYTES, files.MAX_DEPTH, files.MAX_ALIASES, files.MAX_VALUES, files.MAX_STAGES, files.MAX_CUBES]
    assert stated == [f"{limit:,}" for limit in limits]


def test_the_magma_page_lists_the_names_that_resolve():
    rows = [re.findall(r"`([\w.]+)`", line) for line in page("magma.md").splitlines() if line.startswith("| `magma_")]
    listed = {module: set(names) for module, *names in rows}
    assert listed == {module: set(names) for module, names in NAMES.items() if module.rpartition(".")[0] not in NAMES}
