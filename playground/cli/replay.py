"""`playground replay`: a saved run as a regression test."""

from pathlib import Path
from typing import Annotated, Any

import typer

from playground.catalog import Catalog, Source
from playground.cli.options import AsJson, Providers, Scenarios, TimeLimit, given_paths, own_stdout, print_json
from playground.contract.errors import ScenarioError
from playground.engine.time_limit import DEFAULT_SECONDS
from playground.runs import ReplayReport, SavedRun, dump_run, export_html, read_file, replay, write_file
from playground.runs.replaying import as_recorded
from playground.runs.store import scenario_name


def command(
    run_file: Annotated[Path, typer.Argument(metavar="RUN_FILE", help="A run file, as saved or exported.")],
    against: Annotated[
        str | None, typer.Option(metavar="PRESET", help="Play the moves on another preset, with the same seed.")
    ] = None,
    accept: Annotated[bool, typer.Option("--accept", help="Record today's verdicts in the run file.")] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a page that plays the recorded run offline.")
    ] = None,
    as_json: AsJson = False,
    scenarios: Scenarios = None,
    magma: Providers = None,
    _time_limit: TimeLimit = DEFAULT_SECONDS,
) -> None:
    """Play a run's moves against today's code. Exits with 1 if a verdict differs."""
    with own_stdout() as stdout:
        if html and html.exists() and run_file.exists() and html.samefile(run_file):
            raise ScenarioError("--html names the run file itself. Give the page another name.")
        saved = as_recorded(read_file(run_file))
        if html:  # First, since the page needs none of the scenario's code.
            _write_page(html, saved)
        catalog = Catalog(given_paths(scenarios, magma))
        report = replay(saved, catalog, _source(against, saved.source, catalog) if against else None)
        new = report.played
        accepted = accept and not report.errors and (not report.matches or new.source != saved.source)
        if accepted:
            specs = catalog.specs(new.source)
            write_file(run_file, dump_run(new.source, new.run, new.head, new.name, specs, new.tip))
            if html:
                _write_page(html, new)
        if as_json:
            print_json(_summary(saved, report) | {"accepted": accepted}, stdout)
        else:
            lines = [str(report), *_remarks(saved, report, accept, accepted), *([f"Wrote {html}."] if html else [])]
            print("\n".join(lines).encode(errors="replace").decode(), file=stdout)
    raise typer.Exit(0 if report.matches or accepted else 1)


def _source(text: str, recorded: Source, catalog: Catalog) -> Source:
    """The preset that `text` names, with those of the recorded arguments that it takes."""
    source = catalog.resolve(text, seed=recorded.seed, faults=recorded.faults)
    if source.preset is None:
        return source
    taken = {parameter.name for parameter in catalog.preset(source.preset).parameters}
    return source.but(arguments={name: value for name, value in recorded.arguments.items() if name in taken})


def _write_page(path: Path, saved: SavedRun) -> None:
    write_file(path, export_html(saved.tip, saved.name or scenario_name(saved.source)).encode())


def _summary(saved: SavedRun, report: ReplayReport) -> dict[str, Any]:
    return {
        "matches": report.matches,
        "steps": report.steps,
        "branches": report.branches,
        "recorded_outcome": saved.tip.board.outcome,
        "outcome": report.reached.board.outcome,
        "marked": report.reached.board.marked,
        "dropped": report.dropped,
        "differences": [each.model_dump() | {"message": str(each)} for each in report.differences],
        "errors": list(map(str, report.errors)),
        "stale": list(map(str, report.stale)),
    }


def _remarks(saved: SavedRun, report: ReplayReport, accept: bool, accepted: bool) -> list[str]:
    lines = [str(each) for each in (*report.errors, *report.stale) if each not in report.differences]
    was, now = saved.tip.board.outcome, report.reached.board.outcome
    lines.append(f"Outcome: {now}, as recorded." if was == now else f"Outcome: {now}. It was recorded as {was}.")
    if report.reached.board.marked:
        lines.append(f"The run is marked: {report.reached.board.why_marked}.")
    if report.dropped:
        fate = "left out of the file" if accepted else "not played"
        lines.append(f"Recorded steps that can no longer be made, and were {fate}: {report.dropped}.")
    if accepted:
        stale = " Replies keep their old verdicts, since no judge was asked." if report.stale else ""
        lines.append(f"Accepted: the run file now holds today's verdicts.{stale}")
    elif accept and report.errors:
        lines.append("Not accepted: mend the error first. The run file is unchanged.")
    return lines
