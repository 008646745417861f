"""`playground new`."""

import shutil
from pathlib import Path
from typing import Annotated

import typer

from playground.app.commands import pasteable
from playground.catalog import Catalog
from playground.catalog.scaffold import scaffold
from playground.cli.options import Scenarios, own_stdout


def command(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The new folder's name, and the scenario's id.")],
    start_from: Annotated[
        str | None, typer.Option("--from", metavar="PRESET|LESSON", help="Copy a preset, or a lesson's exercise.")
    ] = None,
    magma: Annotated[bool, typer.Option("--magma", help="Use MAGMA's layout and import names.")] = False,
    scenarios: Scenarios = None,
) -> None:
    """Write a scenario folder of your own, ready to play."""
    with own_stdout():
        made = scaffold(Catalog(scenarios or ()), name, start_from, magma=magma)
    made.write(Path(name))
    print("Wrote:", *(f"  {name / path}" for path in sorted(made.files)), sep="\n")
    program = "playground" if shutil.which("playground") else pasteable("playground")
    print("\nNext, check it, and play it while you edit:")
    print(f"  {program} check {name}.{made.preset} --scenarios {name}")
    print(f"  {program} --scenarios {name}")
    if magma:
        print(f"Or on MAGMA's own code, once `{program} magma install` has fetched it:")
        print(f"  {program} test-tools magma.{name}.{made.preset} --magma {name}")
    print("An app that is already running in this folder picks it up by itself.")
