"""What the commands share."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Annotated, Any, TextIO

import typer

from playground.catalog import MagmaPath
from playground.contract.errors import ScenarioError
from playground.engine import time_limit

Scenarios = Annotated[
    list[Path] | None,
    typer.Option("--scenarios", metavar="PATH", help="A scenario file or folder of your own. May be repeated."),
]
Providers = Annotated[
    list[Path] | None,
    typer.Option("--magma", metavar="PATH", help="A MAGMA provider of your own, listed as magma.ID. May be repeated."),
]
InterpreterName = Annotated[
    str | None,
    typer.Option("--interpreter", metavar="openai:MODEL", help="A model to read what the grammar is unsure of."),
]


def _limit_time(seconds: float) -> None:
    if not seconds >= 0:
        raise typer.BadParameter("give a number of seconds, or 0 for no limit.")
    time_limit.seconds = seconds


TimeLimit = Annotated[
    float,
    typer.Option(
        "--time-limit",
        metavar="SECONDS",
        callback=_limit_time,
        help="How long one call of a scenario's code may take before it is stopped. 0 is no limit.",
    ),
]
"""It takes effect as it is read."""
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else, on standard output.")]


def given_paths(scenarios: list[Path] | None, providers: list[Path] | None) -> list[Path | MagmaPath]:
    """What a catalog loads, beside what it always has."""
    return [*(scenarios or ()), *map(MagmaPath, providers or ())]


@contextmanager
def own_stdout() -> Iterator[TextIO]:
    """Standard output, kept for the command. Whatever authors' code prints meanwhile goes to standard error."""
    stdout = sys.stdout
    with redirect_stdout(sys.stderr):
        yield stdout


def print_json(data: Any, stdout: TextIO) -> None:
    print(json.dumps(data), file=stdout, flush=True)


def preset_arguments(words: list[str]) -> dict[str, str]:
    """Read `--name value` and `--name=value`. A name with no value is true."""
    arguments, rest = {}, list(words)
    while rest:
        word = rest.pop(0)
        if not word.startswith("--"):
            raise ScenarioError(f'unexpected "{word}". A preset\'s arguments are written --name value.')
        name, equals, value = word[2:].partition("=")
        if not equals:
            value = rest.pop(0) if rest and not rest[0].startswith("--") else "true"
        arguments[name.replace("-", "_")] = value
    return arguments
