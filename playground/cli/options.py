"""What the commands share."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Annotated, Any, TextIO

import typer

Scenarios = Annotated[
    list[Path] | None,
    typer.Option("--scenarios", metavar="PATH", help="A scenario file or folder of your own. May be repeated."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else, on standard output.")]


@contextmanager
def own_stdout() -> Iterator[TextIO]:
    """Standard output, kept for the command. Whatever authors' code prints meanwhile goes to standard error."""
    stdout = sys.stdout
    with redirect_stdout(sys.stderr):
        yield stdout


def print_json(data: Any, stdout: TextIO) -> None:
    print(json.dumps(data), file=stdout, flush=True)
