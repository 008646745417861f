"""The `playground` command. Each module here holds one command, as its function `command`."""

import io
import os
import signal
import sys
from importlib import import_module
from types import FrameType

import typer

from playground.cli.garbage import collect_seldom
from playground.contract.errors import ScenarioError
from playground.engine.time_limit import report_interruption

COMMANDS = {
    "list": "list_",
    "show": "show",
    "test-tools": "tools",
    "replay": "replay",
    "check": "check",
    "evaluate": "evaluate",
    "new": "new",
    "magma": "magma",
}


def main() -> None:
    """Exits with 0 if all is well, 1 if the scenario or run fell short, and 2 on bad usage or unreadable input."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _interrupt)
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    asked = sys.argv[1] if len(sys.argv) > 1 else None
    if asked in COMMANDS:  # Load that one alone, for a quick start.
        collect_seldom()
        app.callback()(lambda: None)
        names = [asked]
    else:
        app.callback(invoke_without_command=True)(import_module("playground.cli.serve").command)
        names = list(COMMANDS) if asked else []
    for name in names:
        module = import_module(f"playground.cli.{COMMANDS[name]}")
        app.command(name, context_settings=getattr(module, "SETTINGS", None))(module.command)
    try:
        app(prog_name="playground")
    except ScenarioError as error:
        print(f"playground: {error}", file=sys.stderr)
        sys.exit(2)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        sys.exit(1)


def _interrupt(number: int, frame: FrameType | None) -> None:
    report_interruption()
    signal.default_int_handler(number, frame)
