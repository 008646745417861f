"""Commands for a page to print. A new terminal has neither this process's PATH, nor its folder, nor its variables."""

import os
import shlex
import sys
from pathlib import Path

from playground.catalog import Catalog

_FOLDER_VARIABLES = ("XDG_CACHE_HOME", "XDG_DATA_HOME", "PLAYGROUND_HOME")


def pasteable(command: str, *, in_this_folder: bool = False) -> str:
    """A command that begins with `playground`, as a POSIX shell can run it from anywhere."""
    program, *arguments = shlex.split(command)
    script = Path(sys.executable).with_name(program)
    line = shlex.join([*([str(script)] if script.is_file() else [sys.executable, "-m", program]), *arguments])
    for variable in _FOLDER_VARIABLES:
        if folder := os.environ.get(variable):
            line = f"{variable}={shlex.quote(str(Path(folder).expanduser().resolve()))} {line}"
    return f"cd {shlex.quote(str(Path.cwd()))} && {line}" if in_this_folder else line


def opening(file: str, catalog: Catalog) -> str:
    """The command that opens the app with a scenario file, and with the authors' code that the file may name."""
    theirs = [each for each in catalog.scenarios.values() if each.package and not (each.built_in or each.magma)]
    paths = [str(each.origin.resolve()) for each in theirs if each.origin.exists()]
    return pasteable(shlex.join(["playground", *(word for path in (*paths, file) for word in ("--scenarios", path))]))
