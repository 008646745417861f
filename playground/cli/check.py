"""`playground check`: find what is wrong with a scenario before any agent plays it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, takewhile
from pathlib import Path
from typing import Annotated, Any, TextIO

import typer
from rich.console import Console
from rich.progress import track
from rich.table import Table
from rich.text import Text

from playground.catalog import Catalog, MagmaPath, Source
from playground.checks.checker import Finding, Report, Severity, StageResult, check, merged
from playground.checks.checker.rebuilding import HashSeedComparison
from playground.checks.checker.report import Findings
from playground.checks.checker.saving import SavedStep, drop_old_evidence, save_evidence
from playground.checks.executors import catalog_paths, executor, worker_catalog
from playground.cli.options import (
    AsJson,
    Providers,
    Scenarios,
    TimeLimit,
    given_paths,
    own_stdout,
    preset_arguments,
    print_json,
)
from playground.contract.errors import ScenarioError
from playground.contract.wording import counted
from playground.engine.time_limit import DEFAULT_SECONDS
from playground.runs import Store, StoreError

SETTINGS = {"ignore_unknown_options": True}
MAX_SEEDS = 10_000
FEW_JOBS = 8
"""With fewer checks than this, starting processes costs more than it saves."""
_STYLES: dict[Severity, str] = {"error": "bold red", "warning": "yellow", "note": "cyan"}

Job = tuple[tuple[Path | MagmaPath, ...], Source]


@dataclass
class _Shown:
    finding: Finding
    seeds: list[int]
    saved: SavedStep | None = None

    def as_data(self) -> dict[str, Any]:
        run, step = (self.saved.run, self.saved.step) if self.saved else (None, None)
        return self.finding.model_dump(mode="json") | {"seeds": self.seeds, "run": run, "step": step}


@dataclass
class _Checked:
    """One preset, on every seed."""

    source: Source | None
    """None if it did not load."""
    reports: list[Report]
    findings: list[_Shown] = field(default_factory=list)


def command(
    presets: Annotated[
        list[str],
        typer.Argument(metavar="PRESET...", help="scenario.Preset, a scenario's id, file.py:Class or a scenario file."),
    ],
    seeds: Annotated[int, typer.Option(min=1, max=MAX_SEEDS, help="Check seeds 0 to N-1.")] = 3,
    seed: Annotated[int | None, typer.Option(min=0, help="Check only this seed.")] = None,
    workers: Annotated[int | None, typer.Option(min=1, help="How many processes. By default one a core.")] = None,
    cluster: Annotated[str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler to run on.")] = None,
    scenarios: Scenarios = None,
    magma: Providers = None,
    _time_limit: TimeLimit = DEFAULT_SECONDS,
    as_json: AsJson = False,
) -> None:
    """Solve each stage, and report what is wrong. After the presets, any other --NAME VALUE is their argument."""
    names = list(takewhile(lambda word: not word.startswith("--"), presets))
    if not names:
        raise ScenarioError("name a preset to check, before any of its arguments. `playground list` shows them.")
    arguments = preset_arguments(presets[len(names) :])
    chosen = range(seeds) if seed is None else range(seed, seed + 1)
    with own_stdout() as stdout:
        catalog = Catalog(given_paths(scenarios, magma))
        targets = [target for name in dict.fromkeys(names) for target in _targets(catalog, name, arguments)]
        sources = {target.model_dump_json(): target for target in targets if isinstance(target, Source)}
        with HashSeedComparison(catalog, sources.values(), chosen) as comparison:
            checked = _check_all(catalog, list(sources.values()), chosen, workers, cluster)
            results = [_Checked(source, comparison.added_to(reports, source)) for source, reports in checked]
        results += [_Checked(None, [target]) for target in targets if isinstance(target, Report)]
        for result in results:
            result.findings = [_Shown(*group) for group in merged(result.reports)]
        notes = [comparison.problem] if comparison.problem else []
        try:
            _save_runs(catalog, results)
        except StoreError as error:
            notes.append(f"The runs that show the findings were not saved. {error}")
        if as_json:
            print_json(_as_data(results, notes), stdout)
        else:
            _show(results, notes, stdout)
    raise typer.Exit(int(any(report.errors for result in results for report in result.reports)))


def _targets(catalog: Catalog, name: str, arguments: dict[str, str]) -> Iterator[Source | Report]:
    """What a name stands for, or the report on a scenario that is there but does not load."""
    scenario = catalog.scenarios.get(name)
    if scenario and not scenario.error:
        refs = [preset.ref for preset in scenario.presets.values() if not (preset.exercise or preset.stageless)]
        if not refs:
            raise ScenarioError(f'the scenario "{name}" has no preset to check.')
        yield from (catalog.resolve(ref, arguments) for ref in refs)
        return
    try:
        yield catalog.resolve(name, arguments)
    except ScenarioError as error:
        if all(error is not each.error for each in catalog.scenarios.values()):
            raise
        findings = Findings(Source(preset=name))
        findings.raised(None, error)
        yield Report(preset=name, seed=0, findings=tuple(findings.found))


def _check_one(job: Job) -> Report:
    return check(worker_catalog(job[0]), job[1])


def _check_all(
    catalog: Catalog, sources: list[Source], seeds: range, workers: int | None, cluster: str | None
) -> list[tuple[Source, list[Report]]]:
    paths = catalog_paths(catalog)
    jobs = [(paths, source.but(seed=seed)) for source in sources for seed in seeds]
    reports: dict[int, Report] = {}
    console = Console(stderr=True)
    here = cluster is None and (workers == 1 or len(jobs) <= 1 or (workers is None and len(jobs) < FEW_JOBS))
    with executor(workers, cluster) as pool:
        done = ((job, check(catalog, job[1])) for job in jobs) if here else pool.run(_check_one, jobs)
        for job, report in track(
            done, "Checking", len(jobs), console=console, transient=True, disable=not console.is_terminal
        ):
            reports[id(job)] = report
    ordered = (reports[id(job)] for job in jobs)
    return [(source, list(islice(ordered, len(seeds)))) for source in sources]


def _save_runs(catalog: Catalog, results: list[_Checked]) -> None:
    """One for each seed on which a finding is shown. Raises StoreError."""
    runs: list[tuple[Source, list[_Shown]]] = []
    for result in results:
        for seed in dict.fromkeys(shown.finding.seed for shown in result.findings):
            group = [shown for shown in result.findings if shown.finding.seed == seed]
            runs += [(result.source.but(seed=seed), group)] if result.source else []
    store = Store()
    if runs:
        drop_old_evidence(store)
    for source, group in runs:
        steps = save_evidence(store, catalog, source, [shown.finding for shown in group])
        for shown, step in zip(group, steps, strict=False):
            shown.saved = step


def _as_data(results: list[_Checked], notes: list[str]) -> dict[str, Any]:
    return {
        "findings": [shown.as_data() for result in results for shown in result.findings],
        "reports": [
            report.model_dump(mode="json", exclude={"findings"}) for each in results for report in each.reports
        ],
        "notes": notes,
    }


def _show(results: list[_Checked], notes: list[str], stdout: TextIO) -> None:
    console = Console(file=stdout, markup=False, highlight=False, emoji=False)
    for result in results:
        reports = result.reports
        tabled = next((report for report in reports if report.errors), reports[0])
        console.print(f"{tabled.preset}, {counted(len(reports), 'seed')}", style="bold")
        if tabled.stages:
            console.print(_stage_table(tabled))
        for shown in result.findings:
            finding = shown.finding
            heading = Text(f"{finding.severity} {finding.code}", _STYLES[finding.severity])
            console.print(Text.assemble(heading, f" ({_seed_words(shown.seeds, len(reports))})"))
            lines = [finding.message, f"Mend: {finding.mend}"]
            lines += [f"See it in the app: {shown.saved.address}"] if shown.saved else []
            console.print("\n".join(f"  {line}" for line in lines), soft_wrap=True)
        console.print()
    severities = [shown.finding.severity for result in results for shown in result.findings]
    counts = [counted(severities.count(kind), kind) for kind in _STYLES]
    console.print("\n".join([*notes, f"{', '.join(counts)}."]), soft_wrap=True)


def _stage_table(report: Report) -> Table:
    played = "Kinematic" if report.kinematic else "In physics"
    table = Table(f"Stage (seed {report.seed})", "Shortest", "Target", "Limit", played, box=None)
    for result in report.stages:
        target = "none" if result.target is None else str(result.target)
        confirmed = "passed" if result.confirmed else "not confirmed"
        table.add_row(f"{result.stage + 1}. {result.name}", _shortest(result), target, str(result.limit), confirmed)
    return table


def _shortest(result: StageResult) -> str:
    if result.calls is None:
        return "none known"
    if result.already_satisfied or result.kind != "action":
        return "already satisfied" if result.already_satisfied else "a reply"
    return str(result.calls) if result.proven else f"at most {result.calls}"


def _seed_words(seeds: list[int], of: int) -> str:
    if len(seeds) == of > 1:
        return f"every seed; shown for seed {seeds[0]}"
    more = f" and {len(seeds) - 8} more" if len(seeds) > 8 else ""
    return f"seed{'s' * (len(seeds) > 1)} {', '.join(map(str, seeds[:8]))}{more}"
