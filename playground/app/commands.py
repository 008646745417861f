"""Commands for a page to print. A new terminal has neither this process's PATH, nor its folder, nor its variables."""

import os
import shlex
import sys
from pathlib import Path

_HOME = "PLAYGROUND_HOME"


def pasteable(command: str, *, in_this_folder: bool = False) -> str:
    """A command that begins with `playground`, as a POSIX shell can run it from anywhere."""
    program, *arguments = shlex.split(command)
    script = Path(sys.executable).with_name(program)
    line = shlex.join([*([str(script)] if script.is_file() else [sys.executable, "-m", program]), *arguments])
    if home := os.environ.get(_HOME):
        line = f"{_HOME}={shlex.quote(str(Path(home).expanduser().resolve()))} {line}"
    return f"cd {shlex.quote(str(Path.cwd()))} && {line}" if in_this_folder else line
