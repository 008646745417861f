"""The autopilot and the checker on all of MAGMA's presets and definitions. It needs `playground magma install`."""

import os
from dataclasses import dataclass, field
from functools import partial

from benchmarks.measure import Result, timed
from playground.agents.agent import AgentError
from playground.catalog import Catalog, Source
from playground.checks.checker import check
from playground.engine.run import Run
from playground.magma import installation
from playground.play.session import Session
from playground.world.ideal import IDEAL

SEEDS = int(os.environ.get("BENCHMARK_SEEDS", "3"))
"""Of each definition."""
WITH_APPLIED_EDITS = 4
"""The warehouse presets that cannot be finished, since their attribute edits are already applied at the start."""


@dataclass
class _Played:
    waits: list[float] = field(default_factory=list)
    """The seconds of CPU time before each move, or before giving up."""
    finished: bool = True


def run() -> list[Result]:
    if not installation.is_installed():
        raise RuntimeError(f"MAGMA is not installed. Run `{installation.INSTALL_COMMAND}`.")
    catalog = Catalog()
    listed = [each for each in catalog.presets.values() if each.magma and not each.stageless]
    presets = [Source(preset=each.ref) for each in listed if not each.generated]
    tasks = [Source(preset=each.ref, seed=seed) for each in listed if each.generated for seed in range(SEEDS)]
    checks = [timed(partial(check, catalog, source)) for source in presets]
    codes = [{finding.code for finding in report.errors} for _, report in checks]
    return [
        *_results(f"{len(presets)} presets", [_play(catalog, source) for source in presets], at_least=27),
        *_results(f"{len(tasks)} generated tasks", [_play(catalog, source) for source in tasks]),
        Result(what="The slowest check of a preset", measured=max(ms for ms, _ in checks) / 1000, unit="s", goal=60),
        Result(
            what="Presets with an edit that is already applied",
            measured=sum("edit-already-applied" in found for found in codes),
            unit="presets",
            goal=WITH_APPLIED_EDITS,
            bound="at least",
        ),
        Result(what="Presets with any error", measured=sum(map(bool, codes)), unit="presets", goal=WITH_APPLIED_EDITS),
    ]


def _results(of: str, runs: list[_Played], at_least: int | None = None) -> list[Result]:
    finished, first = sum(each.finished for each in runs), max(each.waits[0] for each in runs)
    return [
        Result(what=f"Finished, of {of}", measured=finished, unit="runs", goal=at_least, bound="at least"),
        Result(what=f"The longest wait for a first move, of {of}", measured=first, unit="s", goal=at_least and 5),
        Result(what=f"The longest wait, of {of}", measured=max(max(each.waits) for each in runs), unit="s", goal=60),
    ]


def _play(catalog: Catalog, source: Source) -> _Played:
    started = Run.starting_with(catalog.start(source))
    session, played = Session(started, started.root, IDEAL), _Played()

    def move() -> None:
        try:
            session.follow(session.autopilot)
        except AgentError:
            played.finished = False

    while played.finished and session.state.active:
        played.waits.append(timed(move)[0] / 1000)
    played.finished &= session.state.outcome != "failed"
    return played
