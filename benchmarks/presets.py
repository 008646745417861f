"""Whether the built-in presets hold up on many seeds: in physics, under faults, and before the checker."""

import os
from collections import Counter
from random import Random

from benchmarks.measure import Result
from playground.agents.agent import AgentError
from playground.agents.autopilot import Autopilot
from playground.catalog import Source
from playground.checks.checker import check
from playground.checks.executors import executor, worker_catalog
from playground.engine.events import Called
from playground.engine.run import Run
from playground.engine.turn import events_of
from playground.play.session import Session
from playground.world.physics import PHYSICS

SEEDS = int(os.environ.get("BENCHMARK_SEEDS", "50"))
SCENES = 4 * SEEDS
MAX_MOVES = 500


def run() -> list[Result]:
    presets = [
        each.ref for each in worker_catalog(()).presets.values() if not (each.free_play or each.exercise or each.magma)
    ]
    sources = [Source(preset=preset, seed=seed) for preset in presets for seed in range(SEEDS)]
    with executor() as pool:
        scenes = sum((counts for _, counts in pool.run(_play, map(_scene, range(SCENES)))), Counter[str]())
        calm = sum((counts for _, counts in pool.run(_play, sources)), Counter[str]())
        with_faults = [source.but(faults=True) for source in sources]
        faulty = sum((counts for _, counts in pool.run(_play, with_faults)), Counter[str]())
        found = sum((counts for _, counts in pool.run(_check, sources)), Counter[str]())
    of = f"of {len(presets)} presets on {SEEDS} seeds"
    figures = {
        f"Unsolved, of {SCENES} scenes of 6 to 20 cubes": (scenes["unfinished"], "scenes"),
        f"Failed in physics, of their {scenes['calls']:,} takes and puts": (scenes["missed"], "calls"),
        f"Unfinished by the autopilot, {of}, faults off": (calm["unfinished"], "runs"),
        f"Unfinished by the autopilot, {of}, faults on": (faulty["unfinished"], "runs"),
        f"Errors found by the checker, {of}": (found["error"], "errors"),
        f"Warnings found by the checker, {of}": (found["warning"], "warnings"),
    }
    return [Result(what=what, measured=count, unit=unit, goal=0) for what, (count, unit) in figures.items()]


def _scene(seed: int) -> Source:
    arguments = {"cubes_per_color": Random(seed).randint(3, 10), "max_misplaced": 20}
    return Source(preset="color_sorting.CleanTablePreset", arguments=arguments, seed=seed)


def _play(source: Source) -> Counter[str]:
    played = Run.starting_with(worker_catalog(()).start(source))
    session, autopilot = Session(played, played.root, PHYSICS), Autopilot()
    try:
        while session.state.outcome == "running" and session.head.depth < MAX_MOVES:
            session.follow(autopilot)
    except AgentError:
        pass
    calls = [call for node in played.nodes for call in events_of(Called, node.events)]
    missed = sum(call.blame == "physics" for call in calls)
    return Counter(calls=len(calls), missed=missed, unfinished=int(session.state.outcome != "succeeded"))


def _check(source: Source) -> Counter[str]:
    return Counter(finding.severity for finding in check(worker_catalog(()), source).findings)
