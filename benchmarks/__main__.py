"""Run the benchmarks and print one table. Exits with 1 if a goal is missed or a benchmark breaks."""

import argparse
import ast
from importlib import import_module
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from benchmarks.measure import Result, hardware


def discover(folder: Path = Path(__file__).parent) -> list[str]:
    """The modules that define `run`. None is imported, so one benchmark's imports cannot weigh on another."""
    return [
        file.stem
        for file in sorted(folder.glob("[!_]*.py"))
        if any(isinstance(node, ast.FunctionDef) and node.name == "run" for node in ast.parse(file.read_bytes()).body)
    ]


def table_of(results: list[Result]) -> Table:
    table = Table("What", "Measured", "Baseline", "Ratio", "Goal", "", box=box.SIMPLE_HEAD, caption=Text(hardware()))
    for result in results:
        baseline = "" if result.baseline is None else f"{_number(result.baseline)} {result.unit}"
        ratio = "" if result.ratio is None else f"{result.ratio:.2f}"
        goal, verdict = "", Text()
        if result.goal is not None:
            goal = f"{result.bound} {result.goal:g} {result.unit if result.baseline is None else 'times'}"
            verdict = Text("holds", "green") if result.holds else Text("misses", "bold red")
        against = ": ".join(filter(None, (baseline, result.against)))
        cells = (result.what, f"{_number(result.measured)} {result.unit}", against, ratio, goal)
        table.add_row(*map(Text, cells), verdict)
    return table


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def main(arguments: list[str] | None = None) -> int:
    known = discover()
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(known)}; all by default")
    names = parser.parse_args(arguments).names or known
    for name in names:
        if name not in known:
            parser.error(f'there is no benchmark "{name}". Benchmarks here: {", ".join(known)}.')

    log = Console(stderr=True)
    results: list[Result] = []
    broken = []
    for name in names:
        log.print(f"Measuring {name}...", style="dim")
        try:
            results += import_module(f"benchmarks.{name}").run()
        except Exception:  # the other benchmarks' figures are still worth having
            log.print_exception()
            broken.append(name)
    Console().print(table_of(results))
    if broken:
        log.print(f"Did not finish: {', '.join(broken)}.", style="bold red")
    return 0 if not broken and all(result.holds for result in results) else 1


if __name__ == "__main__":
    raise SystemExit(main())
