"""`playground evaluate`: play presets over many seeds with one agent, and report how it did."""

import sys
from collections.abc import Iterable
from typing import Annotated, TextIO

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Column, Table

from playground.catalog import Catalog
from playground.checks.evaluation import Batch, Evaluation, Summary, summarize
from playground.checks.executors import executor
from playground.cli.agent_options import RequestFields, Rules, agent_options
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
from playground.engine.time_limit import DEFAULT_SECONDS
from playground.runs import Store

SETTINGS = {"ignore_unknown_options": True}
INTERRUPTED = 130
SEEDS_SHOWN = 8
COLUMNS = ("Reached", "Optimal", "Acceptable", "Unassessed", "Failed", "Calls", "Target")


def command(
    words: Annotated[
        list[str], typer.Argument(metavar="PRESET...", help="scenario.Preset, file.py:Class or a scenario file.")
    ],
    agent: Annotated[str, typer.Option(help="autopilot, magma:URL or openai:MODEL.")],
    judge: Annotated[str, typer.Option(help="offline or openai:MODEL.")] = "offline",
    rules: Rules = None,
    request_fields: RequestFields = None,
    seeds: Annotated[int, typer.Option(min=1, help="Play the seeds from 0 up to this, less one.")] = 10,
    trials: Annotated[int, typer.Option(min=1, help="Episodes for each seed.")] = 1,
    faults: Annotated[bool, typer.Option("--faults", help="Switch on the faults that the stages declare.")] = False,
    workers: Annotated[int | None, typer.Option(min=1, help="Local processes. By default, one a core.")] = None,
    cluster: Annotated[str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler to use instead.")] = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Do not carry on an unfinished evaluation.")] = False,
    scenarios: Scenarios = None,
    magma: Providers = None,
    _time_limit: TimeLimit = DEFAULT_SECONDS,
    as_json: AsJson = False,
) -> None:
    """Play presets over seeds with an agent. After the presets, any other --NAME VALUE is an argument of each.

    Exits with 0 if every episode succeeded, and else with 1. After Ctrl-C, the same command carries on.
    """
    split = next((place for place, word in enumerate(words) if word.startswith("--")), len(words))
    if split == 0:
        raise ScenarioError(f'name a preset before "{words[0]:.80}". `playground list` shows them.')
    with own_stdout() as stdout:
        catalog, arguments = Catalog(given_paths(scenarios, magma)), preset_arguments(words[split:])
        sources = {text: catalog.resolve(text, arguments, 0, faults) for text in words[:split]}
        presets = {source.preset or text: source for text, source in sources.items()}
        batch = Batch(
            Store(),
            catalog,
            presets,
            agent=agent,
            judge=judge,
            seeds=seeds,
            trials=trials,
            fresh=fresh,
            options=agent_options(rules, request_fields),
        )
        try:
            _play(batch, workers, cluster)
        except KeyboardInterrupt:
            print(f"Stopped. {_what_is_left(batch.so_far())}", file=sys.stderr)
            raise typer.Exit(INTERRUPTED) from None
    evaluation = batch.so_far()
    summary = summarize(evaluation)
    if as_json:
        about = evaluation.plan.model_dump(include={"agent", "judge", "rules", "request_fields", "seeds", "trials"})
        given = {name: source.arguments for name, source in presets.items()}
        about |= {"id": evaluation.id, "faults": faults, "arguments": given}
        results = [each.model_dump(mode="json", exclude={"stages", "tried_a_tool"}) for each in evaluation.episodes]
        print_json(summary.model_dump(mode="json") | about | {"results": results}, stdout)
    else:
        _report(evaluation, summary, stdout)
    if evaluation.due():
        print(f"The agent's server failed. {_what_is_left(evaluation)}", file=sys.stderr)
    raise typer.Exit(int(summary.succeeded < summary.planned))


def _play(batch: Batch, workers: int | None, cluster: str | None) -> None:
    before = batch.so_far()
    total, console = before.plan.size, Console(stderr=True)
    if done := total - len(before.due()):
        print(f"Carrying on after {done} of {total} episodes. --fresh starts afresh.", file=sys.stderr)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    with executor(workers, cluster) as pool, bar:
        task = bar.add_task("Evaluating", total=total, completed=done)
        for _ in batch.play(pool):
            bar.advance(task)


def _what_is_left(evaluation: Evaluation) -> str:
    return f"{len(evaluation.due())} of {evaluation.plan.size} episodes are left. The same command carries on."


def _report(evaluation: Evaluation, summary: Summary, stdout: TextIO) -> None:
    console = Console(file=stdout, markup=False, highlight=False, emoji=False, width=None if stdout.isatty() else 120)
    console.print(f"{evaluation.plan.agent}: {summary.headline}", style="bold")
    for line in (*summary.details, *summary.hints):
        console.print(line)
    for preset, score in summary.presets.items():
        title = f"{preset}, by BENCH's rules" if evaluation.plan.rules.get(preset) == "bench" else preset
        console.print(f"\n{title}: {score.headline}" if len(summary.presets) > 1 else f"\n{title}")
        stages = [
            (
                f"{each.stage + 1} {each.name}",
                *(each.reached, each.optimal, each.acceptable, each.unassessed, each.failed),
                *("" if mean is None else f"{mean:.1f}" for mean in (each.mean_calls, each.mean_target)),
            )
            for each in summary.stages
            if each.preset == preset
        ]
        if stages:
            console.print(_table(stages))
        for group in summary.failures:
            if group.preset == preset:
                seeds = list(dict.fromkeys(map(str, group.seeds)))
                shown = ", ".join([*seeds[:SEEDS_SHOWN], "..."] if len(seeds) > SEEDS_SHOWN else seeds)
                where = "" if group.stage is None else f" in stage {group.stage + 1}"
                ending = group.result if group.result in ("failed", "unscored") else "left out"
                console.print(f"  {group.count} {ending}{where}: {group.cause} (seeds {shown})")
                example = "".join(filter(str.isprintable, " ".join(group.example.split())))
                console.print(f"    {example} Run {group.runs[0]}." if group.runs[0] else f"    {example}", style="dim")
    console.print(f"\nSaved as evaluation {evaluation.id}. The Runs page charts it, and opens any episode.")


def _table(rows: Iterable[Iterable[object]]) -> Table:
    numbers = (Column(heading, justify="right") for heading in COLUMNS)
    table = Table("Stage", *numbers, box=None, padding=(0, 0, 0, 2))
    for row in rows:
        table.add_row(*map(str, row))
    return table
