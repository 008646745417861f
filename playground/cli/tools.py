"""`playground test-tools`: play a preset from the terminal."""

import io
import json
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, TextIO

import typer

from playground.agents.choose import interpreter_named
from playground.catalog import Catalog
from playground.cli.options import (
    AsJson,
    InterpreterName,
    Providers,
    Scenarios,
    TimeLimit,
    given_paths,
    own_stdout,
    preset_arguments,
    print_json,
)
from playground.cli.tester import HELP, Tester
from playground.contract.errors import ScenarioError
from playground.engine.board import Board
from playground.engine.state import Setup
from playground.engine.time_limit import DEFAULT_SECONDS
from playground.play.conversation import conversation
from playground.world.physics import PHYSICS

SETTINGS = {"allow_extra_args": True, "ignore_unknown_options": True}


def command(
    context: typer.Context,
    preset: Annotated[str, typer.Argument(help="scenario.Preset, file.py:Class or a scenario file.")],
    seed: Annotated[int, typer.Option(min=0, help="One seed always gives one scene.")] = 0,
    faults: Annotated[bool, typer.Option("--faults", help="Switch on the faults that the stages declare.")] = False,
    nb_env: Annotated[int, typer.Option(help="Accepted for MAGMA's sake. It must be 1.")] = 1,
    scenarios: Scenarios = None,
    magma: Providers = None,
    _time_limit: TimeLimit = DEFAULT_SECONDS,
    interpreter: InterpreterName = None,
    as_json: AsJson = False,
) -> None:
    """Play a preset, one command a line. Any other --NAME VALUE is an argument of the preset."""
    if nb_env != 1:
        raise ScenarioError(
            f"--nb-env must be 1, not {nb_env}: a run has one scene, which you drive by hand. "
            "To play many seeds, use playground evaluate or playground check."
        )
    with own_stdout() as stdout:
        catalog = Catalog(given_paths(scenarios, magma))
        source = catalog.resolve(preset, preset_arguments(context.args), seed, faults)
        tester = Tester(catalog, source, interpreter_named(interpreter))
        interactive = sys.stdin.isatty() and not as_json
        if not as_json:
            print(_introduction(tester.session.state.setup), file=stdout)
        _show(tester, as_json, stdout)
        if interactive:
            threading.Thread(target=PHYSICS.warm_up, daemon=True).start()
        for line in _lines(stdout, interactive):
            if not (as_json or interactive):
                print(f"> {line}", file=stdout)
            tester.execute(line)
            _show(tester, as_json, stdout)
            if line.strip().upper() == "EXIT":
                break
    raise typer.Exit(int(tester.session.head.board.outcome == "failed"))


def _lines(stdout: TextIO, interactive: bool) -> Iterator[str]:
    if not interactive:
        if isinstance(sys.stdin, io.TextIOWrapper) and isinstance(piped := sys.stdin.buffer, io.BufferedReader):
            sys.stdin.reconfigure(encoding=json.detect_encoding(piped.peek(4)), errors="replace")
        yield from (line.rstrip("\r\n") for line in sys.stdin)
        return
    with suppress(ImportError):
        import readline  # noqa: F401  (gives input() history and editing)
    while True:
        authors_stdout, sys.stdout = sys.stdout, stdout
        try:
            line = input("> ")
        except (EOFError, KeyboardInterrupt):
            print()
            return
        finally:
            sys.stdout = authors_stdout
        yield line


def _introduction(setup: Setup) -> str:
    callables = [(tool.name, tool.parameters, tool.description) for tool in setup.tools.values()]
    callables += [
        (name, skill.spec.parameters, f"Skill. {skill.spec.description}") for name, skill in setup.skills.items()
    ]
    rows = [f"  {name}({', '.join(each.name for each in parameters)}): {text}" for name, parameters, text in callables]
    objects = ", ".join(f"{name} ({where})" for name, where in setup.scene.objects.items())
    scene = setup.scene
    places = [f"Places: {', '.join(scene.locations)}"] if len(scene.places) > 1 else []
    robots = [f"Robots: {', '.join(robot.name for robot in scene.robots)}"] if len(scene.robots) > 1 else []
    return "\n".join([HELP, "", "Tools:", *rows, f"Objects: {objects}", *places, *robots, ""])


def _show(tester: Tester, as_json: bool, stdout: TextIO) -> None:
    if as_json:
        return print_json(tester.summary(), stdout)
    report = tester.report
    lines = [*report.notes, *(f"{line.speaker}: {line.text}" for line in conversation(report.nodes, remarks=False))]
    lines += [f"refused: {report.problem}"] if report.problem else []
    return print(*lines, _status(tester.session.head.board), sep="\n", file=stdout, flush=True)


def _status(board: Board) -> str:
    row = board.active
    if row is None:
        return "[free play]" if board.outcome == "running" else f"[the run has {board.outcome}]"
    facts = [f"stage {board.index + 1} of {len(board.stages)}", f"calls {row.effective_calls} of {row.limit}"]
    if board.hidden:
        facts.append("an interruption is waiting: your next call will be held")
    elif board.unsure:
        facts.append("the judge is unsure: verdict pass|fail, or say something else")
    else:
        facts += [f"{goal.text} {goal.have}/{goal.need}" for goal in board.goals]
        facts += [] if row.kind == "action" else ["wants a reply"]
    facts += [f"held: {board.held}"] if board.held else []
    facts += [f"parked: {work}" for work in board.parked]
    return f"[{' | '.join(facts)}]"
